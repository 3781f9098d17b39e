/* A trace as a story: a line for each step, indented by the depth of the stack. */
#include <inttypes.h>
#include <string.h>

#include "trace/display.h"
#include "trace/write/format.h"

enum {
    MAX_INDENT = 24
};

#define PLAIN "0"
#define FAINT "0;2"
#define TASK "0;1"
#define QUEUE "0;33"
#define WAITING "0;36"
#define PHASE "0;35"
#define OUTPUT "0;32"
#define TROUBLE "0;31"

static void set_style(Document *document, const char *style) {
    if (document->colour) bytes_printf(&document->text, "\033[%sm", style);
}

static void begin_line(Document *document, const Event *event, const char *style) {
    Bytes *out = &document->text;
    set_style(document, FAINT);
    /* Only what the loop does has its time shown: within a task, the order is the story. */
    if (event->depth == 0)
        bytes_printf(out, "%9.2f  ", time_to_ms(event->time));
    else
        bytes_printf(out, "%11s", "");
    if (event->thread) bytes_printf(out, "[worker %u] ", event->thread);
    bytes_printf(out, "%*s", 2 * (int)(event->depth < MAX_INDENT ? event->depth : MAX_INDENT), "");
    set_style(document, style);
}

static void end_line(Document *document, const char *preposition, Position position) {
    if (position.file) {
        set_style(document, FAINT);
        bytes_printf(&document->text, "  %s", preposition);
        display_position(&document->text, position.file, position.line, document->folder);
    }
    set_style(document, PLAIN);
    bytes_append_text(&document->text, "\n");
}

static void put_name(Bytes *out, const char *name) {
    display_text(out, name, strlen(name));
}

static void put_task(Bytes *out, const char *verb, const Event *event) {
    bytes_printf(out, "%s %s #%" PRIu64, verb, event->label ? event->label : "task", event->id);
}

static void tell_output(Document *document, const Event *event) {
    bool is_error = strcmp(event->name, "stderr") == 0;
    for (const char *line = event->text, *end = line + event->size; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        if (!newline) newline = end;
        begin_line(document, event, is_error ? TROUBLE : OUTPUT);
        bytes_append_text(&document->text, is_error ? "! " : "> ");
        display_text(&document->text, line, (size_t)(newline - line));
        end_line(document, "", (Position){0});
        line = newline + 1;
    }
}

static void tell_frame(Bytes *out, const Event *event) {
    bytes_append_text(out, event->type == EVENT_PUSH ? "→ " : "← ");
    put_name(out, event->name);
    if (event->text) {
        bytes_append_text(out, "(");
        display_text(out, event->text, event->size);
        bytes_append_text(out, ")");
    }
    if (event->resumed) bytes_append_text(out, " resumes");
    if (event->label && strcmp(event->label, "return") != 0)
        bytes_printf(out, " %ss", event->label);
}

static void tell_wait(Bytes *out, const Event *event) {
    bytes_printf(out, "wait for %s", event->label);
    if (event->size) {
        bytes_append_text(out, " ");
        display_text(out, event->text, event->size);
    }
    if (event->duration) bytes_printf(out, ", %g ms", time_to_ms(event->duration));
    if (event->unref) bytes_append_text(out, ", unref'd");
}

static void tell(Bytes *out, const Event *event) {
    switch (event->type) {
    case EVENT_THREAD:
        bytes_printf(out, "start worker %" PRIu64, event->id);
        break;
    case EVENT_THREAD_END:
        bytes_append_text(out, "the worker ends");
        break;
    case EVENT_WAIT:
        tell_wait(out, event);
        break;
    case EVENT_ENQUEUE:
        put_task(out, "queue", event);
        bytes_printf(out, " in the %s queue%s", event->name, event->front ? ", first" : "");
        break;
    case EVENT_START:
        put_task(out, "run", event);
        break;
    case EVENT_CANCEL:
        put_task(out, "cancel", event);
        break;
    case EVENT_PUSH:
    case EVENT_POP:
        tell_frame(out, event);
        break;
    case EVENT_BLOCK:
        bytes_printf(out, "%s blocked for %.2f ms", event->label, time_to_ms(event->duration));
        break;
    case EVENT_DELAY:
        bytes_printf(out, "the schedule delays %s", event->label);
        if (event->duration) bytes_printf(out, " by %g ms", time_to_ms(event->duration));
        break;
    default:
        bytes_append_text(out, "warning: ");
        display_text(out, event->text, event->size);
    }
}

/* Most phases pass with nothing to do, so a phase is told only before its first step. */
static void tell_phase(Document *document, const Event *step) {
    const char *phase = table_remove(&document->phases, step->thread);
    if (!phase) return;
    begin_line(document, step, PHASE);
    bytes_printf(&document->text, "── %s ──", phase);
    end_line(document, "", (Position){0});
}

static void add_text(Document *document, const Event *event) {
    /* The types without a style are left out of the story. */
    static const char *const styles[EVENT_GAP] = {
        [EVENT_THREAD] = WAITING, [EVENT_THREAD_END] = WAITING, [EVENT_WAIT] = WAITING,
        [EVENT_ENQUEUE] = QUEUE,  [EVENT_CANCEL] = QUEUE,       [EVENT_START] = TASK,
        [EVENT_PUSH] = PLAIN,     [EVENT_POP] = FAINT,          [EVENT_OUTPUT] = OUTPUT,
        [EVENT_BLOCK] = TROUBLE,  [EVENT_DELAY] = TROUBLE,      [EVENT_WARNING] = TROUBLE,
    };
    if (event->type == EVENT_PHASE)
        table_put(&document->phases, event->thread, (void *)event->label);
    if (!styles[event->type]) return;
    if (event->type != EVENT_THREAD_END) tell_phase(document, event);
    if (event->type == EVENT_OUTPUT) {
        tell_output(document, event);
        return;
    }
    begin_line(document, event, styles[event->type]);
    tell(&document->text, event);
    bool looks_back = event->type == EVENT_START || event->type == EVENT_CANCEL || event->wait;
    end_line(document, looks_back ? "from " : "", event->origin.position);
}

static void begin_text(Document *document) {
    set_style(document, FAINT);
    bytes_printf(&document->text, "%9s  ", "ms");
    put_name(&document->text, document->title);
    bytes_printf(&document->text, " on %s%s", document->host,
                 document->virtual_time ? ", in virtual time" : "");
    end_line(document, "", (Position){0});
}

static void end_text(Document *document, const char *ending, int exit_code) {
    set_style(document, FAINT);
    bytes_printf(&document->text, "%11s%s, with exit code %d", "", ending, exit_code);
    end_line(document, "", (Position){0});
}

const Format text_format = {begin_text, add_text, end_text};
