/* What a function does to variables that are not its own, which is how tasks affect each other. A
 * loop may set one a million times, so the assignments between two steps count as one. */
#ifndef GYRE_OBSERVE_TRACE_ASSIGNMENTS_H
#define GYRE_OBSERVE_TRACE_ASSIGNMENTS_H

#include "observe/trace/thread_trace.h"

/* Both are called without the recorder's lock. */
void assignments_add(ThreadTrace *trace, const JSWatchStep *step);
/* Before any other step. */
void assignments_record(ThreadTrace *trace);

#endif
