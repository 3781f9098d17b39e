#include "web/dom_exception.h"

#include "engine/bind/builtins.h"

JSValue dom_exception_new(JSContext *ctx, const char *name, const char *message) {
    JSValue constructor = builtin_get(ctx, "web/dom_exception", "DOMException");
    if (JS_IsException(constructor)) return constructor;
    JSValue arguments[] = {JS_NewString(ctx, message), JS_NewString(ctx, name)};
    JSValue exception = JS_IsException(arguments[0]) || JS_IsException(arguments[1])
                            ? JS_EXCEPTION
                            : JS_CallConstructor(ctx, constructor, 2, arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    JS_FreeValue(ctx, constructor);
    return exception;
}

JSValue throw_dom_exception(JSContext *ctx, const char *name, const char *format, ...) {
    Bytes message = {0};
    va_list arguments;
    va_start(arguments, format);
    bytes_vprintf(&message, format, arguments);
    va_end(arguments);
    JSValue exception = dom_exception_new(ctx, name, bytes_text(&message));
    bytes_free(&message);
    return JS_IsException(exception) ? exception : JS_Throw(ctx, exception);
}
