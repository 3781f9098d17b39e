/* libuv's table of errors, for scripts. */
#include <uv.h>

#include "engine/bind/values.h"

static JSValue error_name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t code;
    char name[64];
    if (JS_ToInt32(ctx, &code, argv[0])) return JS_EXCEPTION;
    return JS_NewString(ctx, uv_err_name_r(code, name, sizeof name));
}

static JSValue error_message(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t code;
    char message[128];
    if (JS_ToInt32(ctx, &code, argv[0])) return JS_EXCEPTION;
    return JS_NewString(ctx, uv_strerror_r(code, message, sizeof message));
}

#define ERROR_CODE(name, message) JS_PROP_INT32_DEF(#name, UV_##name, JS_PROP_ENUMERABLE),
static const JSCFunctionListEntry codes[] = {UV_ERRNO_MAP(ERROR_CODE)};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("errorName", 1, error_name),
    JS_CFUNC_DEF("errorMessage", 1, error_message),
    JS_OBJECT_DEF("codes", codes, countof(codes), JS_PROP_ENUMERABLE),
};

JSValue system_error_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
