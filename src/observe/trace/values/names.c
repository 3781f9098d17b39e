#include "observe/trace/values/names.h"

#include <string.h>

#include "engine/bind/values.h"

static const char anonymous[] = "(anonymous)";

/* The word that ends at `end`: "on" of "server.on". */
static const char *last_word(const char *text, const char *end) {
    while (end > text && end[-1] != '.' && end[-1] != ' ')
        end--;
    return end;
}

bool name_is_listening(const char *call) {
    static const char *const words[] = {"addEventListener", "addListener", "on", "once"};
    const char *end = call + strcspn(call, "("), *word = last_word(call, end);
    size_t size = (size_t)(end - word);
    for (size_t i = 0; i < countof(words); i++)
        if (strlen(words[i]) == size && memcmp(word, words[i], size) == 0) return true;
    return false;
}

/* `text` is as the engine spells it: "new Promise()", "server.on(request)". */
static void name_callback(const char *text, Bytes *name) {
    const char *open = strchr(text, '('), *word = last_word(text, open);
    int literal_size = (int)strlen(open) - 2;
    if (strcmp(text, "new Promise()") == 0)
        bytes_append_text(name, "(Promise executor)");
    else if (literal_size && name_is_listening(text))
        bytes_printf(name, "(%.*s listener)", literal_size, open + 1);
    else if (word < open)
        bytes_printf(name, "(%.*s callback)", (int)(open - word), word);
}

void name_function(const Peeker *peeker, const JSWatchStep *step, Bytes *name) {
    JSContext *ctx = peeker->ctx;
    if (step->is_class) bytes_append_text(name, "new ");
    size_t start = name->size;
    peek_name(peeker, step->function, name);
    if (name->size == start && step->name != JS_ATOM_NULL) {
        const char *use = JS_AtomToCString(ctx, step->name);
        if (!use)
            discard_exception(ctx);
        else if (strchr(use, '(') && use[strlen(use) - 1] == ')')
            name_callback(use, name);
        else
            bytes_append_text(name, use);
        JS_FreeCString(ctx, use);
    }
    if (name->size == start) bytes_append_text(name, anonymous);
}

void name_untraced_function(const Peeker *peeker, JSValueConst function, Bytes *name) {
    JSContext *ctx = peeker->ctx;
    Bytes own = {0};
    peek_name(peeker, function, &own);
    JSValue global = JS_GetGlobalObject(ctx);
    JSValue console = peek_own(peeker, global, "console");
    JSValue method = peek_own(peeker, console, bytes_text(&own));
    if (JS_IsSameValue(ctx, method, function)) bytes_append_text(name, "console.");
    bytes_append_text(name, own.size ? bytes_text(&own) : anonymous);
    JS_FreeValue(ctx, method);
    JS_FreeValue(ctx, console);
    JS_FreeValue(ctx, global);
    bytes_free(&own);
}

void name_call(JSContext *ctx, const JSWatchStep *step, Bytes *name) {
    const char *callee = JS_AtomToCString(ctx, step->name);
    if (callee)
        bytes_append_text(name, callee);
    else
        discard_exception(ctx);
    JS_FreeCString(ctx, callee);
    if (!name->size || strcmp(bytes_text(name), "new ") == 0) bytes_append_text(name, anonymous);
}

void name_thrown_value(const Peeker *peeker, JSValueConst value, Bytes *name) {
    if (!JS_IsObject(value)) {
        peek_primitive(peeker, value, name);
        return;
    }
    peek_class(peeker, value, name);
    JSValue message = peek_own(peeker, value, "message");
    if (JS_IsString(message)) bytes_append_text(name, ": ");
    peek_text(peeker, message, name);
}
