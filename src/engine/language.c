#include "engine/language.h"

static bool define_symbol(JSContext *ctx, JSValueConst symbol, const char *name,
                          const char *description) {
    JSValue text = JS_NewString(ctx, description);
    JSValue value = JS_Call(ctx, symbol, JS_UNDEFINED, 1, &text);
    JS_FreeValue(ctx, text);
    return !JS_IsException(value) && JS_DefinePropertyValueStr(ctx, symbol, name, value, 0) >= 0;
}

bool language_install(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    JSValue symbol = JS_GetPropertyStr(ctx, global, "Symbol");
    bool installed = define_symbol(ctx, symbol, "dispose", "Symbol.dispose") &&
                     define_symbol(ctx, symbol, "asyncDispose", "Symbol.asyncDispose");
    JS_FreeValue(ctx, symbol);
    JS_FreeValue(ctx, global);
    return installed;
}
