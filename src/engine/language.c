#include "engine/language.h"

#include "engine/builtins.h"
#include "engine/repairs/repairs.h"

static const LazyProperty array_statics[] = {
    {"fromAsync", "engine/repairs/array_from_async", "fromAsync", false},
};

static const LazyProperty rewrite_support[] = {
    {"__gyre_segmenter", "engine/repairs/segmenter_rewrite", NULL, false},
    {"__gyre_noteThrow", "engine/repairs/thrown_values", "noteThrow", false},
    {"__gyre_ForAwait", "engine/repairs/for_await", "ForAwait", false},
    {"__gyre_completeStack", "engine/repairs/repairs_binding", "completeStack", false},
};

static bool array_repair(JSContext *ctx, JSValueConst global) {
    JSValue array = JS_GetPropertyStr(ctx, global, "Array");
    bool repaired = lazy_properties_define(ctx, array, array_statics, countof(array_statics));
    JS_FreeValue(ctx, array);
    return repaired;
}

bool language_install(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    bool installed = error_constructors_repair(ctx, global) && stack_overflow_repair(ctx, global) &&
                     json_depth_repair(ctx, global) && dispose_symbols_repair(ctx, global) &&
                     array_repair(ctx, global) &&
                     lazy_properties_define(ctx, global, rewrite_support, countof(rewrite_support));
    JS_FreeValue(ctx, global);
    return installed;
}
