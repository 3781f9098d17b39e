/* Records an error that nothing has caught. */
#ifndef GYRE_OBSERVE_TRACE_UNCAUGHT_H
#define GYRE_OBSERVE_TRACE_UNCAUGHT_H

#include "observe/trace/thread_trace.h"

/* The `uncaught` hook. Takes the recorder's lock itself. */
void uncaught_record(EngineHooks *hooks, JSValueConst error);

#endif
