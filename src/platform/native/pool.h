/* The threads that do the blocking part of operations, their effects. libuv's own pool is shared by
 * the whole process and does not survive a fork, so each loop has one of these instead. */
#ifndef GYRE_PLATFORM_NATIVE_POOL_H
#define GYRE_PLATFORM_NATIVE_POOL_H

#include "loop/loop.h"

typedef struct Pool Pool;

/* NULL when out of memory. */
Pool *pool_new(Loop *loop);
/* False if there is no thread to run it. */
bool pool_submit(Pool *pool, Operation *operation);
/* On the loop's thread: delivers the operations that have finished. */
void pool_deliver(Pool *pool);
/* Call it after a fork, in the new process, which has none of the threads. An effect that was
 * running at the fork never finishes there. */
void pool_forget_threads(Pool *pool);
/* Waits for the effects that have begun, and drops every operation. */
void pool_free(Pool *pool);

#endif
