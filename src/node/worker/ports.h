/* When Node delivers messages. Each of its ports is one of libuv's async handles: a message only
 * raises the port's flag, and one pass in the poll phase drains every flagged port. */
#ifndef GYRE_NODE_WORKER_PORTS_H
#define GYRE_NODE_WORKER_PORTS_H

#include "web/messaging/port.h"

extern const PortRules node_port_rules;

/* receiveMessageOnPort(): the next message, even if the scheduler has not announced it; or NULL. */
Message *node_port_take(Port *port);

#endif
