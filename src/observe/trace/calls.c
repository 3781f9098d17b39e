#include "observe/trace/calls.h"

#include <string.h>

#include "engine/bind/values.h"
#include "engine/core/stack.h"
#include "observe/trace/assignments.h"
#include "observe/trace/document.h"
#include "observe/trace/sources.h"
#include "observe/trace/values/names.h"
#include "observe/trace/values/preview.h"

enum {
    MAX_VARIABLES = 16
};

/* What the engine keeps for us in each frame, also while it is suspended. */
enum {
    FRAME_ID,
    LOCALS_HASH /* of its variables, when it last made a call */
};

/* Describing values makes objects, which may start a collection whose finalizers end waits and
 * queue jobs. So it is done without the recorder's lock. Each name goes into `trace->name`. */

static Preview preview_locals(ThreadTrace *trace, const JSWatchStep *step, bool with_parameters) {
    if (!trace->recorder->options.values) return (Preview){0};
    JSWatchLocal locals[MAX_VARIABLES];
    int count =
        JS_GetWatchedLocals(trace->engine->ctx, step, with_parameters, locals, MAX_VARIABLES);
    return preview_variables(trace->previewer, locals, count, step->kind == JS_WATCH_ENTER);
}

/* `file_frame` is the frame's name if it runs a file's top level, and else NULL. The parameters of
 * such a frame, such as `require`, are not shown. */
static Preview describe_step(ThreadTrace *trace, const JSWatchStep *step, const char *file_frame) {
    const Peeker *peeker = previewer_peeker(trace->previewer);
    bytes_truncate(&trace->name, 0);
    switch (step->kind) {
    case JS_WATCH_ENTER:
    case JS_WATCH_RESUME:
        if (file_frame) {
            bytes_append_text(&trace->name, file_frame);
            break;
        }
        name_function(peeker, step, &trace->name);
        return step->kind == JS_WATCH_ENTER ? preview_locals(trace, step, true) : (Preview){0};
    case JS_WATCH_CALL:
        name_call(peeker->ctx, step, &trace->name);
        return preview_locals(trace, step, !file_frame);
    case JS_WATCH_THROW:
        if (trace->recorder->options.values) name_thrown_value(peeker, step->value, &trace->name);
        break;
    default:
        break;
    }
    return (Preview){0};
}

static Preview describe_untraced_call(ThreadTrace *trace, const JSWatchJob *job) {
    JSContext *ctx = trace->engine->ctx;
    bytes_truncate(&trace->name, 0);
    name_untraced_function(previewer_peeker(trace->previewer), job->callee, &trace->name);
    if (!trace->recorder->options.values) return (Preview){0};
    JSWatchLocal argument = {JS_NewAtom(ctx, job->is_reject ? "reason" : "value"), job->value};
    Preview preview = preview_variables(trace->previewer, &argument, 1, true);
    JS_FreeAtom(ctx, argument.name);
    return preview;
}

/* Recording, with the lock */

static void record_push(ThreadTrace *trace, Event *push, const Preview *arguments) {
    push->name = bytes_text(&trace->name);
    push->variables = arguments->hash ? arguments->variables : NULL;
    push->objects = arguments->objects;
    push->text = arguments->brief;
    push->size = arguments->brief ? strlen(arguments->brief) : 0;
    thread_trace_push(trace, push);
}

/* NULL for the program's own function. */
static const char *callee_of(JSContext *ctx, const JSWatchStep *step) {
    if (step->callee_is_native) return step->callee_is_resolver ? "resolver" : "builtIn";
    if (step->callee_file == JS_ATOM_NULL) return NULL;
    if (code_kind(ctx, step->callee_file) == CODE_BUILTIN) return "builtIn";
    const char *file = JS_AtomToCString(ctx, step->callee_file);
    if (!file) discard_exception(ctx);
    bool is_package = file && frame_is_in_package(&(StackFrame){.file = file});
    JS_FreeCString(ctx, file);
    return is_package ? "package" : NULL;
}

static void record_call(ThreadTrace *trace, const JSWatchStep *step, const Preview *locals) {
    bool have_changed = locals->hash != step->data[LOCALS_HASH];
    step->data[LOCALS_HASH] = locals->hash;
    Frame *frame = thread_trace_top_frame(trace);
    frame->position = sources_position(trace, frame->position, step->line);
    frame->is_listening = name_is_listening(bytes_text(&trace->name));
    trace->left = (LeftFrame){0};
    thread_trace_add(trace, &(Event){.type = EVENT_CALL,
                                     .name = bytes_text(&trace->name),
                                     .callee = callee_of(trace->engine->ctx, step),
                                     .cause.position = frame->position,
                                     .variables = have_changed ? locals->variables : NULL,
                                     .objects = locals->objects});
}

