/* From C into script: gyre_call() and gyre_eval(). */
#include <string.h>

#include "api/runtime.h"
#include "api/value.h"
#include "engine/bind/values.h"
#include "engine/modules/source.h"

enum {
    ARGUMENT_LIMIT = 256
};

typedef struct Call {
    Task task;
    gyre_runtime *runtime;
    JSValue (*perform)(JSContext *ctx, const struct Call *call);
    const char *text; /* the path or the code */
    const gyre_value *arguments;
    size_t count;

    bool wants_result;
    gyre_value result;
    gyre_status status;
} Call;

/* The value at a dotted path from the global object, and in `owner` the object that has it. */
static JSValue follow_path(JSContext *ctx, const char *path, JSValue *owner) {
    JSValue value = JS_GetGlobalObject(ctx);
    for (;; path++) {
        size_t length = strcspn(path, ".");
        value_replace(ctx, owner, value);
        JSAtom key = JS_NewAtomLen(ctx, path, length);
        value = key == JS_ATOM_NULL ? JS_ThrowOutOfMemory(ctx) : JS_GetProperty(ctx, *owner, key);
        JS_FreeAtom(ctx, key);
        path += length;
        if (!*path || JS_IsException(value) || JS_IsUndefined(value)) return value;
    }
}

static JSValue call_with_arguments(JSContext *ctx, JSValueConst function, JSValueConst self,
                                   const Call *call) {
    JSValue arguments[ARGUMENT_LIMIT];
    size_t count = 0;
    while (count < call->count &&
           !JS_IsException(arguments[count] = value_to_script(ctx, call->arguments[count])))
        count++;
    JSValue result =
        count == call->count ? JS_Call(ctx, function, self, (int)count, arguments) : JS_EXCEPTION;
    while (count > 0)
        JS_FreeValue(ctx, arguments[--count]);
    return result;
}

static JSValue call_function(JSContext *ctx, const Call *call) {
    JSValue self = JS_UNDEFINED, result = JS_EXCEPTION;
    JSValue function = follow_path(ctx, call->text, &self);
    if (JS_IsFunction(ctx, function))
        result = call_with_arguments(ctx, function, self, call);
    else if (!JS_IsException(function))
        JS_ThrowTypeError(ctx, "globalThis.%s is not a function", call->text);
    JS_FreeValue(ctx, function);
    JS_FreeValue(ctx, self);
    return result;
}

static JSValue evaluate_code(JSContext *ctx, const Call *call) {
    SourceText source = {"[gyre_eval]", call->text, strlen(call->text), SOURCE_SCRIPT};
    JSValue compiled = source_compile(ctx, &source);
    return JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled);
}

gyre_status runtime_fail_with_exception(gyre_runtime *runtime) {
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue thrown = JS_GetException(ctx);
    const char *text = JS_ToCString(ctx, thrown);
    if (!text) discard_exception(ctx);
    runtime_fail(runtime, GYRE_ERROR_SCRIPT, "%s", text ? text : "script threw a nameless value");
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, thrown);
    return GYRE_ERROR_SCRIPT;
}

static void run_call(Task *task, Loop *loop) {
    Call *call = container_of(task, Call, task);
    Engine *engine = engine_of_loop(loop);
    JSContext *ctx = engine->ctx;
    engine->depth++;
    JSValue result = call->perform(ctx, call);
    if ((int)JS_PromiseState(ctx, result) >= 0)
        call->status = GYRE_MORE;
    else if (JS_IsException(result) ||
             (call->wants_result && !value_from_script(ctx, &call->result, result)))
        call->status = runtime_fail_with_exception(call->runtime);
    JS_FreeValue(ctx, result);
    engine->depth--;
}

/* From a callback, the call is part of the task that is running. */
static gyre_status run_nested(Call *call) {
    gyre_runtime *runtime = call->runtime;
    Engine *engine = &runtime->agent->engine;
    runtime->may_reenter = false;
    if (!engine->stopped) run_call(&call->task, &engine->loop);
    runtime->may_reenter = true;
    return engine->stopped ? runtime_fail(runtime, GYRE_ERROR_STOPPED, "the program has ended")
                           : call->status;
}

static gyre_status run_as_task(Call *call, const TaskType *type) {
    gyre_runtime *runtime = call->runtime;
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    runtime->has_loaded = true;
    Engine *engine = &runtime->agent->engine;
    TaskQueue queue;
    queue_init(&queue, "script");
    task_init(&call->task, type);
    loop_enter_phase(&engine->loop, "script");
    queue_push(&engine->loop, &queue, &call->task, NULL);
    engine_run_task(engine, queue_shift(&queue), DRAIN_AFTER);
    return runtime_leave(runtime, call->status);
}

static gyre_status check_and_run(Call *call, const TaskType *type) {
    gyre_runtime *runtime = call->runtime;
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (!call->text || (call->count && !call->arguments))
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "%s was given NULL", type->label);
    if (call->count > ARGUMENT_LIMIT)
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "a call takes at most %d arguments",
                            ARGUMENT_LIMIT);
    return runtime->may_reenter ? run_nested(call) : run_as_task(call, type);
}

static gyre_status make_call(Call *call, const TaskType *type, gyre_value *result) {
    gyre_runtime *runtime = call->runtime;
    value_release(&call->result);
    call->wants_result = result != NULL;
    gyre_status status = check_and_run(call, type);
    if (status < 0) value_release(&call->result);
    if (result) *result = call->result;
    if (!runtime) return status;
    value_release(&runtime->result); /* only now, since it may have been an argument */
    runtime->result = call->result;
    return status;
}

gyre_status gyre_call(gyre_runtime *runtime, const char *path, const gyre_value *arguments,
                      size_t count, gyre_value *result) {
    static const TaskType type = {"gyre_call", run_call, NULL};
    Call call = {.runtime = runtime,
                 .perform = call_function,
                 .text = path,
                 .arguments = arguments,
                 .count = count};
    return make_call(&call, &type, result);
}

gyre_status gyre_eval(gyre_runtime *runtime, const char *code, gyre_value *result) {
    static const TaskType type = {"gyre_eval", run_call, NULL};
    return make_call(&(Call){.runtime = runtime, .perform = evaluate_code, .text = code}, &type,
                     result);
}
