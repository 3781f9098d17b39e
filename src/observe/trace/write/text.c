/* The text format: a line for each step, indented by the depth of the stack, under headings that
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

/* What is remembered of one thread between its events. */
typedef struct ThreadState {
    const char *phase;
    const char *section; /* the phase, or the queue being drained, that the last heading named */
    uint32_t section_depth;
    Time busy_since, idle_since;
    Event quiet_task; /* a task of the host's own, shown only if something happens in it */
} ThreadState;

/* Lines */

static void set_style(TraceOutput *output, const char *style) {
    if (output->colour) bytes_printf(&output->text, "\033[%sm", style);
}

static void put(TraceOutput *output, const char *style, const char *text) {
    set_style(output, style);
    bytes_append_text(&output->text, text);
    output->column += display_width(text);
}

/* Only what the loop does has its time shown. Within a task, only the order matters. */
static void begin_line(TraceOutput *output, const Event *event, bool is_timed) {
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
    put(output, FAINT, bytes_text(&margin));
    bytes_free(&margin);
}

static void end_line(TraceOutput *output) {
    put(output, PLAIN, "\n");
    output->column = 0;
}

/* Consumes the words. */
static void put_words(TraceOutput *output, const char *style, Bytes *words) {
    put(output, style, bytes_text(words));
    output->text.failed |= words->failed;
    bytes_free(words);
}

static void put_position(TraceOutput *output, const Event *event) {
    Position position = event->cause.position;
    if (!position.file) return;
    bool looks_back = event->type == EVENT_START || event->type == EVENT_CANCEL || event->wait;
    Bytes words = {0};
    int padding = output->column < POSITION_COLUMN ? POSITION_COLUMN - (int)output->column : 0;
    bytes_printf(&words, "%*s%s", padding, "", looks_back ? "  from " : "       ");
    display_position(&words, position.file, position.line, output->folder);
    put_words(output, FAINT, &words);
}

/* Steps */

static void tell_output(TraceOutput *output, const Event *event) {
    bool is_error = strcmp(event->name, "stderr") == 0;
    for (const char *line = event->text, *end = line + event->size; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        if (!newline) newline = end;
        Bytes words = {0};
        bytes_append_text(&words, is_error ? "! " : "> ");
        display_text(&words, line, (size_t)(newline - line));
        begin_line(output, event, false);
        put_words(output, is_error ? TROUBLE : OUTPUT, &words);
        end_line(output);
        line = newline + 1;
    }
}

/* NULL for an event that is not shown. */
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

/* Some of the host's tasks are not shown, so the others are numbered anew as they are mentioned. */
static uint64_t number_of_task(TraceOutput *output, const Event *event) {
    uintptr_t number = (uintptr_t)table_remove(&output->task_numbers, event->id);
    if (!number) number = ++output->last_task_number;
    if (event->type == EVENT_ENQUEUE &&
        !table_put(&output->task_numbers, event->id, (void *)number))
        output->text.failed = true;
    return number;
}

static void tell_step(TraceOutput *output, const Event *event) {
    Event step = *event;
    if (step.type == EVENT_ENQUEUE || step.type == EVENT_START || step.type == EVENT_CANCEL)
        step.id = number_of_task(output, event);
    Bytes words = {0};
    sentence_for_step(&words, &step);
    begin_line(output, event, true);
    put_words(output, style_of(event), &words);
    put_position(output, event);
    end_line(output);
}

static void tell_duration(TraceOutput *output, const Event *event, const char *what,
                          Time duration) {
    Bytes words = {0};
    bytes_printf(&words, "%s %.0f ms", what, time_to_ms(duration));
    begin_line(output, event, false);
    put_words(output, FAINT, &words);
    end_line(output);
}

/* A job that calls none of the program's functions would otherwise seem to do nothing. */
static void explain_promise_job(TraceOutput *output, const Event *start) {
    const char *sentence = sentence_for_job(start);
    if (!sentence) return;
    Event inside = *start;
    inside.depth++;
    begin_line(output, &inside, false);
    put(output, FAINT, sentence);
    end_line(output);
}

/* Headings */

