/* Under a schedule, threads take turns, so this needs no lock. */
#include "explore/explainer.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/stack.h"

#define NO_WAIT WAIT_KIND_COUNT

enum {
    ORIGIN_LIMIT = 200000 /* later waits go without a place */
};

/* Where the program asked for a wait, or for a task that needs none. */
typedef struct Origin {
    WaitKind kind;
    const char *label;
    const char *place;     /* " at lib/a.js:12", or "" */
    const char *own_place; /* the nearest one outside node_modules */
} Origin;

static PRINTF_LIKE(2, 3) void say(Explainer *explainer, const char *format, ...) {
    size_t size = strlen(explainer->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(explainer->text + size, EXPLANATION_SIZE - size, format, arguments);
    va_end(arguments);
}

static const char *place_of(const StackFrame *frame) {
    char folder[PATH_MAX];
    size_t skipped = getcwd(folder, sizeof folder) ? strlen(folder) + 1 : 0;
    if (!skipped || skipped >= (size_t)frame->file_size || frame->file[skipped - 1] != '/' ||
        strncmp(frame->file, folder, skipped - 1) != 0)
        skipped = 0;
    Bytes place = {0};
    bytes_printf(&place, " at %.*s:%d", frame->file_size - (int)skipped, frame->file + skipped,
                 frame->line);
    return bytes_text(&place);
}

static bool is_in_package(const StackFrame *frame) {
    static const char folder[] = "/node_modules/";
    return memmem(frame->file, (size_t)frame->file_size, folder, sizeof folder - 1);
}

/* Leaves alone what the stack does not show. */
static void read_stack(Loop *loop, Origin *origin) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    const char *backtrace = JS_HasException(ctx) ? NULL : stack_capture(ctx);
    if (!backtrace) return;
    bool is_innermost = true;
    StackFrame frame;
    for (const char *rest = backtrace; stack_next_frame(&rest, &frame);) {
        if (!frame_is_users(&frame)) continue;
        if (is_innermost) origin->place = place_of(&frame);
        if (!is_in_package(&frame)) {
            origin->own_place = is_innermost ? origin->place : place_of(&frame);
            break;
        }
        is_innermost = false;
    }
    JS_FreeCString(ctx, backtrace);
}

static WaitKind kind_named(const char *name) {
    WaitKind kind = 0;
    while (strcmp(wait_kind_name(kind), name) != 0)
        kind++;
    return kind;
}

/* What gyre asks for itself, such as the next step of readFile, keeps the place of its cause. */
static Origin *new_origin(Explainer *explainer, Loop *loop, WaitKind kind, const char *label) {
    Origin *origin = explainer->origin_count++ < ORIGIN_LIMIT ? malloc(sizeof *origin) : NULL;
    if (!origin) return NULL;
    *origin = explainer->running ? *explainer->running : (Origin){.place = "", .own_place = ""};
    origin->kind = kind;
    origin->label = label;
    read_stack(loop, origin);
    return origin;
}

static void note_wait(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    if (table_get(&explainer->waits, event->wait)) return;
    Origin *origin = new_origin(explainer, loop, kind_named(event->name), event->label);
    if (origin && !table_put(&explainer->waits, event->wait, origin)) free(origin);
}

static void note_task(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    Origin *origin = event->wait ? table_get(&explainer->waits, event->wait)
                                 : new_origin(explainer, loop, NO_WAIT, event->label);
    if (origin && table_put(&explainer->tasks, event->id, origin) && event->wait &&
        event->name == loop->ready.name)
        explainer->last = origin;
}

static bool finishes_once(WaitKind kind) {
    return kind == WAIT_FILE || (kind >= WAIT_WORK && kind <= WAIT_SHUTDOWN);
}

static void say_place(Explainer *explainer, const Origin *origin) {
    say(explainer, "%s", origin->place);
    if (origin->own_place[0] && origin->own_place != origin->place)
        say(explainer, " (for the call%s)", origin->own_place);
}

static void say_what(Explainer *explainer, const Origin *origin) {
    if (origin->kind == WAIT_TIMER || origin->kind == WAIT_IMMEDIATE)
        say(explainer, "the %s set", wait_kind_name(origin->kind));
    else
        say(explainer, finishes_once(origin->kind) ? "`%s`" : "an event of the `%s`",
            origin->label);
    say_place(explainer, origin);
}

static void say_late(Explainer *explainer, const LoopEvent *event) {
    const Origin *late = table_get(&explainer->waits, event->wait);
    const Origin *ahead = event->flag ? table_get(&explainer->waits, event->id) : explainer->last;
    if (late)
        say_what(explainer, late);
    else
        say(explainer, "`%s`", event->label);
    say(explainer, event->flag                         ? " took effect"
                   : late && finishes_once(late->kind) ? " finished"
                                                       : " came");
    if (ahead && ahead != late) {
        say(explainer, " after ");
        say_what(explainer, ahead);
    } else {
        say(explainer, event->flag ? " after a blocking call" : " a turn of the loop later");
    }
    say(explainer, "\n");
}

/* A stall, or a choice. */
static void say_unusual(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    Origin here = {.place = "", .own_place = ""};
    read_stack(loop, &here);
    say(explainer, "%s", event->label);
    if (event->duration) say(explainer, " for %.0f ms", ceil(time_to_ms(event->duration)));
    if (here.place[0] && !event->duration) say(explainer, ",");
    say_place(explainer, &here);
    explainer->stall_is_open = event->duration && !here.place[0];
    if (!explainer->stall_is_open) say(explainer, "\n");
}

static void close_stall(Explainer *explainer, const Origin *next) {
    if (!explainer->stall_is_open) return;
    explainer->stall_is_open = false;
    if (next) {
        say(explainer, " before ");
        say_what(explainer, next);
    }
    say(explainer, "\n");
}

static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Explainer *explainer = container_of(observer, Explainer, observer);
    if (event->type == LOOP_WAIT) {
        note_wait(explainer, loop, event);
    } else if (event->type == LOOP_ENQUEUE) {
        note_task(explainer, loop, event);
    } else if (event->type == LOOP_START || event->type == LOOP_CANCEL) {
        const Origin *origin = table_remove(&explainer->tasks, event->id);
        if (!origin || event->type == LOOP_CANCEL) return;
        explainer->running = origin;
        if (origin->kind == NO_WAIT) return;
        explainer->last = origin;
        close_stall(explainer, origin);
    } else if (event->type == LOOP_DELAY) {
        close_stall(explainer, NULL);
        if (event->wait)
            say_late(explainer, event);
        else
            say_unusual(explainer, loop, event);
    }
}

void explainer_begin(Explainer *explainer, Engine *engine, char *text) {
    *explainer = (Explainer){.observer.notify = notify, .text = text};
    loop_set_observer(&engine->loop, &explainer->observer);
}
