/* Tells from a source's text, without parsing it, which repairs it may need. */
#include "engine/repairs/repairs.h"

#include <string.h>

#include "engine/builtins.h"
#include "engine/objects.h"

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

/* Loading the module makes the repair. */
static const struct {
    const char *phrase, *id;
} loaded_repairs[] = {
    {"async *", "engine/repairs/async_generators"},
    {"async function *", "engine/repairs/async_generators"},
    {"RegExp. $", "engine/repairs/regexp_statics"},
    {"RegExp. input", "engine/repairs/regexp_statics"},
    {"RegExp. last", "engine/repairs/regexp_statics"},
    {"RegExp. leftContext", "engine/repairs/regexp_statics"},
    {"RegExp. rightContext", "engine/repairs/regexp_statics"},
    {"RegExp[", "engine/repairs/regexp_statics"},
};

static bool for_await_rewrite(JSContext *ctx, SourceKind kind, Bytes *body) {
    static const char *const kind_names[] = {
        [SOURCE_SCRIPT] = "script", [SOURCE_MODULE] = "module", [SOURCE_COMMONJS] = "commonjs"};
    JSValue arguments[] = {JS_NewStringLen(ctx, bytes_text(body), body->size),
                           JS_NewString(ctx, kind_names[kind])};
    JSValue rewritten = JS_EXCEPTION;
    if (!JS_IsException(arguments[0]) && !JS_IsException(arguments[1]))
        rewritten = builtin_call(ctx, "engine/repairs/for_await_rewrite", "rewriteForAwait",
                                 countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    bytes_truncate(body, 0);
    return bytes_append_value(ctx, body, rewritten);
}

bool repairs_apply(JSContext *ctx, const SourceText *source, Bytes *body) {
    JSContext *home = engine_of(ctx)->ctx;
    for (size_t i = 0; i < countof(loaded_repairs); i++) {
        if (!mentions(source, loaded_repairs[i].phrase)) continue;
        JSValue exports = builtin_require(home, loaded_repairs[i].id);
        if (JS_IsException(exports)) return false;
        JS_FreeValue(ctx, exports);
    }
    if (!mentions(source, "for await (") || body->failed) return true;
    return to_string_repair(ctx) && for_await_rewrite(home, source->kind, body);
}
