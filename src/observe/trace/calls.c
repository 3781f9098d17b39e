#include "observe/trace/calls.h"

#include <string.h>

#include "observe/trace/sources.h"
#include "observe/trace/values/names.h"
#include "observe/trace/values/preview.h"

enum {
    MAX_VARIABLES = 16
};

/* What the engine keeps for us in each frame, also while it is suspended. */
enum {
    FRAME_ID,
    LOCALS_HASH /* as of its last call */
};

static Position position_of(const ThreadTrace *trace, const JSWatchStep *step) {
    return (Position){sources_find(trace->recorder, step->source).name, step->source, step->line};
}

static const char *file_frame_name(const ThreadTrace *trace, const JSWatchStep *step) {
    return step->is_outermost ? sources_find(trace->recorder, step->source).frame_name : NULL;
}

/* The parameters of a file's own frame are those of its wrapper. */
static Preview preview_locals(ThreadTrace *trace, const JSWatchStep *step) {
    if (!trace->recorder->options.values) return (Preview){0};
    JSWatchLocal locals[MAX_VARIABLES];
    int count = JS_GetWatchedLocals(trace->engine->ctx, step, !file_frame_name(trace, step), locals,
                                    MAX_VARIABLES);
    return preview_variables(trace->previewer, locals, count);
}

static void push(ThreadTrace *trace, Event *event, const Preview *arguments) {
    event->name = bytes_text(&trace->name);
    event->variables = arguments->hash ? arguments->variables : NULL;
    event->objects = arguments->objects;
    event->text = arguments->brief;
    event->size = arguments->brief ? strlen(arguments->brief) : 0;
    thread_trace_push(trace, event);
}

static void record_push(ThreadTrace *trace, const JSWatchStep *step) {
    bool resumed = step->kind == JS_WATCH_RESUME;
    const char *file_name = file_frame_name(trace, step);
    Preview arguments = resumed || file_name ? (Preview){0} : preview_locals(trace, step);
    if (!resumed) step->data[FRAME_ID] = ++trace->recorder->last_frame;
    if (file_name)
        bytes_append_text(&trace->name, file_name);
    else
        name_function(previewer_peeker(trace->previewer), step, &trace->name);
    push(trace,
         &(Event){.id = step->data[FRAME_ID],
                  .cause.position = position_of(trace, step),
                  .resumed = resumed},
         &arguments);
}

void calls_push_untraced(ThreadTrace *trace, const JSWatchJob *job, Position position) {
    JSContext *ctx = trace->engine->ctx;
    int interrupt_counter = JS_PauseInterrupts(ctx);
    JSWatchLocal value = {JS_NewAtom(ctx, job->is_reject ? "reason" : "value"), job->value};
    Preview arguments = {0};
    if (trace->recorder->options.values) arguments = preview_variables(trace->previewer, &value, 1);
    JS_FreeAtom(ctx, value.name);
    bytes_truncate(&trace->name, 0);
    name_untraced_function(previewer_peeker(trace->previewer), job->callee, &trace->name);
    push(trace,
         &(Event){.id = ++trace->recorder->last_frame, .cause.position = position, .untraced = true},
         &arguments);
    JS_ResumeInterrupts(ctx, interrupt_counter);
}

static void record_call(ThreadTrace *trace, const JSWatchStep *step) {
    Preview locals = preview_locals(trace, step);
    bool have_changed = locals.hash != step->data[LOCALS_HASH];
    step->data[LOCALS_HASH] = locals.hash;
    name_call(trace->engine->ctx, step, &trace->name);
    Frame *frame = thread_trace_top_frame(trace);
    frame->position.line = step->line;
    trace->left = (LeftFrame){0};
    thread_trace_add(trace, &(Event){.type = EVENT_CALL,
                                     .name = bytes_text(&trace->name),
                                     .cause.position = frame->position,
                                     .variables = have_changed ? locals.variables : NULL,
                                     .objects = locals.objects});
}

/* The engine reports an exception in each frame that it reaches, and only the first is news. */
static void record_throw(ThreadTrace *trace, const JSWatchStep *step) {
    Frame *frame = thread_trace_top_frame(trace);
    if (!step->is_rethrow) frame->position.line = step->line;
    if (step->is_rethrow || trace->is_unwinding) return;
    if (trace->recorder->options.values)
        name_thrown_value(previewer_peeker(trace->previewer), step->value, &trace->name);
    thread_trace_add(trace, &(Event){.type = EVENT_THROW,
                                     .text = trace->name.size ? trace->name.data : NULL,
                                     .size = trace->name.size,
                                     .cause.position = frame->position});
}

static void record_pop(ThreadTrace *trace, const JSWatchStep *step, int interrupt_counter) {
    static const char *const reasons[] = {[JS_WATCH_RETURN] = "return",
                                          [JS_WATCH_UNWIND] = "throw",
                                          [JS_WATCH_AWAIT] = "await",
                                          [JS_WATCH_YIELD] = "yield"};
    Position position = thread_trace_top_frame(trace)->position;
    if (step->line) position.line = step->line;
    thread_trace_pop(trace, reasons[step->kind],
                     step->kind == JS_WATCH_RETURN ? (Position){0} : position);
    /* What a plain function's caller does next is the caller's own doing. */
    bool is_outermost = !step->has_caller;
    trace->left = step->is_async || is_outermost
                      ? (LeftFrame){position, is_outermost, interrupt_counter}
                      : (LeftFrame){0};
}

static void record_step(ThreadTrace *trace, const JSWatchStep *step, int interrupt_counter) {
    bytes_truncate(&trace->name, 0);
    switch (step->kind) {
    case JS_WATCH_ENTER:
    case JS_WATCH_RESUME:
        record_push(trace, step);
        break;
    case JS_WATCH_CALL:
        record_call(trace, step);
        break;
    case JS_WATCH_THROW:
        record_throw(trace, step);
        break;
    default:
        record_pop(trace, step, interrupt_counter);
    }
    trace->is_unwinding = step->kind == JS_WATCH_UNWIND && !step->is_async && step->has_caller;
}

int calls_record_step(JSWatcher *watcher, JSContext *ctx, const JSWatchStep *step) {
    ThreadTrace *trace = container_of(watcher, ThreadTrace, watcher);
    Engine *engine = trace->engine;
    if (recorder_lock(trace->recorder)) {
        /* Previews call built-in functions, and the count of calls decides when threads switch. */
        int interrupt_counter = JS_PauseInterrupts(engine->ctx);
        record_step(trace, step, interrupt_counter);
        JS_ResumeInterrupts(engine->ctx, interrupt_counter);
        recorder_unlock(trace->recorder);
    }
    /* A trace that has reached its limit stops the program here, not some thousand calls later. */
    if (!trace->recorder->closed || !engine->stop_requested) return 0;
    engine_halt(engine);
    return -1;
}
