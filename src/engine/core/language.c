#include "engine/core/language.h"

#include "engine/bind/builtins.h"
#include "engine/repairs/repairs.h"

static const LazyProperty array_statics[] = {
    {"fromAsync", "engine/repairs/array_from_async", "fromAsync", false},
};

static const LazyProperty bigint_statics[] = {
    {"asUintN", "engine/repairs/as_uint_n", "asUintN", false},
};

static const LazyProperty rewrite_support[] = {
    {"__gyre_segmenter", "engine/repairs/segmenter_rewrite", NULL, false},
    {"__gyre_import", "engine/modules/modules_binding", "importAtOnce", false},
    {"__gyre_noteThrow", "engine/repairs/thrown_values", "noteThrow", false},
    {"__gyre_ForAwait", "engine/repairs/for_await", "ForAwait", false},
    {"__gyre_completeStack", "engine/repairs/repairs_binding", "completeStack", false},
};

static bool statics_define(JSContext *ctx, JSValueConst global, const char *name,
                           const LazyProperty *statics, size_t count) {
    JSValue constructor = JS_GetPropertyStr(ctx, global, name);
    bool defined = lazy_properties_define(ctx, constructor, statics, count);
    JS_FreeValue(ctx, constructor);
    return defined;
}

bool language_install(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    bool installed =
        error_constructors_repair(ctx, global) && stack_overflow_repair(ctx, global) &&
        json_depth_repair(ctx, global) && dispose_symbols_repair(ctx, global) &&
        statics_define(ctx, global, "Array", array_statics, countof(array_statics)) &&
        statics_define(ctx, global, "BigInt", bigint_statics, countof(bigint_statics)) &&
        lazy_properties_define(ctx, global, rewrite_support, countof(rewrite_support));
    JS_FreeValue(ctx, global);
    return installed;
}
