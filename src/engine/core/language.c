#include "engine/core/language.h"

#include "engine/bind/builtins.h"
#include "engine/repairs/repairs.h"

static const LazyProperty rewrite_support[] = {
    {"__gyre_segmenter", "engine/repairs/segmenter_rewrite", NULL, false},
    {"__gyre_noteThrow", "engine/repairs/thrown_values", "noteThrow", false},
    {"__gyre_completeStack", "engine/repairs/repairs_binding", "completeStack", false},
};

bool language_install(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    bool installed = error_constructors_repair(ctx, global) && stack_overflow_repair(ctx, global) &&
                     lazy_properties_define(ctx, global, rewrite_support, countof(rewrite_support));
    JS_FreeValue(ctx, global);
    return installed;
}
