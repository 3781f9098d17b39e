/* Records an event that an EventEmitter emitted before the program added a listener for it. */
#ifndef GYRE_OBSERVE_TRACE_MISSED_EVENTS_H
#define GYRE_OBSERVE_TRACE_MISSED_EVENTS_H

#include "observe/trace/thread_trace.h"

/* For NOTICE_UNHEARD and NOTICE_LISTENER. Takes the recorder's lock itself. */
void missed_events_follow(ThreadTrace *trace, Notice notice, JSValueConst *argv);

#endif
