#include "browser/loop/browser.h"
#include "engine/bind/values.h"

static void on_error_close(JSContext *ctx, void *on_error) {
    JS_FreeValue(ctx, *(JSValue *)on_error);
}

static const StateType on_error_state = {sizeof(JSValue), NULL, on_error_close};

static void tell_parent(Agent *agent, const UncaughtError *error) {
    JSContext *ctx = agent->engine.ctx;
    const JSValue *on_error = engine_state(ctx, &on_error_state);
    JSValue parts[] = {JS_NewString(ctx, error->message), JS_NewString(ctx, error->filename),
                       JS_NewInt32(ctx, error->line), JS_NewInt32(ctx, error->column)};
    /* Reporting a failure to report would never end. */
    if (JS_HasException(ctx) ||
        JS_IsException(JS_Call(ctx, *on_error, JS_UNDEFINED, countof(parts), parts)))
        discard_exception(ctx);
    JS_FreeValue(ctx, parts[0]);
    JS_FreeValue(ctx, parts[1]);
}

static JSValue page_folder(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewString(ctx, browser_folder(agent_of(ctx)));
}

static JSValue enter_worker(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue *on_error = engine_state(ctx, &on_error_state);
    if (!on_error) return JS_EXCEPTION;
    *on_error = JS_DupValue(ctx, argv[2]);
    browser_set_error_sink(agent_of(ctx), tell_parent);

    const char *folder = JS_ToCString(ctx, argv[0]), *url = JS_ToCString(ctx, argv[1]);
    bool ok = folder && url && browser_set_address(agent_of(ctx), folder, url);
    JS_FreeCString(ctx, folder);
    JS_FreeCString(ctx, url);
    return ok ? JS_UNDEFINED : JS_ThrowOutOfMemory(ctx);
}

static JSValue forward_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    UncaughtError error = {JS_ToCString(ctx, argv[1]), JS_ToCString(ctx, argv[2]),
                           JS_VALUE_GET_INT(argv[3]), JS_VALUE_GET_INT(argv[4])};
    bool ok = error.message && error.filename;
    if (ok) browser_forward_error(agent_of(ctx), argv[0], &error);
    JS_FreeCString(ctx, error.message);
    JS_FreeCString(ctx, error.filename);
    return ok ? JS_UNDEFINED : JS_EXCEPTION;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("pageFolder", 0, page_folder),
    JS_CFUNC_DEF("enterWorker", 3, enter_worker),
    JS_CFUNC_DEF("forwardError", 5, forward_error),
};

JSValue worker_scope_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
