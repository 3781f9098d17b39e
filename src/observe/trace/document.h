/* Follows the page's document, as the changes of its outline. */
#ifndef GYRE_OBSERVE_TRACE_DOCUMENT_H
#define GYRE_OBSERVE_TRACE_DOCUMENT_H

#include "observe/trace/thread_trace.h"

/* Both are called with the recorder's lock, on the trace's own thread. */
void document_note_change(ThreadTrace *trace);
/* Before each step and each promise job, and as a task starts or ends. */
void document_record_change(ThreadTrace *trace, bool is_between_tasks);

#endif
