#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/repairs/repairs.h"

static JSValue complete_stack(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    error_complete_stack(ctx, argv[0]);
    return JS_DupValue(ctx, argv[0]);
}

static JSValue is_pending(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, JS_PromiseState(ctx, argv[0]) == JS_PROMISE_PENDING);
}

static JSValue is_rejected(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, JS_PromiseState(ctx, argv[0]) == JS_PROMISE_REJECTED);
}

static JSValue result_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_PromiseResult(ctx, argv[0]);
}

static void answer_backlogs(Engine *engine) {
    JSValue result =
        builtin_call(engine->ctx, "engine/repairs/async_generators", "answerBacklogs", 0, NULL);
    if (JS_IsException(result)) engine_report_exception(engine);
}

static JSValue watch_backlogs(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    engine_of(ctx)->after_job = JS_ToBool(ctx, argv[0]) ? answer_backlogs : NULL;
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry repairs_functions[] = {
    JS_CFUNC_DEF("completeStack", 1, complete_stack), JS_CFUNC_DEF("isPending", 1, is_pending),
    JS_CFUNC_DEF("isRejected", 1, is_rejected),       JS_CFUNC_DEF("resultOf", 1, result_of),
    JS_CFUNC_DEF("watchBacklogs", 1, watch_backlogs),
};

JSValue repairs_binding(JSContext *ctx) {
    return object_with(ctx, repairs_functions, countof(repairs_functions));
}
