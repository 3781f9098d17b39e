/* Decides which code the engine reports on, and records its text. */
#ifndef GYRE_OBSERVE_TRACE_SOURCES_H
#define GYRE_OBSERVE_TRACE_SOURCES_H

#include "engine/source_maps/source_map.h"
#include "observe/trace/thread_trace.h"

typedef struct TracedSource {
    char *name;
    char *frame_name; /* of its outermost code; NULL if that is an ordinary function */
    int line;         /* its first, once its text has been recorded */
    /* Of compiled code with a source map. An original whose text is not at hand has the id 0. */
    SourceMap *map;
    uint32_t *original_ids;
    uint32_t compiled_id; /* of the code that this is an original of; else its own */
} TracedSource;

void sources_set_hooks(ThreadTrace *trace);
/* With the recorder's lock. The strings last as long as the trace. */
TracedSource sources_find(const Recorder *recorder, uint32_t id);
/* With the lock. The position that is shown for a line which the engine has reported. `within` is
 * any position of the same code, and is the answer if the line has no place in its original. */
Position sources_position(const ThreadTrace *trace, Position within, int line);
/* Without the lock. The position of an error, if that is in traced code. Code that did not compile
 * is recorded here. */
Position sources_locate(ThreadTrace *trace, const char *file, int line);
void sources_free(Recorder *recorder);

#endif
