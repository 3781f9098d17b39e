/* Decides which code the engine reports on, and records its text. */
#ifndef GYRE_OBSERVE_TRACE_SOURCES_H
#define GYRE_OBSERVE_TRACE_SOURCES_H

#include "observe/trace/thread_trace.h"

typedef struct TracedSource {
    char *name;
    char *frame_name; /* of its outermost code; NULL if that is an ordinary function */
    int line;         /* its first, once its text has been recorded */
} TracedSource;

void sources_set_hooks(ThreadTrace *trace);
/* With the recorder's lock. The strings last as long as the trace. */
TracedSource sources_find(const Recorder *recorder, uint32_t id);
/* Without the lock. The position of an error, if that is in traced code. Code that did not compile
 * is recorded here. */
Position sources_locate(ThreadTrace *trace, const char *file, int line);
void sources_free(Recorder *recorder);

#endif
