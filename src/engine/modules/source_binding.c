#include <string.h>

#include "engine/bind/objects.h"
#include "engine/modules/source.h"

bool source_from_arguments(JSContext *ctx, SourceText *source, JSValueConst *argv) {
    source->name = JS_ToCString(ctx, argv[0]);
    source->text = source->name ? JS_ToCStringLen(ctx, &source->size, argv[1]) : NULL;
    return source->text && JS_ToInt32(ctx, &source->line_offset, argv[2]) == 0;
}

void source_free_arguments(JSContext *ctx, SourceText *source) {
    JS_FreeCString(ctx, source->text);
    JS_FreeCString(ctx, source->name);
}

static JSValue source_at(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int line;
    if (JS_ToInt32(ctx, &line, argv[1]) < 0) return JS_EXCEPTION;
    const char *name = JS_ToCString(ctx, argv[0]);
    if (!name) return JS_EXCEPTION;
    const SourceText *source = source_find(ctx, name, strlen(name), line);
    JS_FreeCString(ctx, name);
    if (!source) return JS_UNDEFINED;

    JSValue found = JS_NewObject(ctx);
    if (object_set(ctx, found, "text", JS_NewStringLen(ctx, source->text, source->size)) &&
        object_set(ctx, found, "lineOffset", JS_NewInt32(ctx, source->line_offset)) &&
        object_set(ctx, found, "columnOffset", JS_NewInt32(ctx, source->column_offset)))
        return found;
    JS_FreeValue(ctx, found);
    return JS_EXCEPTION;
}

static JSValue evaluate(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int kind) {
    SourceText source = {.kind = (SourceKind)kind};
    JSValue script =
        source_from_arguments(ctx, &source, argv) ? source_compile(ctx, &source) : JS_EXCEPTION;
    source_free_arguments(ctx, &source);
    return JS_IsException(script) ? script : JS_EvalFunction(ctx, script);
}

static const JSCFunctionListEntry source_functions[] = {
    JS_CFUNC_MAGIC_DEF("compileCommonJs", 3, evaluate, SOURCE_COMMONJS),
    JS_CFUNC_MAGIC_DEF("runScript", 3, evaluate, SOURCE_SCRIPT),
    JS_CFUNC_DEF("sourceAt", 2, source_at),
};

JSValue source_binding(JSContext *ctx) {
    return object_with(ctx, source_functions, countof(source_functions));
}
