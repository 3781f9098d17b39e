/* When Chromium delivers messages. Each is one ordinary task, but a port queues only the first at
 * once; the tasks for those behind it are queued when that one ends. */
#ifndef GYRE_BROWSER_API_MESSAGING_PORTS_H
#define GYRE_BROWSER_API_MESSAGING_PORTS_H

#include "web/messaging/port.h"

extern const PortRules browser_port_rules;

#endif
