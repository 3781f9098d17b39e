/* What goes wrong with nothing on the stack to show it: an error that nobody catches, and an event
 * that is emitted before it has its listener. */
#ifndef GYRE_OBSERVE_TRACE_MISHAPS_H
#define GYRE_OBSERVE_TRACE_MISHAPS_H

#include "observe/trace/thread_trace.h"

/* Both are called without the recorder's lock. */
void mishaps_record_uncaught(EngineHooks *hooks, JSValueConst error);
/* For NOTICE_UNHEARD and NOTICE_LISTENER. */
void mishaps_follow_emitter(ThreadTrace *trace, Notice notice, JSValueConst *argv);

#endif
