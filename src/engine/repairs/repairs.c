/* Tells from a source's text, without parsing it, which repairs it may need. */
#include "engine/repairs/repairs.h"

#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/modules/modules.h"

enum {
    HANDWRITTEN_SIZE_MAX = 100 * 1000
};

/* In a phrase, a space stands for any amount of white space, or none. */
static bool starts_with_phrase(const char *text, const char *phrase) {
    for (; *phrase; phrase++) {
        if (*phrase == ' ')
            text += strspn(text, " \t\r\n");
        else if (*text++ != *phrase)
            return false;
    }
    return true;
}

static bool mentions(const SourceText *source, const char *phrase) {
    size_t word_size = strcspn(phrase, " ");
    const char *end = source->text + source->size;
    for (const char *at = source->text; (at = memmem(at, (size_t)(end - at), phrase, word_size));)
        if (starts_with_phrase(at++, phrase)) return true;
    return false;
}

static bool throws_a_literal(const SourceText *source) {
    for (const char *at = source->text; (at = strstr(at, "throw "));) {
        at += strlen("throw ");
        if (*at && strchr("'\"`{0123456789", *at)) return true;
    }
    return false;
}

/* Loading the module makes the repair. */
static const struct {
    const char *phrase, *id;
} loaded_repairs[] = {
    {"async *", "engine/repairs/async_generators"},
    {"async function *", "engine/repairs/async_generators"},
    {"Promise. any", "engine/repairs/promise_any"},
    {"RegExp. $", "engine/repairs/regexp_statics"},
    {"RegExp. input", "engine/repairs/regexp_statics"},
    {"RegExp. last", "engine/repairs/regexp_statics"},
    {"RegExp. leftContext", "engine/repairs/regexp_statics"},
    {"RegExp. rightContext", "engine/repairs/regexp_statics"},
    {"RegExp[", "engine/repairs/regexp_statics"},
};

static bool rewrite_with(JSContext *ctx, const char *id, SourceKind kind, Bytes *body) {
    static const char *const kind_names[] = {
        [SOURCE_SCRIPT] = "script", [SOURCE_MODULE] = "module", [SOURCE_COMMONJS] = "commonjs"};
    if (!to_string_repair(ctx)) return false;
    JSValue arguments[] = {string_from_bytes(ctx, body), JS_NewString(ctx, kind_names[kind])};
    JSValue rewritten = JS_EXCEPTION;
    if (!JS_IsException(arguments[0]) && !JS_IsException(arguments[1]))
        rewritten = builtin_call(ctx, id, "rewrite", countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    bytes_truncate(body, 0);
    return bytes_append_value(ctx, body, rewritten);
}

bool repairs_apply(JSContext *ctx, const SourceText *source, Bytes *body) {
    for (size_t i = 0; i < countof(loaded_repairs); i++) {
        if (!mentions(source, loaded_repairs[i].phrase)) continue;
        JSValue exports = builtin_require(ctx, loaded_repairs[i].id);
        if (JS_IsException(exports)) return false;
        JS_FreeValue(ctx, exports);
    }
    if (mentions(source, "for await (") &&
        !rewrite_with(ctx, "engine/repairs/for_await_rewrite", source->kind, body))
        return false;
    if (mentions(source, "new Intl.Segmenter") &&
        !rewrite_with(ctx, "engine/repairs/segmenter_rewrite", source->kind, body))
        return false;
    /* Packages and bundles mention the rest too often to be parsed for it. */
    if (source->size > HANDWRITTEN_SIZE_MAX || strstr(source->name, "/node_modules/")) return true;
    if (mentions(source, "import (") && modules_import_at_once(ctx) &&
        !rewrite_with(ctx, "engine/repairs/import_rewrite", source->kind, body))
        return false;
    if (throws_a_literal(source) &&
        !rewrite_with(ctx, "engine/repairs/thrown_values_rewrite", source->kind, body))
        return false;
    return !mentions(source, ".stack") ||
           rewrite_with(ctx, "engine/repairs/stack_reads_rewrite", source->kind, body);
}

bool repairs_apply_after_failure(JSContext *ctx, const SourceText *source, Bytes *body) {
    JSValue error = JS_GetException(ctx);
    const char *name = object_get_text(ctx, error, "name");
    bool is_engines_fault = name && strcmp(name, "SyntaxError") != 0;
    JS_FreeCString(ctx, name);
    if (!is_engines_fault || !mentions(source, "yield")) {
        JS_Throw(ctx, error);
        return false;
    }
    JS_FreeValue(ctx, error);
    return rewrite_with(ctx, "engine/repairs/yield_in_loop_rewrite", source->kind, body);
}
