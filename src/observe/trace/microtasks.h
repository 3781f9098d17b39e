/* Records the engine's jobs as tasks, from the moment that each enters its queue. */
#ifndef GYRE_OBSERVE_TRACE_MICROTASKS_H
#define GYRE_OBSERVE_TRACE_MICROTASKS_H

#include "observe/trace/thread_trace.h"

void microtasks_set_hooks(ThreadTrace *trace);

#endif
