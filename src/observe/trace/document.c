#include "observe/trace/document.h"

#include <string.h>

#include "browser/dom/outline.h"

/* Each check for changes writes out the whole outline, so its size and the checks are both
 * limited. */
enum {
    MAX_LINES = 1000,
    MAX_CHECKS_IN_A_TASK = 100
};

typedef struct Lines {
    const char *start, *end;
} Lines;

static Lines lines_of(const Bytes *text) {
    return (Lines){bytes_text(text), bytes_text(text) + text->size};
}

static uint32_t count_lines(Lines lines) {
    uint32_t count = 0;
    for (const char *at = lines.start; at < lines.end; at++)
        count += *at == '\n';
    return count;
}

/* Leaves out the whole lines with which both begin, and those with which both end. */
static void trim_common_lines(Lines *one, Lines *other) {
    size_t same = 0;
    for (size_t i = 0; one->start[i] && one->start[i] == other->start[i]; i++)
        if (one->start[i] == '\n') same = i + 1;
    one->start += same;
    other->start += same;
    for (const char *a = one->end, *b = other->end; a > one->start && b > other->start;) {
        if (*--a != *--b) return;
        if ((a > one->start && a[-1] != '\n') || (b > other->start && b[-1] != '\n')) continue;
        one->end = a;
        other->end = b;
    }
}

static void record_difference(ThreadTrace *trace, const Bytes *before, const Bytes *after) {
    Lines removed = lines_of(before), added = lines_of(after);
    trim_common_lines(&removed, &added);
    if (removed.start == removed.end && added.start == added.end) return;
    thread_trace_add(trace,
                     &(Event){.type = EVENT_DOCUMENT,
                              .kept_lines = count_lines((Lines){bytes_text(before), removed.start}),
                              .removed_lines = count_lines(removed),
                              .text = added.start,
                              .size = (size_t)(added.end - added.start),
                              .cause.position = trace->document.position});
}

void document_note_change(ThreadTrace *trace) {
    if (!trace->recorder->options.values) return;
    TracedDocument *document = &trace->document;
    Position last = document->position;
    document->position = thread_trace_frame_position(trace);
    document->has_changed = true;
    /* Two lines with no call between them would otherwise make one change. */
    if (document->position.line && document->position.line != last.line)
        document_record_change(trace, false);
}

void document_record_change(ThreadTrace *trace, bool is_between_tasks) {
    TracedDocument *document = &trace->document;
    if (is_between_tasks) document->checks = 0;
    if (!document->has_changed || document->checks == MAX_CHECKS_IN_A_TASK ||
        trace->engine->stopped)
        return;
    document->has_changed = false;
    document->checks++;

    Bytes outline = {0};
    outline_write(trace->engine->ctx, &outline, MAX_LINES);
    if (outline.failed)
        recorder_end(trace->recorder, ENDING_OUT_OF_MEMORY);
    else
        record_difference(trace, &document->outline, &outline);
    bytes_free(&document->outline);
    document->outline = outline;
}