static void tell_heading(TraceOutput *output, const Event *event, const char *section) {
    Bytes words = {0};
    if (!sentence_for_section(&words, section, &output->explained)) return;
    if (event->depth == 0) end_line(output);
    begin_line(output, event, false);
    put_words(output, HEADING, &words);
    end_line(output);
}

/* A static string, or NULL. */
static const char *section_of(const ThreadState *state, const Event *event) {
    const char *queue = event->type == EVENT_START && event->name ? event->name : "";
    if (strcmp(queue, "microtask") == 0) return "microtask";
    if (strcmp(queue, "nextTick") == 0) return "nextTick";
    return event->depth == 0 ? state->phase : NULL;
}

/* Most phases pass with nothing to do, so a heading waits for the first step under it. */
static void introduce(TraceOutput *output, ThreadState *state, const Event *step) {
    bool has_stalled = step->type == EVENT_DELAY && !step->wait;
    if (state->idle_since && !has_stalled && step->time - state->idle_since >= NOTABLE_WAIT) {
        end_line(output);
        tell_duration(output, step, "nothing to do: the loop waits for",
                      step->time - state->idle_since);
    }
    state->idle_since = 0;
    const char *section = section_of(state, step);
    if (!section && step->depth > state->section_depth) return;
    if (section && (!state->section || strcmp(section, state->section) != 0))
        tell_heading(output, step, section);
    state->section = section;
    state->section_depth = step->depth;
}

/* Events */

static void tell(TraceOutput *output, ThreadState *state, const Event *event) {
    if (state->quiet_task.id) {
        introduce(output, state, &state->quiet_task);
        tell_step(output, &state->quiet_task);
        state->quiet_task.id = 0;
    }
    if (event->type != EVENT_THREAD_END) introduce(output, state, event);
    if (event->type == EVENT_OUTPUT)
        tell_output(output, event);
    else
        tell_step(output, event);
    if (event->type == EVENT_START) explain_promise_job(output, event);
}

static void enter_phase(TraceOutput *output, ThreadState *state, const Event *event) {
    state->phase = event->label;
    state->section = NULL;
    if (strcmp(state->phase, "render") == 0) introduce(output, state, event);
}

static void end_task(TraceOutput *output, ThreadState *state, const Event *event) {
    bool was_told = !state->quiet_task.id;
    state->quiet_task.id = 0;
    if (was_told && event->time - state->busy_since >= NOTABLE_TASK)
        tell_duration(output, event, "nothing else could run for", event->time - state->busy_since);
    state->idle_since = event->time;
}

/* NULL when out of memory. */
static ThreadState *state_of_thread(TraceOutput *output, uint32_t thread) {
    ThreadState *state = table_get(&output->threads, thread);
    if (state) return state;
    state = calloc(1, sizeof *state);
    if (state && table_put(&output->threads, thread, state)) return state;
    free(state);
    output->text.failed = true;
    return NULL;
}

static void add_text(TraceOutput *output, const Event *event) {
    ThreadState *state = state_of_thread(output, event->thread);
    if (!state) return;
    bool starts_turn = event->type == EVENT_START && event->depth == 0;
    if (starts_turn) state->busy_since = event->time;

    if (starts_turn && !event->cause.task) {
        state->quiet_task = *event;
        state->quiet_task.name = NULL; /* it does not outlast the event */
    } else if (event->type == EVENT_END && event->depth == 0) {
        end_task(output, state, event);
    } else if (event->type == EVENT_PHASE) {
        enter_phase(output, state, event);
    } else if (style_of(event)) {
        tell(output, state, event);
    }
}

static void begin_text(TraceOutput *output) {
    Bytes title = {0};
    display_text(&title, output->title, strlen(output->title));
    bytes_printf(&title, " on %s%s", output->host, output->virtual_time ? ", in virtual time" : "");
    put_words(output, TASK, &title);
    end_line(output);
    put(output, FAINT, "Times are in ms.   → enters the stack   ← leaves it   > prints");
    end_line(output);
}

static void end_text(TraceOutput *output, Ending ending, int exit_code) {
    Bytes words = {0};
    sentence_for_ending(&words, ending, exit_code);
    end_line(output);
    put_words(output, ending == ENDING_FINISHED ? FAINT : TROUBLE, &words);
    end_line(output);
}

const Format text_format = {begin_text, add_text, end_text};
