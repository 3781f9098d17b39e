#include "engine/modules/source.h"

#include <string.h>

#include "engine/bind/objects.h"
#include "engine/core/engine_hooks.h"
#include "engine/core/stack.h"
#include "engine/repairs/repairs.h"

enum {
    EMPTY_LINES_MAX = 2000
};

static const Wrapper commonjs = {
    .head = "(function (exports, require, module, __filename, __dirname) {", .tail = "\n})"};

/* The engine counts lines from the top of what it is given, so a script within a page goes below
 * empty ones. Far down a page that would cost too much, so its name tells their number. */
static void place_in_file(const SourceText *source, Bytes *name, Bytes *code) {
    bytes_append_text(name, source->name);
    if (source->line_offset > EMPTY_LINES_MAX)
        bytes_printf(name, LINES_ABOVE_MARK ":%d", source->line_offset);
    else
        for (int line = 0; line < source->line_offset; line++)
            bytes_append_text(code, "\n");
}

static JSValue body_compile(JSContext *ctx, const SourceText *source, const Bytes *body,
                            bool is_wrapped) {
    const Wrapper *wrapper = source->wrapper ? source->wrapper : &commonjs;
    int indent = source->kind == SOURCE_COMMONJS ? (int)strlen(wrapper->head) : 0;
    if (!source_keep_code(ctx, source, body, indent)) return JS_EXCEPTION;
    Bytes code = {0}, name = {0};
    place_in_file(source, &name, &code);
    bytes_printf(&code, "%*s", indent, is_wrapped ? wrapper->head : "");
    bytes_append(&code, bytes_text(body), body->size);
    if (is_wrapped) bytes_append_text(&code, wrapper->tail);

    int type = source->kind == SOURCE_MODULE ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    JSValue compiled = body->failed || code.failed || name.failed
                           ? JS_ThrowOutOfMemory(ctx)
                           : JS_Eval(ctx, bytes_text(&code), code.size, bytes_text(&name),
                                     type | JS_EVAL_FLAG_COMPILE_ONLY | JS_EVAL_FLAG_UNRESOLVED);
    bytes_free(&name);
    bytes_free(&code);
    return compiled;
}

static bool error_says(JSContext *ctx, JSValueConst error, const char *text) {
    const char *message = object_get_text(ctx, error, "message");
    bool says = message && strcmp(message, text) == 0;
    JS_FreeCString(ctx, message);
    return says;
}

/* A brace too few or too many would be blamed on the CommonJS wrapper. */
static void error_without_wrapper(JSContext *ctx, const SourceText *source, const Bytes *body,
                                  JSValue *error) {
    JSValue script = body_compile(ctx, source, body, false);
    JSValue other = JS_IsException(script) ? JS_GetException(ctx) : JS_UNDEFINED;
    if (JS_IsObject(other) && !error_says(ctx, other, "return not in a function"))
        value_replace(ctx, error, JS_DupValue(ctx, other));
    JS_FreeValue(ctx, other);
    JS_FreeValue(ctx, script);
}

static JSValue failure_explain(JSContext *ctx, const SourceText *source, const Bytes *body) {
    JSValue error = JS_GetException(ctx);
    if (source->kind == SOURCE_COMMONJS) error_without_wrapper(ctx, source, body, &error);
    if (error_says(ctx, error, "unexpected token in expression: ''"))
        object_define_hidden(ctx, error, "message", JS_NewString(ctx, "Unexpected end of input"));
    error_complete_stack(ctx, error);
    return JS_Throw(ctx, error);
}

JSValue source_compile_as(JSContext *ctx, const SourceText *source, const Bytes *instrumented) {
    JSValue compiled = JS_EXCEPTION;
    Bytes body = {0};
    if (instrumented)
        bytes_append(&body, bytes_text(instrumented), instrumented->size);
    else
        bytes_append(&body, source->text, source->size);
    if ((!instrumented || to_string_repair(ctx)) && repairs_apply(ctx, source, &body)) {
        bool is_wrapped = source->kind == SOURCE_COMMONJS;
        compiled = body_compile(ctx, source, &body, is_wrapped);
        if (JS_IsException(compiled)) compiled = failure_explain(ctx, source, &body);
    }
    bytes_free(&body);
    return compiled;
}

JSValue source_compile(JSContext *ctx, const SourceText *source) {
    Engine *engine = engine_of(ctx);
    EngineHooks *hooks =
        ctx == engine->ctx ? engine->hooks : NULL; /* its hooks are globals there */
    source = source_keep(ctx, source);
    if (!source) return JS_EXCEPTION;
    JSValue compiled = hooks ? hooks->compile(hooks, source) : source_compile_as(ctx, source, NULL);
    if (engine->stopped) value_replace(ctx, &compiled, engine_stop(engine));
    return compiled;
}
