/* A fetch is made of lookups and sockets. This wait stands for the whole request, so that a trace
 * and the doctor can name its URL. */
#include "engine/bind/values.h"

static JSValue begin(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *url = JS_ToCString(ctx, argv[0]);
    if (!url) return JS_EXCEPTION;
    JSValue buffer = JS_NewArrayBufferCopy(ctx, (const uint8_t *)&(Wait){0}, sizeof(Wait));
    size_t size;
    if (!JS_IsException(buffer))
        wait_begin(loop_of(ctx), (Wait *)JS_GetArrayBuffer(ctx, &size, buffer), WAIT_FETCH, "fetch",
                   url);
    JS_FreeCString(ctx, url);
    return buffer;
}

static JSValue end(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    Wait *wait = (Wait *)JS_GetArrayBuffer(ctx, &size, argv[0]);
    if (!wait) return JS_EXCEPTION;
    wait_end(loop_of(ctx), wait);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("beginWait", 1, begin),
    JS_CFUNC_DEF("endWait", 1, end),
};

JSValue fetch_wait_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
