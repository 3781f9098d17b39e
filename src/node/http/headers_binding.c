/* Which characters a header may hold. Every header that is set is checked. */
#include <string.h>

#include "engine/bind/values.h"

static bool is_token_byte(uint8_t byte) {
    uint8_t letter = byte | 0x20;
    return (letter >= 'a' && letter <= 'z') || (byte >= '0' && byte <= '9') ||
           (byte && strchr("-^_`!#$%&'*+.|~", byte));
}

/* Latin-1 without control characters, but for the tab. In UTF-8, what is past it begins at 0xc4. */
static bool is_content_byte(uint8_t byte) {
    return byte == '\t' || (byte >= ' ' && byte != 0x7f && byte < 0xc4);
}

static JSValue has_only(JSContext *ctx, JSValueConst value, bool (*is_allowed)(uint8_t)) {
    size_t size, count = 0;
    const char *text = JS_ToCStringLen(ctx, &size, value);
    if (!text) return JS_EXCEPTION;
    while (count < size && is_allowed((uint8_t)text[count]))
        count++;
    JS_FreeCString(ctx, text);
    return JS_NewBool(ctx, count == size);
}

static JSValue fits_name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return has_only(ctx, argv[0], is_token_byte);
}

static JSValue fits_value(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return has_only(ctx, argv[0], is_content_byte);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("fitsName", 1, fits_name),
    JS_CFUNC_DEF("fitsValue", 1, fits_value),
};

JSValue headers_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
