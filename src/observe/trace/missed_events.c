#include "observe/trace/missed_events.h"

#include "engine/bind/values.h"
#include "observe/trace/values/preview.h"

/* Most events that have no listener never get one, so they are remembered and not yet recorded. A
 * weak map leads from each emitter to an object, which has the last task that emitted each type. */

static void remember_unheard(const Peeker *peeker, JSValueConst emitter, const char *type,
                             uint64_t task) {
    JSContext *ctx = peeker->ctx;
    JSValueConst all = peeker->intrinsics[UNHEARD_EVENTS];
    JSValue pair[] = {emitter, peek_call(peeker, WEAK_MAP_GET, all, 1, &emitter)};
    if (JS_IsUndefined(pair[1])) pair[1] = JS_NewObjectProto(ctx, JS_NULL);
    if (JS_IsException(pair[1]) ||
        JS_SetPropertyStr(ctx, pair[1], type, JS_NewInt64(ctx, (int64_t)task)) < 0)
        discard_exception(ctx);
    else
        JS_FreeValue(ctx, peek_call(peeker, WEAK_MAP_SET, all, countof(pair), pair));
    JS_FreeValue(ctx, pair[1]);
}

/* The task that emitted it, or 0. It is then forgotten. */
static uint64_t take_unheard(const Peeker *peeker, JSValueConst emitter, const char *type) {
    JSValue tasks =
        peek_call(peeker, WEAK_MAP_GET, peeker->intrinsics[UNHEARD_EVENTS], 1, &emitter);
    int64_t task = 0;
    JS_ToInt64(peeker->ctx, &task, peek_own(peeker, tasks, type));
    JS_FreeValue(peeker->ctx, tasks);
    if (task) remember_unheard(peeker, emitter, type, 0);
    return (uint64_t)task;
}

static void record_missed(ThreadTrace *trace, const char *type, uint64_t task) {
    if (!task || !recorder_lock(trace->recorder)) return;
    const Frame *frame = thread_trace_top_frame(trace);
    if (frame && frame->is_listening) {
        Cause cause = {.task = task, .position = frame->position};
        thread_trace_add(trace, &(Event){.type = EVENT_MISSED, .name = type, .cause = cause});
    }
    recorder_unlock(trace->recorder);
}

void missed_events_follow(ThreadTrace *trace, Notice notice, JSValueConst *argv) {
    if (!trace->previewer || !JS_IsString(argv[1]) || !recorder_lock(trace->recorder)) return;
    const TaskRecord *task = thread_trace_top_task(trace);
    uint64_t task_id = task ? task->id : 0;
    recorder_unlock(trace->recorder);

    const Peeker *peeker = previewer_peeker(trace->previewer);
    int interrupt_counter = JS_PauseInterrupts(peeker->ctx);
    const char *type = JS_ToCString(peeker->ctx, argv[1]);
    if (!type)
        discard_exception(peeker->ctx);
    else if (notice == NOTICE_UNHEARD)
        remember_unheard(peeker, argv[0], type, task_id);
    else
        record_missed(trace, type, take_unheard(peeker, argv[0], type));
    JS_FreeCString(peeker->ctx, type);
    JS_ResumeInterrupts(peeker->ctx, interrupt_counter);
}
