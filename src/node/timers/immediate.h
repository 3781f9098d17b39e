/* setImmediate, and its Immediate objects. */
#ifndef GYRE_NODE_TIMERS_IMMEDIATE_H
#define GYRE_NODE_TIMERS_IMMEDIATE_H

#include "engine/engine.h"

bool immediate_define_class(JSContext *ctx);
JSValue immediate_set(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
JSValue immediate_clear(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);

#endif
