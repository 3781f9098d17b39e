/* The threads that run operations' effects. libuv's own pool is one for the whole process and does
 * not survive a fork; this one belongs to its loop. */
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
/* In a new process, which has none of the threads. An effect that had begun never ends there. */
void pool_forget_threads(Pool *pool);
/* Waits for the effects that have begun, and drops every operation. */
void pool_free(Pool *pool);

#endif
