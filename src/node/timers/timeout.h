/* setTimeout and setInterval, and their Timeout objects. */
#ifndef GYRE_NODE_TIMERS_TIMEOUT_H
#define GYRE_NODE_TIMERS_TIMEOUT_H

#include "web/agent.h"

bool timeout_define_class(JSContext *ctx);
JSValue timeout_set(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int repeats);
/* (callback, delay, repeats): unreferenced, and told apart from the program's timers in traces. */
JSValue timeout_set_internal(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
JSValue timeout_clear(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
bool timeout_start_hidden(Agent *agent, JSValueConst function, double delay);

#endif
