#include "engine/source.h"

#include "engine/probe.h"

JSValue source_compile(JSContext *ctx, const SourceText *source) {
    Bytes code = {0};
    for (int line = 0; line < source->line_offset; line++)
        bytes_append_text(&code, "\n");
    if (source->kind == SOURCE_COMMONJS)
        bytes_append_text(&code, "(function (exports, require, module, __filename, __dirname) {");
    Probe *probe = engine_of(ctx)->probe;
    if (!probe || !probe->instrument(probe, source, &code))
        bytes_append(&code, source->text, source->size);
    if (source->kind == SOURCE_COMMONJS) bytes_append_text(&code, "\n})");

    int type = source->kind == SOURCE_MODULE ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    JSValue compiled = code.failed ? JS_ThrowOutOfMemory(ctx)
                                   : JS_Eval(ctx, bytes_text(&code), code.size, source->name,
                                             type | JS_EVAL_FLAG_COMPILE_ONLY);
    bytes_free(&code);
    return compiled;
}
