/* Which characters a header may hold, and how the repeated headers of a message are merged. */
#include <string.h>

#include "engine/bind/objects.h"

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

/* Of these, only the first counts. */
static const char *const single_names[] = {
    "age",
    "authorization",
    "content-length",
    "content-type",
    "etag",
    "expires",
    "from",
    "host",
    "if-modified-since",
    "if-unmodified-since",
    "last-modified",
    "location",
    "max-forwards",
    "proxy-authorization",
    "referer",
    "retry-after",
    "server",
    "user-agent",
};

static bool is_single(const char *name) {
    for (size_t i = 0; i < countof(single_names); i++)
        if (strcmp(name, single_names[i]) == 0) return true;
    return false;
}

/* What a header is once `value` is added to `before`, which is undefined for the first. */
static JSValue merged_value(JSContext *ctx, const char *name, JSValueConst before,
                            JSValueConst value, bool joins_all) {
    if (strcmp(name, "set-cookie") == 0) {
        JSValue list = JS_IsUndefined(before) ? JS_NewArray(ctx) : JS_DupValue(ctx, before);
        if (!JS_IsException(list) && !array_append(ctx, list, JS_DupValue(ctx, value)))
            value_replace(ctx, &list, JS_EXCEPTION);
        return list;
    }
    if (!JS_IsString(before)) return JS_DupValue(ctx, value);
    if (!joins_all && is_single(name)) return JS_DupValue(ctx, before);
    JSValueConst pieces[] = {JS_NewString(ctx, strcmp(name, "cookie") == 0 ? "; " : ", "), value};
    if (JS_IsException(pieces[0])) return JS_EXCEPTION;
    JSValue joined = object_invoke(ctx, before, "concat", countof(pieces), pieces);
    JS_FreeValue(ctx, pieces[0]);
    return joined;
}

static bool merge_header(JSContext *ctx, JSValueConst merged, const Bytes *name, JSValueConst value,
                         bool joins_all) {
    JSAtom key = JS_NewAtomLen(ctx, bytes_text(name), name->size);
    if (key == JS_ATOM_NULL) return false;
    JSValue header = JS_GetProperty(ctx, merged, key);
    if (!JS_IsException(header))
        value_replace(ctx, &header, merged_value(ctx, bytes_text(name), header, value, joins_all));
    bool ok = !JS_IsException(header) && JS_SetProperty(ctx, merged, key, header) >= 0;
    JS_FreeAtom(ctx, key);
    return ok;
}

static bool read_lower_case(JSContext *ctx, Bytes *text, JSValue value) {
    bytes_truncate(text, 0);
    if (!bytes_append_value(ctx, text, value)) return false;
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] >= 'A' && text->data[i] <= 'Z') text->data[i] += 'a' - 'A';
    return true;
}

static JSValue merge_headers(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int64_t count;
    if (JS_GetLength(ctx, argv[0], &count)) return JS_EXCEPTION;
    JSValue merged = JS_NewObject(ctx);
    Bytes name = {0};
    for (int64_t i = 0; i < count && !JS_IsException(merged); i += 2) {
        JSValue value = JS_GetPropertyInt64(ctx, argv[0], i + 1);
        if (JS_IsException(value) ||
            !read_lower_case(ctx, &name, JS_GetPropertyInt64(ctx, argv[0], i)) ||
            !merge_header(ctx, merged, &name, value, JS_ToBool(ctx, argv[1])))
            value_replace(ctx, &merged, JS_EXCEPTION);
        JS_FreeValue(ctx, value);
    }
    bytes_free(&name);
    return merged;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("fitsName", 1, fits_name),
    JS_CFUNC_DEF("fitsValue", 1, fits_value),
    JS_CFUNC_DEF("mergeHeaders", 2, merge_headers),
};

JSValue headers_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
