/* A trace as a story: a line for each step, indented by the depth of the stack, under headings that
 * say what the loop is doing. The words are in sentences.c. */
#include <stdlib.h>
#include <string.h>

#include "observe/trace/display.h"
#include "observe/trace/write/format.h"
#include "observe/trace/write/sentences.h"

enum {
    MAX_INDENT = 24,
    POSITION_COLUMN = 72
};

#define NOTABLE_WAIT MILLISECOND
#define NOTABLE_TASK (5 * MILLISECOND)

/* Parameters of the terminal's "select graphic rendition". */
#define PLAIN "0"
#define FAINT "0;2"
#define TASK "0;1"
#define QUEUE "0;33"
#define WAITING "0;36"
#define HEADING "0;35"
#define OUTPUT "0;1;32"
#define TROUBLE "0;31"

/* Where one thread's story stands. */
typedef struct Plot {
    const char *phase;
    const char *section; /* the phase, or the queue being drained, that the last heading named */
    uint32_t section_depth;
    Time busy_since, idle_since;
    Event quiet_task; /* a task of the host's own, told only if something happens in it */
} Plot;

/* Lines */

static void set_style(Document *document, const char *style) {
    if (document->colour) bytes_printf(&document->text, "\033[%sm", style);
}

static void put(Document *document, const char *style, const char *text) {
    set_style(document, style);
    bytes_append_text(&document->text, text);
    document->column += display_width(text);
}

/* Only what the loop does has its time shown: within a task, the order is the story. */
static void begin_line(Document *document, const Event *event, bool is_timed) {
    Bytes margin = {0};
    if (is_timed && event->depth == 0)
        bytes_printf(&margin, "%9.2f  ", time_to_ms(event->time));
    else
        bytes_printf(&margin, "%11s", "");
    if (event->is_server)
        bytes_append_text(&margin, "[server] ");
    else if (event->thread)
        bytes_printf(&margin, "[worker %u] ", event->thread);
    for (uint32_t level = 0; level < event->depth && level < MAX_INDENT; level++)
        bytes_append_text(&margin, "│ ");
    put(document, FAINT, bytes_text(&margin));
    bytes_free(&margin);
}

static void end_line(Document *document) {
    put(document, PLAIN, "\n");
    document->column = 0;
}

/* Consumes the words. */
static void put_words(Document *document, const char *style, Bytes *words) {
    put(document, style, bytes_text(words));
    document->text.failed |= words->failed;
    bytes_free(words);
}

static void put_position(Document *document, const Event *event) {
    Position position = event->cause.position;
    if (!position.file) return;
    bool looks_back = event->type == EVENT_START || event->type == EVENT_CANCEL || event->wait;
    Bytes words = {0};
    int padding = document->column < POSITION_COLUMN ? POSITION_COLUMN - (int)document->column : 0;
    bytes_printf(&words, "%*s%s", padding, "", looks_back ? "  from " : "       ");
    display_position(&words, position.file, position.line, document->folder);
    put_words(document, FAINT, &words);
}

/* Steps */

static void tell_output(Document *document, const Event *event) {
    bool is_error = strcmp(event->name, "stderr") == 0;
    for (const char *line = event->text, *end = line + event->size; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        if (!newline) newline = end;
        Bytes words = {0};
        bytes_append_text(&words, is_error ? "! " : "> ");
        display_text(&words, line, (size_t)(newline - line));
        begin_line(document, event, false);
        put_words(document, is_error ? TROUBLE : OUTPUT, &words);
        end_line(document);
        line = newline + 1;
    }
}

/* NULL for what is left out of the story. */
static const char *style_of(const Event *event) {
    bool is_internal = event->label && strcmp(event->label, "internal timer") == 0;
    if (is_internal && event->type != EVENT_ENQUEUE && event->type != EVENT_START) return NULL;
    switch (event->type) {
    case EVENT_WAIT: /* an immediate is queued at once, which says it all */
        return strcmp(event->name, "immediate") == 0 ? NULL : WAITING;
    case EVENT_WAIT_REF:
    case EVENT_WAIT_END: /* only the program's own doing */
        return event->cause.position.file ? WAITING : NULL;
    case EVENT_THREAD:
    case EVENT_THREAD_END:
        return WAITING;
    case EVENT_ENQUEUE:
    case EVENT_CANCEL:
        return event->cause.task || event->wait ? QUEUE : NULL;
    case EVENT_START:
        return TASK;
    case EVENT_PUSH:
        return PLAIN;
    case EVENT_POP:
        return FAINT;
    case EVENT_OUTPUT:
        return OUTPUT;
    case EVENT_THROW:
    case EVENT_MISSED:
    case EVENT_BLOCK:
    case EVENT_DELAY:
    case EVENT_WARNING:
        return TROUBLE;
    default:
        return NULL;
    }
}

/* The story leaves out some of the host's tasks, so it numbers the others as it mentions them. */
static uint64_t number_of_task(Document *document, const Event *event) {
    uintptr_t number = (uintptr_t)table_remove(&document->task_numbers, event->id);
    if (!number) number = ++document->last_task_number;
    if (event->type == EVENT_ENQUEUE &&
        !table_put(&document->task_numbers, event->id, (void *)number))
        document->text.failed = true;
    return number;
}

