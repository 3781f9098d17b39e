#include "api/functions.h"
#include "engine/bind/objects.h"
#include "engine/modules/source.h"

static JSValue ask_loader(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue answer = function_call(ctx, &runtime_of(ctx)->loader, 1, argv);
    if (JS_IsException(answer) || JS_IsUndefined(answer)) return answer;
    const char *name = JS_ToCString(ctx, argv[0]);
    Bytes text = {0};
    JSValue string = JS_EXCEPTION;
    if (name && JS_GetTypedArrayType(answer) < 0)
        JS_ThrowTypeError(ctx, "The loader's answer for '%s' is neither text nor bytes", name);
    else if (name && bytes_append_data(ctx, &text, answer) && source_decode(ctx, name, &text))
        string = string_from_bytes(ctx, &text);
    bytes_free(&text);
    JS_FreeCString(ctx, name);
    JS_FreeValue(ctx, answer);
    return string;
}

static const JSCFunctionListEntry supplied_functions[] = {
    JS_CFUNC_DEF("askLoader", 1, ask_loader),
};

JSValue supplied_binding(JSContext *ctx) {
    return object_with(ctx, supplied_functions, countof(supplied_functions));
}
