#include "browser/dom/text.h"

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