/* The engine reports an exception in each frame that it reaches, and only the first is news. */
static void record_throw(ThreadTrace *trace, const JSWatchStep *step) {
    const void *thrown = JS_VALUE_GET_PTR(step->value);
    bool is_known = step->is_rethrow || (trace->is_unwinding && thrown == trace->last_thrown);
    trace->last_thrown = thrown;
    Frame *frame = thread_trace_top_frame(trace);
    if (!step->is_rethrow) frame->position = sources_position(trace, frame->position, step->line);
    if (is_known) return;
    thread_trace_add(trace, &(Event){.type = EVENT_THROW,
                                     .text = trace->name.size ? trace->name.data : NULL,
                                     .size = trace->name.size,
                                     .cause.position = frame->position});
}

static void record_pop(ThreadTrace *trace, const JSWatchStep *step) {
    static const char *const reasons[] = {[JS_WATCH_RETURN] = "return",
                                          [JS_WATCH_UNWIND] = "throw",
                                          [JS_WATCH_AWAIT] = "await",
                                          [JS_WATCH_YIELD] = "yield"};
    Position position = thread_trace_top_frame(trace)->position;
    if (step->line) position = sources_position(trace, position, step->line);
    thread_trace_pop(trace, reasons[step->kind],
                     step->kind == JS_WATCH_RETURN ? (Position){0} : position);
    /* Remembers the frame that has left, as the cause of a job that its result or `await` queues
     * next. After a plain function returns to script, the next job is the caller's doing. */
    bool is_outermost = !step->has_caller;
    int interrupt_counter = JS_GetInterruptCounter(trace->engine->ctx);
    trace->left = step->is_async || is_outermost
                      ? (LeftFrame){position, is_outermost, interrupt_counter}
                      : (LeftFrame){0};
}

static void record_step(ThreadTrace *trace, const JSWatchStep *step, const char *file,
                        const Preview *preview) {
    switch (step->kind) {
    case JS_WATCH_ENTER:
    case JS_WATCH_RESUME:
        if (step->kind == JS_WATCH_ENTER) step->data[FRAME_ID] = ++trace->recorder->last_frame;
        record_push(trace,
                    &(Event){.id = step->data[FRAME_ID],
                             .cause.position = sources_position(
                                 trace, (Position){file, step->source, 1}, step->line),
                             .resumed = step->kind == JS_WATCH_RESUME,
                             .called_back = step->is_called_back},
                    preview);
        break;
    case JS_WATCH_CALL:
        record_call(trace, step, preview);
        break;
    case JS_WATCH_THROW:
        record_throw(trace, step);
        break;
    default:
        record_pop(trace, step);
    }
    trace->is_unwinding = step->kind == JS_WATCH_UNWIND && !step->is_async && step->has_caller;
}

/* Previews call built-in functions. In virtual time the count of calls decides when threads take
 * turns, so counting is paused meanwhile. Otherwise tracing would change the order. */

int calls_record_step(JSWatcher *watcher, JSContext *ctx, const JSWatchStep *step) {
    ThreadTrace *trace = container_of(watcher, ThreadTrace, watcher);
    Recorder *recorder = trace->recorder;
    Engine *engine = trace->engine;
    if (step->kind == JS_WATCH_ASSIGN) {
        assignments_add(trace, step);
        return 0;
    }
    assignments_record(trace);
    if (recorder_lock(recorder)) {
        document_record_change(trace, false);
        TracedSource source = sources_find(recorder, step->source);
        recorder_unlock(recorder);
        int interrupt_counter = JS_PauseInterrupts(engine->ctx);
        Preview preview = describe_step(trace, step, step->is_outermost ? source.frame_name : NULL);
        JS_ResumeInterrupts(engine->ctx, interrupt_counter);
        if (recorder_lock(recorder)) {
            record_step(trace, step, source.name, &preview);
            recorder_unlock(recorder);
        }
    }
    /* A trace that has reached its limit stops the program here, not some thousand calls later. */
    if (!recorder->closed || !engine->stop_requested) return 0;
    engine_halt(engine);
    return -1;
}

void calls_push_untraced(ThreadTrace *trace, const JSWatchJob *job, Position position) {
    Recorder *recorder = trace->recorder;
    int interrupt_counter = JS_PauseInterrupts(trace->engine->ctx);
    Preview arguments = describe_untraced_call(trace, job);
    JS_ResumeInterrupts(trace->engine->ctx, interrupt_counter);
    if (!recorder_lock(recorder)) return;
    record_push(
        trace, &(Event){.id = ++recorder->last_frame, .cause.position = position, .untraced = true},
        &arguments);
    recorder_unlock(recorder);
}
