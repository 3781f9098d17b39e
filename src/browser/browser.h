/* The host `browser`. */
#ifndef GYRE_BROWSER_BROWSER_H
#define GYRE_BROWSER_BROWSER_H

#include "web/agent.h"

extern const Host browser_host;

#endif
