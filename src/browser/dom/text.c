#include "browser/dom/text.h"

#include <libregexp.h>
#include <string.h>

#include "engine/bind/objects.h"

void bytes_append_string(JSContext *ctx, Bytes *bytes, JSValueConst string) {
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, string);
    if (text) {
        bytes_append(bytes, text, size);
    } else {
        discard_exception(ctx);
        bytes->failed = true;
    }
    JS_FreeCString(ctx, text);
}

void bytes_append_atom(JSContext *ctx, Bytes *bytes, JSAtom atom) {
    JSValue string = JS_AtomToString(ctx, atom);
    bytes_append_string(ctx, bytes, string);
    JS_FreeValue(ctx, string);
}

JSValue bytes_to_string(JSContext *ctx, Bytes *bytes) {
    JSValue string = string_from_bytes(ctx, bytes);
    bytes_free(bytes);
    return string;
}

static void change_case(Bytes *bytes, char from, char to) {
    for (size_t i = 0; i < bytes->size; i++) {
        int letter = bytes->data[i] - from;
        if (letter >= 0 && letter <= 'z' - 'a') bytes->data[i] = (char)(to + letter);
    }
}

void bytes_to_lower_case(Bytes *bytes) {
    change_case(bytes, 'A', 'a');
}

void bytes_to_upper_case(Bytes *bytes) {
    change_case(bytes, 'a', 'A');
}

bool words_include(const char *words, const char *word) {
    size_t size = strlen(word);
    while (*(words += strspn(words, HTML_SPACES))) {
        size_t found = strcspn(words, HTML_SPACES);
        if (found == size && memcmp(words, word, size) == 0) return true;
        words += found;
    }
    return false;
}

bool string_matches(JSContext *ctx, JSValueConst string, const char *pattern) {
    enum {
        UTF_16 = 1
    };
    char problem[64];
    int code_size;
    size_t length;
    Bytes whole = {0};
    bytes_printf(&whole, "^(?:%s)$", pattern);
    uint8_t *code = lre_compile(&code_size, problem, sizeof problem, bytes_text(&whole), whole.size,
                                LRE_FLAG_UNICODE_SETS, ctx);
    bytes_free(&whole);
    if (!code) return true;
    uint8_t **captures = js_malloc(ctx, sizeof *captures * (size_t)lre_get_alloc_count(code));
    const uint16_t *units = captures ? JS_ToCStringLenUTF16(ctx, &length, string) : NULL;
    if (!units) engine_halt_for_memory(engine_of(ctx));
    bool matches =
        units && lre_exec(captures, code, (const uint8_t *)units, 0, (int)length, UTF_16, ctx) == 1;
    JS_FreeCStringUTF16(ctx, units);
    js_free(ctx, captures);
    js_free(ctx, code);
    return matches;
}
