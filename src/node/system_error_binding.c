/* The platform's errors, for scripts. */
#include "engine/bind/objects.h"
#include "platform/errors.h"

static JSValue describe(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                        int wants_name) {
    int32_t code;
    if (JS_ToInt32(ctx, &code, argv[0])) return JS_EXCEPTION;
    const SystemError *error = error_find(code);
    if (error) return JS_NewString(ctx, wants_name ? error->name : error->message);
    char text[sizeof "Unknown system error -2147483648"];
    (void)snprintf(text, sizeof text, "Unknown system error %d", code);
    return JS_NewString(ctx, text);
}

static JSValue list_codes(JSContext *ctx) {
    JSValue codes = JS_NewObject(ctx);
    for (const SystemError *error = system_errors; error->name && !JS_IsException(codes); error++)
        if (!object_set(ctx, codes, error->name, JS_NewInt32(ctx, error->code)))
            value_replace(ctx, &codes, JS_EXCEPTION);
    return codes;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("errorName", 1, describe, true),
    JS_CFUNC_MAGIC_DEF("errorMessage", 1, describe, false),
    JS_PROP_INT32_DEF("LEAVES_MACHINE", ERROR_LEAVES_MACHINE, 0),
};

JSValue system_error_binding(JSContext *ctx) {
    JSValue binding = object_with(ctx, members, countof(members));
    if (!JS_IsException(binding) && !object_set(ctx, binding, "codes", list_codes(ctx)))
        value_replace(ctx, &binding, JS_EXCEPTION);
    return binding;
}
