/* Streams a trace to a file, in one of the formats. */
#ifndef GYRE_OBSERVE_TRACE_WRITE_WRITER_H
#define GYRE_OBSERVE_TRACE_WRITE_WRITER_H

#include "observe/trace/write/format.h"
#include "platform/posix/draft.h"

typedef struct Writer {
    const Format *format;
    TraceOutput output;
    Draft file;
    int error; /* the first errno */
} Writer;

/* `path` may be NULL, for descriptor 1. The output's strings are only read during the call.
 * Both give 0 or an errno; after an error from either, nothing is left to free. */
int writer_open(Writer *writer, const char *path, const Format *format, const TraceOutput *output);
int writer_close(Writer *writer, Ending ending, int exit_code);
/* False once a write has failed. */
bool writer_add(Writer *writer, const Event *event);

#endif
