#include "observe/trace/thread_trace.h"

#include <string.h>

#include "engine/core/stack.h"
#include "observe/trace/sources.h"
#include "observe/trace/values/preview.h"

static void *top_of(const Bytes *stack, size_t item_size) {
    return stack->size ? stack->data + stack->size - item_size : NULL;
}

TaskRecord *thread_trace_top_task(const ThreadTrace *trace) {
    return top_of(&trace->tasks, sizeof(TaskRecord));
}

Frame *thread_trace_top_frame(const ThreadTrace *trace) {
    return top_of(&trace->frames, sizeof(Frame));
}

Position thread_trace_frame_position(const ThreadTrace *trace) {
    const Frame *frame = thread_trace_top_frame(trace);
    if (!frame) return (Position){0};
    Position position = frame->position;
    /* It may have gone on from its last step, to a getter or an iterator. */
    if (!frame->is_untraced)
        position = sources_position(trace, position, JS_GetWatchedLine(trace->engine->ctx));
    return position;
}

static bool find_users_frame(const StackFrame *frame, void *found) {
    *(bool *)found = frame->kind != CODE_BUILTIN;
    return !*(bool *)found;
}

/* The position when no traced function is running. What gyre does on its own, such as the next step
 * of readFile, gets the line that caused the running task. What a package does gets no line, since
 * it may be working for any of its callers. */
static Position position_without_frames(const ThreadTrace *trace, const TaskRecord *task) {
    bool is_in_package = false;
    stack_walk(trace->engine->ctx, find_users_frame, &is_in_package);
    if (!task || is_in_package) return (Position){0};
    return task->attached.file ? task->attached : task->origin.cause.position;
}

Cause thread_trace_cause(const ThreadTrace *trace) {
    const TaskRecord *task = thread_trace_top_task(trace);
    return (Cause){.task = task ? task->id : 0,
                   .position = trace->frames.size ? thread_trace_frame_position(trace)
                                                  : position_without_frames(trace, task),
                   .time = trace->recorder->last_time,
                   .thread = trace->thread};
}

void thread_trace_add(ThreadTrace *trace, Event *event) {
    Recorder *recorder = trace->recorder;
    if (!recorder->closed) trace->quiet_since = 0;
    event->thread = trace->thread;
    event->is_server = trace->is_server;
    event->depth = trace->tasks.size / sizeof(TaskRecord) + trace->frames.size / sizeof(Frame);
    event->time = loop_peek_time(&trace->engine->loop) - recorder->began;
    recorder_add(recorder, event);
}

static void grow(ThreadTrace *trace, Bytes *stack, const void *item, size_t size) {
    bytes_append(stack, item, size);
    if (stack->failed) recorder_end(trace->recorder, ENDING_OUT_OF_MEMORY);
}

static void forget_last_step(ThreadTrace *trace) {
    trace->left = (LeftFrame){0};
    trace->is_unwinding = false;
}

/* Frames */

void thread_trace_push(ThreadTrace *trace, Event *push) {
    push->type = EVENT_PUSH;
    thread_trace_add(trace, push);
    forget_last_step(trace);
    Frame frame = {.id = push->id,
                   .position = push->cause.position,
                   .name = trace->frame_names.size,
                   .is_untraced = push->untraced};
    grow(trace, &trace->frame_names, push->name, strlen(push->name) + 1);
    if (!trace->frame_names.failed) grow(trace, &trace->frames, &frame, sizeof frame);
}

void thread_trace_pop(ThreadTrace *trace, const char *reason, Position position) {
    Frame frame = *thread_trace_top_frame(trace);
    bool is_stopped = trace->recorder->closed || trace->engine->stopped;
    bytes_truncate(&trace->frames, trace->frames.size - sizeof frame);
    thread_trace_add(trace, &(Event){.type = EVENT_POP,
                                     .id = frame.id,
                                     .name = trace->frame_names.data + frame.name,
                                     .reason = is_stopped ? "stop" : reason,
                                     .cause.position = is_stopped ? (Position){0} : position});
    bytes_truncate(&trace->frame_names, frame.name);
}

/* Tasks */

void thread_trace_start_task(ThreadTrace *trace, uint64_t id) {
    TaskRecord task;
    origins_take_task(&trace->recorder->origins, id, &task.origin);
    task.id = id;
    task.is_relay = false;
    task.frames_below = trace->frames.size;
    trace->runner = thread_identity();
    thread_trace_add(trace, &(Event){.type = EVENT_START,
                                     .id = id,
                                     .name = task.origin.name,
                                     .label = task.origin.label,
                                     .reason = task.reason,
                                     .cause = task.origin.cause});
    forget_last_step(trace);
    grow(trace, &trace->tasks, &task, sizeof task);
}

void thread_trace_end_task(ThreadTrace *trace) {
    const TaskRecord *task = thread_trace_top_task(trace);
    if (!task) return;
    while (trace->frames.size > task->frames_below)
        thread_trace_pop(trace, "return", (Position){0});
    Event end = {.type = EVENT_END, .id = task->id};
    /* Once the trace is closed, this may be called from a thread that must not read this heap. */
    if (!trace->recorder->closed) end.heap_used = JS_GetMemoryUsed(trace->engine->rt);
    bytes_truncate(&trace->tasks, trace->tasks.size - sizeof *task);
    thread_trace_add(trace, &end);
    forget_last_step(trace);
}

void thread_trace_unwind(ThreadTrace *trace) {
    while (trace->tasks.size)
        thread_trace_end_task(trace);
    while (trace->frames.size)
        thread_trace_pop(trace, "stop", (Position){0});
}

void thread_trace_free(ThreadTrace *trace) {
    bytes_free(&trace->tasks);
    bytes_free(&trace->frames);
    bytes_free(&trace->frame_names);
    bytes_free(&trace->name);
    bytes_free(&trace->assignments);
    bytes_free(&trace->document.outline);
    previewer_free(trace->previewer);
}
