/* Every way for a script to schedule a call on the Node hosts. */
#include "engine/bind/builtins.h"
#include "engine/bind/direct.h"
#include "engine/bind/values.h"
#include "engine/core/jobs.h"
#include "node/async/bind.h"
#include "node/timers/immediate.h"
#include "node/timers/scheduled.h"
#include "node/timers/timeout.h"

static JSValue next_tick(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                         JSValueConst *argv, int flags) {
    JSValueConst callback = optional_argument(argc, argv, 0);
    if (!JS_IsFunction(ctx, callback)) return throw_bad_callback(ctx, callback);
    return node_queue_tick(node_of(ctx), argc, argv) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue queue_microtask(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                               JSValueConst *argv, int flags) {
    JSValueConst callback = optional_argument(argc, argv, 0);
    if (!JS_IsFunction(ctx, callback)) return throw_bad_callback(ctx, callback);
    JSValue bound = async_bind(ctx, callback, "Microtask");
    bool queued = !JS_IsException(bound) && jobs_enqueue_call(ctx, "queueMicrotask", bound);
    JS_FreeValue(ctx, bound);
    return queued ? JS_UNDEFINED : JS_EXCEPTION;
}

static DirectFunction functions[] = {
    {"setTimeout", 2, timeout_set},
    {"setInterval", 2, timeout_set_interval},
    {"setInternalTimer", 3, timeout_set_internal},
    {"clearTimeout", 1, timeout_clear},
    {"clearInterval", 1, timeout_clear},
    {"setImmediate", 1, immediate_set},
    {"clearImmediate", 1, immediate_clear},
    {"nextTick", 1, next_tick},
    {"queueMicrotask", 1, queue_microtask},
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
    JSValue exports = JS_NewObject(ctx);
    if (!JS_IsException(exports) &&
        !(direct_functions_define(ctx, exports, functions, countof(functions)) &&
          offer_promise_form(ctx, exports, false) && offer_promise_form(ctx, exports, true)))
        value_replace(ctx, &exports, JS_EXCEPTION);
    return exports;
}
