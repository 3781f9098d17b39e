/* Records what the loop tells its observer: phases, waits, tasks and output. */
#ifndef GYRE_OBSERVE_TRACE_LOOP_EVENTS_H
#define GYRE_OBSERVE_TRACE_LOOP_EVENTS_H

#include "observe/trace/thread_trace.h"

/* With the recorder's lock. */
void loop_events_record(ThreadTrace *trace, const LoopEvent *seen);

#endif
