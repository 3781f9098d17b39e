/* Shared memory, and Atomics.wait, waitAsync and notify. The engine's own would block its thread
 * behind the chooser's back, where neither virtual time nor terminate() could reach it. */
#ifndef GYRE_WEB_THREADS_ATOMICS_H
#define GYRE_WEB_THREADS_ATOMICS_H

#include "engine/engine.h"

bool atomics_install(JSContext *ctx, JSValueConst global);

#endif
