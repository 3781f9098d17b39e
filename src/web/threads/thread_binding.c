#include "engine/bind/objects.h"
#include "web/threads/worker.h"

static JSValue start_thread(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint64_t memory, stack;
    if (JS_ToIndex(ctx, &memory, argv[3]) || JS_ToIndex(ctx, &stack, argv[5])) return JS_EXCEPTION;
    WorkerLimits limits = {(size_t)memory, (size_t)stack};
    const char *entry = JS_ToCString(ctx, argv[0]);
    Message *message = entry ? message_new(ctx, argv[1], argv[2], NULL, "'Worker'") : NULL;
    Worker *worker = message ? worker_start(ctx, entry, message, limits, argv[4]) : NULL;
    JS_FreeCString(ctx, entry);
    return worker ? JS_NewUint32(ctx, worker->id) : JS_EXCEPTION;
}

static JSValue terminate(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Worker *worker = worker_find(ctx, JS_VALUE_GET_INT(argv[0]));
    if (worker) worker_terminate(worker);
    return JS_UNDEFINED;
}

static JSValue set_referenced(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Worker *worker = worker_find(ctx, JS_VALUE_GET_INT(argv[0]));
    if (worker) wait_set_referenced(loop_of(ctx), &worker->source.wait, JS_ToBool(ctx, argv[1]));
    return JS_UNDEFINED;
}

static JSValue outcome_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Worker *worker = worker_find(ctx, JS_VALUE_GET_INT(argv[0]));
    if (!worker || !worker->has_ended) return JS_UNDEFINED;
    double age = time_to_ms(loop_peek_time(loop_of(ctx)) - worker->ended_at);
    JSValue outcome = JS_NewObject(ctx);
    if (!object_set(ctx, outcome, "code", JS_NewInt32(ctx, worker->exit_code)) ||
        !object_set(ctx, outcome, "ranOutOfMemory", JS_NewBool(ctx, worker->ran_out_of_memory)) ||
        !object_set(ctx, outcome, "age", JS_NewFloat64(ctx, age)))
        value_replace(ctx, &outcome, JS_EXCEPTION);
    return outcome;
}

static JSValue next_towards(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    bool is_id = JS_VALUE_GET_TAG(argv[0]) == JS_TAG_INT;
    return JS_NewInt64(ctx, is_id ? worker_next_towards(ctx, JS_VALUE_GET_INT(argv[0])) : -1);
}

static JSValue close_thread(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    agent_of(ctx)->worker->closing = true;
    return JS_UNDEFINED;
}

static JSValue get_thread_id(JSContext *ctx, JSValueConst self) {
    const Worker *worker = agent_of(ctx)->worker;
    return JS_NewUint32(ctx, worker ? worker->id : 0);
}

static const JSCFunctionListEntry functions[] = {
    JS_CGETSET_DEF("threadId", get_thread_id, NULL),
    JS_CFUNC_DEF("startThread", 6, start_thread),
    JS_CFUNC_DEF("terminate", 1, terminate),
    JS_CFUNC_DEF("setReferenced", 2, set_referenced),
    JS_CFUNC_DEF("outcomeOf", 1, outcome_of),
    JS_CFUNC_DEF("nextThreadTowards", 1, next_towards),
    JS_CFUNC_DEF("closeThread", 0, close_thread),
};

JSValue thread_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
