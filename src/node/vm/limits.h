/* What can cut a script short: vm's `timeout` and `breakOnSigint`. */
#ifndef GYRE_NODE_VM_LIMITS_H
#define GYRE_NODE_VM_LIMITS_H

#include "engine/core/engine.h"

typedef struct Limits {
    uint32_t timeout_ms; /* 0 for none */
    bool breaks_on_sigint;
} Limits;

typedef JSValue LimitedWork(JSContext *ctx, JSValueConst code);

/* Gives what `work` gives. If a limit has stopped it, throws an error that script can catch. */
JSValue run_within_limits(JSContext *ctx, Limits limits, LimitedWork *work, JSValueConst code);

#endif
