#include "engine/values.h"
#include "web/threads/worker.h"

static JSValue start_thread(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int64_t memory_limit;
    const char *entry = JS_ToInt64(ctx, &memory_limit, argv[3]) ? NULL : JS_ToCString(ctx, argv[0]);
    Message *message = entry ? message_new(ctx, argv[1], argv[2], NULL, "'Worker'") : NULL;
    Worker *worker =
        message ? worker_start(ctx, entry, message, (size_t)memory_limit, argv[4]) : NULL;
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
    JS_CFUNC_DEF("startThread", 5, start_thread),
    JS_CFUNC_DEF("terminate", 1, terminate),
    JS_CFUNC_DEF("setReferenced", 2, set_referenced),
    JS_CFUNC_DEF("closeThread", 0, close_thread),
};

JSValue thread_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
