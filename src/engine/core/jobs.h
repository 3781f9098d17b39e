/* The microtask queue, which is the engine's own queue of promise jobs. */
#ifndef GYRE_ENGINE_CORE_JOBS_H
#define GYRE_ENGINE_CORE_JOBS_H

#include "engine/core/engine.h"

/* Queues a C function as a microtask. What it throws is reported. `label` is static. */
bool jobs_enqueue(JSContext *ctx, const char *label, JSJobFunc *job, int argc, JSValueConst *argv);
/* Queues a call of `function` with no arguments. */
bool jobs_enqueue_call(JSContext *ctx, const char *label, JSValueConst function);
bool jobs_are_pending(const Engine *engine);
/* Runs jobs until none is left, or the engine stops. For a host's `drain`. */
void jobs_run(Engine *engine);

#endif
