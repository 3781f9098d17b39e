/* Tells from a source's text, without parsing it, which repairs it may need. */
#include "engine/repairs/repairs.h"

#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"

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
    if (mentions(source, "new Intl.Segmenter") &&
        !rewrite_with(ctx, "engine/repairs/segmenter_rewrite", source->kind, body))
        return false;
    /* Packages and bundles mention the rest too often to be parsed for it. */
    if (source->size > HANDWRITTEN_SIZE_MAX || strstr(source->name, "/node_modules/")) return true;
    if (throws_a_literal(source) &&
        !rewrite_with(ctx, "engine/repairs/thrown_values_rewrite", source->kind, body))
        return false;
    return !mentions(source, ".stack") ||
           rewrite_with(ctx, "engine/repairs/stack_reads_rewrite", source->kind, body);
}
