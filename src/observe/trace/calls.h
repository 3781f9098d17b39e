/* Records the steps of traced functions, as the engine reports them. Both functions take the
 * recorder's lock themselves. */
#ifndef GYRE_OBSERVE_TRACE_CALLS_H
#define GYRE_OBSERVE_TRACE_CALLS_H

#include "observe/trace/thread_trace.h"

/* The `step` of a thread's watcher. */
int calls_record_step(JSWatcher *watcher, JSContext *ctx, const JSWatchStep *step);
/* Records that a job calls a function which is not traced, such as console.log. */
void calls_push_untraced(ThreadTrace *trace, const JSWatchJob *job, Position position);

#endif
