/* setTimeout and setInterval, and their Timeout objects. */
#ifndef GYRE_NODE_TIMERS_TIMEOUT_H
#define GYRE_NODE_TIMERS_TIMEOUT_H

#include "node/state.h"

bool timeout_define_class(JSContext *ctx);
JSClassCall timeout_set, timeout_set_interval, timeout_clear;
/* (callback, delay, repeats): unreferenced, and told apart from the program's timers in traces. */
JSClassCall timeout_set_internal;
bool timeout_start_hidden(Agent *agent, JSValueConst function, double delay);
/* For process.getActiveResourcesInfo(), where a timer still counts while its callback runs. */
size_t timeout_count_active(const NodeHost *node);

#endif
