/* The formats in which a trace can be written. Each appends to a writer's buffer. */
#ifndef GYRE_TRACE_WRITE_FORMAT_H
#define GYRE_TRACE_WRITE_FORMAT_H

#include "base/bytes.h"
#include "base/table.h"
#include "trace/journal.h"

/* What a format is told of the run, and what it keeps between events. */
typedef struct Document {
    Bytes text; /* not yet written */
    const char *host, *title;
    bool virtual_time, colour;
    char *folder; /* the working directory at the start; may be NULL */
    uint64_t event_count;
    Table phases; /* by thread: a phase that has begun, but has had nothing to show yet */
} Document;

typedef struct Format {
    void (*begin)(Document *document);
    void (*add)(Document *document, const Event *event);
    void (*end)(Document *document, const char *ending, int exit_code);
} Format;

extern const Format json_format, html_format, text_format, chrome_format;

/* Each appends `,"key":value`, unless the value is 0 or NULL. */
void json_put_number(Bytes *json, const char *key, uint64_t value);
void json_put_text(Bytes *json, const char *key, const char *text);
/* `thousandths` is written with a decimal point, and also if it is 0. */
void json_put_decimal(Bytes *json, const char *key, int64_t thousandths);

#endif
