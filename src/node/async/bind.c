#include "node/async/bind.h"

#include "engine/bind/values.h"
#include "node/async/scope.h"

/* If the callback throws, the scope stays entered, since the handlers of uncaught errors run within
 * it. node_report() leaves it after them. */
static JSValue call_in_scope(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int magic, JSValueConst *data) {
    NodeHost *node = node_of(ctx);
    size_t depth = async_enter(node, data[1]);
    JSValue result = JS_Call(ctx, data[0], self, argc, argv);
    if (!JS_IsException(result)) async_leave(node, depth);
    async_scope_destroy(node, data[1]);
    return result;
}

JSValue async_bind(JSContext *ctx, JSValueConst callback, const char *type) {
    if (!async_is_tracked(node_of(ctx))) return JS_DupValue(ctx, callback);
    JSValue data[] = {callback, async_scope_new(node_of(ctx), JS_UNDEFINED)};
    if (JS_IsException(data[1])) return JS_EXCEPTION;
    JSValue bound = JS_NewCFunctionData(ctx, call_in_scope, 0, 0, countof(data), data);
    if (!JS_IsException(bound)) async_scope_announce(node_of(ctx), data[1], type);
    JS_FreeValue(ctx, data[1]);
    return bound;
}
