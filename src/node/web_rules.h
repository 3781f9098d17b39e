#ifndef GYRE_NODE_WEB_RULES_H
#define GYRE_NODE_WEB_RULES_H

#include "agent/host.h"

extern const WebRules node_web_rules;

#endif
