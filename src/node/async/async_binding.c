#include "engine/bind/objects.h"
#include "node/async/bind.h"
#include "node/async/scope.h"

static JSValue start_tracking(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return async_start_tracking(node_of(ctx)) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue get_context(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_GetAsyncContext(JS_GetRuntime(ctx));
}

static JSValue swap_context(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_SwapAsyncContext(JS_GetRuntime(ctx), JS_DupValue(ctx, argv[0]));
}

static JSValue new_scope(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue object = async_scope_new(node_of(ctx), argv[0]);
    AsyncScope *scope = async_scope_of(object);
    if (!scope) return object;
    if (JS_IsNumber(argv[1])) JS_ToInt64(ctx, &scope->trigger_id, argv[1]);
    scope->outlives_object = JS_ToBool(ctx, argv[2]);
    return object;
}

static JSValue announce(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *type = JS_ToCString(ctx, argv[1]);
    if (!type) return JS_EXCEPTION;
    async_scope_announce(node_of(ctx), argv[0], type);
    JS_FreeCString(ctx, type);
    return engine_of(ctx)->stopped ? engine_stop(engine_of(ctx)) : JS_UNDEFINED;
}

static JSValue destroy(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    async_scope_destroy(node_of(ctx), argv[0]);
    return JS_UNDEFINED;
}

static JSValue enter(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, (int64_t)async_enter(node_of(ctx), argv[0]));
}

static JSValue leave(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t depth;
    if (JS_ToUint32(ctx, &depth, argv[0]) < 0) return JS_EXCEPTION;
    async_leave(node_of(ctx), depth);
    return JS_UNDEFINED;
}

static JSValue bind_callback(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!async_is_tracked(node_of(ctx))) return JS_DupValue(ctx, argv[0]);
    const char *type = JS_ToCString(ctx, argv[1]);
    JSValue bound = type ? async_bind(ctx, argv[0], type) : JS_EXCEPTION;
    JS_FreeCString(ctx, type);
    return bound;
}

static JSValue current_id(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, async_current_id(node_of(ctx)));
}

static JSValue current_trigger_id(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const AsyncScope *scope = async_current_scope(node_of(ctx));
    return JS_NewInt64(ctx, scope ? scope->trigger_id : 0);
}

static JSValue current_resource(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const AsyncScope *scope = async_current_scope(node_of(ctx));
    return scope ? JS_DupValue(ctx, scope->resource) : JS_UNDEFINED;
}

static void forget_listener(JSContext *ctx, void *listener) {
    JS_SetPromiseHook(JS_GetRuntime(ctx), NULL, NULL);
    value_replace(ctx, listener, JS_UNDEFINED);
}

static const StateType promise_listener = {sizeof(JSValue), NULL, forget_listener};

static void on_promise(JSContext *ctx, JSPromiseHookType event, JSValueConst promise,
                       JSValueConst parent, void *listener) {
    JSValueConst arguments[] = {JS_NewInt32(ctx, (int)event), promise, parent};
    engine_call(engine_of(ctx), *(JSValue *)listener, JS_UNDEFINED, countof(arguments), arguments);
}

static JSValue set_hooks(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t events;
    JSValue *listener = engine_state(ctx, &promise_listener);
    if (!listener || JS_ToUint32(ctx, &events, argv[1]) < 0) return JS_EXCEPTION;
    async_set_hooks(node_of(ctx), argv[0], events);
    value_replace(ctx, listener, JS_DupValue(ctx, argv[2]));
    JS_SetPromiseHook(JS_GetRuntime(ctx), JS_IsObject(argv[2]) ? on_promise : NULL, listener);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry async_functions[] = {
    JS_CFUNC_DEF("startTracking", 0, start_tracking),
    JS_CFUNC_DEF("getContext", 0, get_context),
    JS_CFUNC_DEF("swapContext", 1, swap_context),
    JS_CFUNC_DEF("newScope", 3, new_scope),
    JS_CFUNC_DEF("announce", 2, announce),
    JS_CFUNC_DEF("destroy", 1, destroy),
    JS_CFUNC_DEF("enter", 1, enter),
    JS_CFUNC_DEF("leave", 1, leave),
    JS_CFUNC_DEF("bindCallback", 2, bind_callback),
    JS_CFUNC_DEF("currentId", 0, current_id),
    JS_CFUNC_DEF("currentTriggerId", 0, current_trigger_id),
    JS_CFUNC_DEF("currentResource", 0, current_resource),
    JS_CFUNC_DEF("setHooks", 3, set_hooks),
};

JSValue async_binding(JSContext *ctx) {
    return object_with(ctx, async_functions, countof(async_functions));
}
