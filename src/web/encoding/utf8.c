#include "web/encoding/utf8.h"

#include <string.h>

/* The engine encodes a lone surrogate like any other character: ED A0 80 to ED BF BF. */
static const char *find_surrogate(const char *from, const char *end) {
    while ((from = memchr(from, 0xED, (size_t)(end - from))) && (uint8_t)from[1] < 0xA0)
        from++;
    return from;
}

bool utf8_from_string(JSContext *ctx, Utf8 *text, JSValueConst string) {
    static const char replacement[] = {'\xEF', '\xBF', '\xBD'};
    size_t size;
    const char *lent = JS_ToCStringLen(ctx, &size, string);
    if (!lent) return false;
    *text = (Utf8){lent, size, false};
    const char *surrogate = find_surrogate(lent, lent + size);
    if (!surrogate) return true;

    char *copy = js_malloc(ctx, size);
    if (copy) {
        memcpy(copy, lent, size);
        for (; surrogate; surrogate = find_surrogate(surrogate + 1, lent + size))
            memcpy(copy + (surrogate - lent), replacement, sizeof replacement);
    }
    JS_FreeCString(ctx, lent);
    *text = (Utf8){copy, size, true};
    return copy != NULL;
}

void utf8_free(JSContext *ctx, Utf8 *text) {
    if (text->is_copy)
        js_free(ctx, (void *)text->bytes);
    else
        JS_FreeCString(ctx, text->bytes);
}
