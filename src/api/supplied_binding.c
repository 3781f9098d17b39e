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

static JSValue parse_json(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SourceText source = {0};
    JSValue parsed = source_from_arguments(ctx, &source, argv)
                         ? JS_ParseJSON(ctx, source.text, source.size, source.name)
                         : JS_EXCEPTION;
    source_free_arguments(ctx, &source);
    return parsed;
}

static const JSCFunctionListEntry supplied_functions[] = {
    JS_CFUNC_DEF("parseJson", 3, parse_json),
    JS_CFUNC_DEF("askLoader", 1, ask_loader),
};

JSValue supplied_binding(JSContext *ctx) {
    return object_with(ctx, supplied_functions, countof(supplied_functions));
}
