/* Every way for a script to schedule a call on the Node hosts. */
#include "engine/builtins.h"
#include "engine/jobs.h"
#include "engine/values.h"
#include "node/timers/immediate.h"
#include "node/timers/scheduled.h"
#include "node/timers/timeout.h"

static JSValue next_tick(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!JS_IsFunction(ctx, argv[0])) return throw_bad_callback(ctx, argv[0]);
    return node_next_tick(ctx, argv[0], argc - 1, argv + 1) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue queue_microtask(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!JS_IsFunction(ctx, argv[0])) return throw_bad_callback(ctx, argv[0]);
    return jobs_enqueue_call(ctx, "queueMicrotask", argv[0]) ? JS_UNDEFINED : JS_EXCEPTION;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_MAGIC_DEF("setTimeout", 2, timeout_set, false),
    JS_CFUNC_MAGIC_DEF("setInterval", 2, timeout_set, true),
    JS_CFUNC_DEF("setInternalTimer", 3, timeout_set_internal),
    JS_CFUNC_DEF("clearTimeout", 1, timeout_clear),
    JS_CFUNC_DEF("clearInterval", 1, timeout_clear),
    JS_CFUNC_DEF("setImmediate", 1, immediate_set),
    JS_CFUNC_DEF("clearImmediate", 1, immediate_clear),
    JS_CFUNC_DEF("nextTick", 1, next_tick),
    JS_CFUNC_DEF("queueMicrotask", 1, queue_microtask),
};

static JSValue get_promise_form(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                                int is_immediate) {
    return builtin_get(ctx, "node/modules/timers/promises",
                       is_immediate ? "setImmediate" : "setTimeout");
}

/* util.promisify(setTimeout) is the function of that name in timers/promises. */
static bool offer_promise_form(JSContext *ctx, JSValueConst exports, bool is_immediate) {
    JSValue function =
        JS_GetPropertyStr(ctx, exports, is_immediate ? "setImmediate" : "setTimeout");
    JSAtom key = symbol_registered(ctx, "nodejs.util.promisify.custom");
    bool offered =
        key != JS_ATOM_NULL &&
        JS_DefinePropertyGetSet(ctx, function, key,
                                JS_NewCFunctionMagic(ctx, get_promise_form, "get", 0,
                                                     JS_CFUNC_generic_magic, is_immediate),
                                JS_UNDEFINED, JS_PROP_ENUMERABLE) >= 0;
    JS_FreeAtom(ctx, key);
    JS_FreeValue(ctx, function);
    return offered;
}

JSValue timers_binding(JSContext *ctx) {
    if (!timeout_define_class(ctx) || !immediate_define_class(ctx)) return JS_EXCEPTION;
    JSValue exports = object_with(ctx, functions, countof(functions));
    if (!JS_IsException(exports) &&
        !(offer_promise_form(ctx, exports, false) && offer_promise_form(ctx, exports, true)))
        value_replace(ctx, &exports, JS_EXCEPTION);
    return exports;
}
