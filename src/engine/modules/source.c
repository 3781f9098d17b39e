#include "engine/modules/source.h"

#include <string.h>

#include "engine/bind/objects.h"
#include "engine/core/engine_hooks.h"

static const Wrapper commonjs = {
    .head = "function (exports, require, module, __filename, __dirname) {"};

static JSValue compile_text(JSContext *ctx, const SourceText *source) {
    int type = source->kind == SOURCE_MODULE ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    JSEvalOptions options = {.version = JS_EVAL_OPTIONS_VERSION,
                             .eval_flags =
                                 type | JS_EVAL_FLAG_COMPILE_ONLY | JS_EVAL_FLAG_UNRESOLVED,
                             .filename = source->name,
                             .line_offset = source->line_offset,
                             .col_offset = source->column_offset};
    if (source->kind != SOURCE_COMMONJS) return JS_Eval2(ctx, source->text, source->size, &options);

    /* The comma makes the function an expression, and so the value of the script. */
    const char *head = (source->wrapper ? source->wrapper : &commonjs)->head;
    Bytes code = {0};
    bytes_printf(&code, "0, %s\n", head);
    options.head_len = (int)code.size;
    bytes_append(&code, source->text, source->size);
    JSValue compiled =
        code.failed ? JS_ThrowOutOfMemory(ctx) : JS_Eval2(ctx, code.data, code.size, &options);
    bytes_free(&code);
    return compiled;
}

JSValue source_compile(JSContext *ctx, const SourceText *source) {
    Engine *engine = engine_of(ctx);
    EngineHooks *hooks = engine->hooks;
    source = source_keep(ctx, source);
    if (!source) return JS_EXCEPTION;
    if (hooks) hooks->before_compile(hooks, source);
    JSValue compiled = compile_text(ctx, source);
    if (hooks) hooks->after_compile(hooks, source, !JS_IsException(compiled));
    if (engine->stopped) value_replace(ctx, &compiled, engine_stop(engine));
    return compiled;
}

JSValue source_compile_arguments(JSContext *ctx, SourceText source, JSValueConst *argv) {
    bool is_read = source_from_arguments(ctx, &source, argv) &&
                   JS_ToInt32(ctx, &source.column_offset, argv[3]) == 0;
    JSValue compiled = is_read ? source_compile(ctx, &source) : JS_EXCEPTION;
    source_free_arguments(ctx, &source);
    JS_SetScriptOwner(ctx, compiled, argv[4]);
    return compiled;
}