static void tell_step(Document *document, const Event *event) {
    Event step = *event;
    if (step.type == EVENT_ENQUEUE || step.type == EVENT_START || step.type == EVENT_CANCEL)
        step.id = number_of_task(document, event);
    Bytes words = {0};
    sentence_for_step(&words, &step);
    begin_line(document, event, true);
    put_words(document, style_of(event), &words);
    put_position(document, event);
    end_line(document);
}

static void tell_duration(Document *document, const Event *event, const char *what, Time duration) {
    Bytes words = {0};
    bytes_printf(&words, "%s %.0f ms", what, time_to_ms(duration));
    begin_line(document, event, false);
    put_words(document, FAINT, &words);
    end_line(document);
}

/* It would otherwise look like a task that does nothing. */
static void explain_promise_job(Document *document, const Event *start) {
    const char *sentence = sentence_for_job(start);
    if (!sentence) return;
    Event inside = *start;
    inside.depth++;
    begin_line(document, &inside, false);
    put(document, FAINT, sentence);
    end_line(document);
}

/* Headings */

static void tell_heading(Document *document, const Event *event, const char *section) {
    Bytes words = {0};
    if (!sentence_for_section(&words, section, &document->explained)) return;
    if (event->depth == 0) end_line(document);
    begin_line(document, event, false);
    put_words(document, HEADING, &words);
    end_line(document);
}

/* A static string, or NULL. */
static const char *section_of(const Plot *plot, const Event *event) {
    const char *queue = event->type == EVENT_START && event->name ? event->name : "";
    if (strcmp(queue, "microtask") == 0) return "microtask";
    if (strcmp(queue, "nextTick") == 0) return "nextTick";
    return event->depth == 0 ? plot->phase : NULL;
}

/* Most phases pass with nothing to do, so a heading waits for the first step under it. */
static void introduce(Document *document, Plot *plot, const Event *step) {
    bool has_stalled = step->type == EVENT_DELAY && !step->wait;
    if (plot->idle_since && !has_stalled && step->time - plot->idle_since >= NOTABLE_WAIT) {
        end_line(document);
        tell_duration(document, step, "nothing to do: the loop waits for",
                      step->time - plot->idle_since);
    }
    plot->idle_since = 0;
    const char *section = section_of(plot, step);
    if (!section && step->depth > plot->section_depth) return;
    if (section && (!plot->section || strcmp(section, plot->section) != 0))
        tell_heading(document, step, section);
    plot->section = section;
    plot->section_depth = step->depth;
}

/* The story */

static void tell(Document *document, Plot *plot, const Event *event) {
    if (plot->quiet_task.id) {
        introduce(document, plot, &plot->quiet_task);
        tell_step(document, &plot->quiet_task);
        plot->quiet_task.id = 0;
    }
    if (event->type != EVENT_THREAD_END) introduce(document, plot, event);
    if (event->type == EVENT_OUTPUT)
        tell_output(document, event);
    else
        tell_step(document, event);
    if (event->type == EVENT_START) explain_promise_job(document, event);
}

static void enter_phase(Document *document, Plot *plot, const Event *event) {
    plot->phase = event->label;
    plot->section = NULL;
    if (strcmp(plot->phase, "render") == 0) introduce(document, plot, event);
}

static void end_task(Document *document, Plot *plot, const Event *event) {
    bool was_told = !plot->quiet_task.id;
    plot->quiet_task.id = 0;
    if (was_told && event->time - plot->busy_since >= NOTABLE_TASK)
        tell_duration(document, event, "nothing else could run for",
                      event->time - plot->busy_since);
    plot->idle_since = event->time;
}

/* NULL when out of memory. */
static Plot *plot_of(Document *document, uint32_t thread) {
    Plot *plot = table_get(&document->plots, thread);
    if (plot) return plot;
    plot = calloc(1, sizeof *plot);
    if (plot && table_put(&document->plots, thread, plot)) return plot;
    free(plot);
    document->text.failed = true;
    return NULL;
}

static void add_text(Document *document, const Event *event) {
    Plot *plot = plot_of(document, event->thread);
    if (!plot) return;
    bool starts_turn = event->type == EVENT_START && event->depth == 0;
    if (starts_turn) plot->busy_since = event->time;

    if (starts_turn && !event->cause.task) {
        plot->quiet_task = *event;
        plot->quiet_task.name = NULL; /* it does not outlast the event */
    } else if (event->type == EVENT_END && event->depth == 0) {
        end_task(document, plot, event);
    } else if (event->type == EVENT_PHASE) {
        enter_phase(document, plot, event);
    } else if (style_of(event)) {
        tell(document, plot, event);
    }
}

static void begin_text(Document *document) {
    Bytes title = {0};
    display_text(&title, document->title, strlen(document->title));
    bytes_printf(&title, " on %s%s", document->host,
                 document->virtual_time ? ", in virtual time" : "");
    put_words(document, TASK, &title);
    end_line(document);
    put(document, FAINT, "Times are in ms.   → enters the stack   ← leaves it   > prints");
    end_line(document);
}

static void end_text(Document *document, Ending ending, int exit_code) {
    Bytes words = {0};
    sentence_for_ending(&words, ending, exit_code);
    end_line(document);
    put_words(document, ending == ENDING_FINISHED ? FAINT : TROUBLE, &words);
    end_line(document);
}

const Format text_format = {begin_text, add_text, end_text};
