/* Symbol.dispose and Symbol.asyncDispose. */
#include "engine/repairs/repairs.h"

static bool symbol_define(JSContext *ctx, JSValueConst constructor, const char *name,
                          const char *description) {
    JSValue text = JS_NewString(ctx, description);
    if (JS_IsException(text)) return false;
    JSValue symbol = JS_Call(ctx, constructor, JS_UNDEFINED, 1, &text);
    JS_FreeValue(ctx, text);
    return !JS_IsException(symbol) &&
           JS_DefinePropertyValueStr(ctx, constructor, name, symbol, 0) >= 0;
}

bool dispose_symbols_repair(JSContext *ctx, JSValueConst global) {
    JSValue constructor = JS_GetPropertyStr(ctx, global, "Symbol");
    bool repaired = symbol_define(ctx, constructor, "dispose", "Symbol.dispose") &&
                    symbol_define(ctx, constructor, "asyncDispose", "Symbol.asyncDispose");
    JS_FreeValue(ctx, constructor);
    return repaired;
}
