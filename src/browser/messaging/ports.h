/* When a browser delivers messages: each is one ordinary task, queued once its port has started. */
#ifndef GYRE_BROWSER_MESSAGING_PORTS_H
#define GYRE_BROWSER_MESSAGING_PORTS_H

#include "web/messaging/port.h"

extern const PortRules browser_port_rules;

#endif
