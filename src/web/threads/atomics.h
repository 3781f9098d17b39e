/* Shared memory, and Atomics.wait, waitAsync and notify. The engine's own would block its thread
 * behind the scheduler's back, where neither virtual time nor terminate() could reach it. */
#ifndef GYRE_WEB_THREADS_ATOMICS_H
#define GYRE_WEB_THREADS_ATOMICS_H

#include "engine/core/engine.h"

bool atomics_install(JSContext *ctx, JSValueConst global);

#endif
