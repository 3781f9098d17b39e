/* setImmediate, and its Immediate objects. */
#ifndef GYRE_NODE_TIMERS_IMMEDIATE_H
#define GYRE_NODE_TIMERS_IMMEDIATE_H

#include "engine/core/engine.h"

bool immediate_define_class(JSContext *ctx);
JSClassCall immediate_set, immediate_clear;

#endif
