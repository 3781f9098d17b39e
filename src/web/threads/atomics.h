/* Shared memory, and Atomics.wait, waitAsync and notify. The engine's own wait would block without
 * telling the scheduler, so virtual time could not move on, and terminate() could not end it. */
#ifndef GYRE_WEB_THREADS_ATOMICS_H
#define GYRE_WEB_THREADS_ATOMICS_H

#include "engine/core/engine.h"

bool atomics_install(JSContext *ctx, JSValueConst global);

#endif
