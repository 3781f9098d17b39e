/* The formats in which a trace can be written. Each appends to a writer's buffer. */
#ifndef GYRE_OBSERVE_TRACE_WRITE_FORMAT_H
#define GYRE_OBSERVE_TRACE_WRITE_FORMAT_H

#include "base/bytes.h"
#include "base/table.h"
#include "observe/trace/event.h"

/* What a format is told of the run, and what it keeps between events. */
typedef struct TraceOutput {
    Bytes text; /* not yet written */
    const char *host, *title;
    const char *race; /* JSON, or NULL */
    bool virtual_time, colour;
    char *folder; /* the working directory at the start; may be NULL */
    uint64_t event_count;

    /* Of the text format. */
    Table threads;      /* by thread; from malloc() */
    Table task_numbers; /* by id, of those that are queued */
    uintptr_t last_task_number;
    size_t column;
    uint32_t explained; /* see sentence_for_section() */
} TraceOutput;

typedef struct Format {
    void (*begin)(TraceOutput *output);
    void (*add)(TraceOutput *output, const Event *event);
    void (*end)(TraceOutput *output, Ending ending, int exit_code);
} Format;

extern const Format json_format, html_format, text_format, chrome_format;

#endif
