#include "api/call.h"

#include "api/handles.h"
#include "api/value.h"

enum {
    ARGUMENT_LIMIT = 256
};

typedef struct CallTask {
    Task task;
    Call *call;
    gyre_value *result; /* NULL if none is wanted */
    gyre_status status;
} CallTask;

JSValue call_with_arguments(JSContext *ctx, JSValueConst function, JSValueConst self,
                            const Call *call) {
    JSValue arguments[ARGUMENT_LIMIT];
    size_t count = 0;
    while (count < call->count &&
           !JS_IsException(arguments[count] = value_to_script(ctx, &call->arguments[count])))
        count++;
    JSValue result = count == call->count
                         ? JS_CallInPlace(ctx, function, self, (int)count, arguments)
                         : JS_EXCEPTION;
    while (count > 0)
        JS_FreeValue(ctx, arguments[--count]);
    return result;
}

static bool take_result(JSContext *ctx, CallTask *task, JSValueConst result) {
    if (JS_IsException(result)) return false;
    if (!JS_IsObject(result) || !JS_IsPromise(result))
        return !task->result || value_from_script(ctx, task->result, result);
    task->status = GYRE_MORE;
    gyre_runtime *runtime = task->call->runtime;
    if (!task->result || !runtime->handles) return true;
    return handle_lend(runtime, task->result, result) && promise_watch(runtime, task->result);
}

void call_run(Task *task, Loop *loop) {
    CallTask *running = container_of(task, CallTask, task);
    Engine *engine = engine_of_loop(loop);
    JSContext *ctx = engine->ctx;
    engine->depth++;
    JSValue result = container_of(task->type, const CallType, task)->perform(ctx, running->call);
    if (!take_result(ctx, running, result))
        running->status = runtime_fail_with_exception(running->call->runtime);
    JS_FreeValue(ctx, result);
    engine->depth--;
}

static gyre_status run_nested(gyre_runtime *runtime, CallTask *task) {
    Engine *engine = &runtime->agent->engine;
    runtime->may_reenter = false;
    if (!engine->stopped) call_run(&task->task, &engine->loop);
    runtime->may_reenter = true;
    return engine->stopped ? runtime_fail(runtime, GYRE_ERROR_STOPPED, "the program has ended")
                           : task->status;
}

/* An observer expects each task to come from a queue. */
OUT_OF_LINE static void show_as_queued(Loop *loop, Task *task) {
    TaskQueue queue;
    queue_init(&queue, "script");
    loop_enter_phase(loop, "script");
    queue_push(loop, &queue, task, NULL);
    queue_shift(&queue);
}

/* A call through a handle may be made many times a frame, and seldom writes anything. So it skips
 * the system call that blocks SIGPIPE until it does write. */
static gyre_status run_as_task(gyre_runtime *runtime, CallTask *task) {
    gyre_status status =
        task->call->target ? runtime_enter_briefly(runtime) : runtime_enter(runtime);
    if (status < 0) return status;
    runtime->has_loaded = true;
    Engine *engine = &runtime->agent->engine;
    if (loop_is_observed(&engine->loop)) show_as_queued(&engine->loop, &task->task);
    engine_run_task(engine, &task->task, DRAIN_AFTER);
    return runtime_leave(runtime, task->status);
}

static gyre_status check_values(Call *call) {
    gyre_runtime *runtime = call->runtime;
    if (call->count > ARGUMENT_LIMIT)
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "a call takes at most %d arguments",
                            ARGUMENT_LIMIT);
    for (size_t i = 0; i < call->count; i++)
        if (value_is_handle(&call->arguments[i]) && !handle_find(runtime, &call->arguments[i]))
            return handle_refuse(runtime, &call->arguments[i]);
    if (!call->target) return GYRE_OK;
    const ObjectHandle *target = handle_find(runtime, call->target);
    if (!target) return handle_refuse(runtime, call->target);
    call->object = target->object;
    return GYRE_OK;
}

/* Frees the previous result. Do so only after the call has returned, since that result may have
 * been one of its arguments. */
static void replace_last_result(gyre_runtime *runtime, const gyre_value *result) {
    if (value_is_handle(&runtime->lent)) handle_end_loan(runtime, &runtime->lent);
    if (runtime->result.size) value_release(&runtime->result);
    runtime->lent.type = result->type;
    runtime->lent.number = result->number;
    if (result->size) runtime->result = *result;
}

gyre_status call_make(Call *call, const CallType *type, gyre_value *result) {
    gyre_runtime *runtime = call->runtime;
    if (!runtime || (call->count && !call->arguments))
        return call_refuse_null(runtime, type->task.label, result);
    gyre_value value = VALUE_UNDEFINED;
    CallTask task = {.call = call, .result = result ? &value : NULL};
    task_init(&task.task, &type->task);
    gyre_status status = check_values(call);
    if (status == GYRE_OK)
        status = runtime->may_reenter ? run_nested(runtime, &task) : run_as_task(runtime, &task);
    if (!result) return status;
    if (status < 0) {
        handle_end_loan(runtime, &value);
        value_release(&value);
    } else {
        replace_last_result(runtime, &value);
    }
    /* Field by field: the processor stalls on one wide read of what was just written in parts. */
    *result = (gyre_value){value.type, value.number, value.data, value.size};
    return status;
}

gyre_status call_abandon(gyre_status status, gyre_value *result) {
    if (result) *result = VALUE_UNDEFINED;
    return status;
}

gyre_status call_refuse_null(gyre_runtime *runtime, const char *name, gyre_value *result) {
    if (runtime) runtime_fail(runtime, GYRE_ERROR_MISUSE, "%s was given NULL", name);
    return call_abandon(GYRE_ERROR_MISUSE, result);
}
