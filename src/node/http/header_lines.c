#include "node/http/header_lines.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *const known_header_names[HEADER_OTHER] = {
    [HEADER_CONNECTION] = "connection",
    [HEADER_CONTENT_LENGTH] = "content-length",
    [HEADER_DATE] = "date",
    [HEADER_EXPECT] = "expect",
    [HEADER_KEEP_ALIVE] = "keep-alive",
    [HEADER_TRAILER] = "trailer",
    [HEADER_TRANSFER_ENCODING] = "transfer-encoding",
};

static KnownHeader header_named(const char *name) {
    KnownHeader header = 0;
    while (header < HEADER_OTHER && strcasecmp(name, known_header_names[header]) != 0)
        header++;
    return header;
}

static bool is_word_byte(char byte) {
    return isalnum((uint8_t)byte) || byte == '_';
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strcasestr(at, word)); at++)
        if ((at == text || !is_word_byte(at[-1])) && !is_word_byte(at[strlen(word)])) return true;
    return false;
}

int name_is_in_set(JSContext *ctx, JSValueConst set, const char *name) {
    if (!JS_IsObject(set)) return 0;
    JSValue result = JS_NewString(ctx, name);
    if (!JS_IsException(result))
        value_replace(ctx, &result, object_invoke(ctx, result, "toLowerCase", 0, NULL));
    if (!JS_IsException(result))
        value_replace(ctx, &result, object_invoke(ctx, set, "has", 1, &result));
    int found = JS_ToBool(ctx, result);
    JS_FreeValue(ctx, result);
    return found;
}

/* Consumes `value`. */
static bool append_line(JSContext *ctx, HeaderLines *lines, const char *name, JSValue value) {
    KnownHeader header = header_named(name);
    lines->has[header] = true;
    if (header == HEADER_CONTENT_LENGTH && JS_ToFloat64(ctx, &lines->content_length, value))
        value_replace(ctx, &value, JS_EXCEPTION);
    bytes_append_text(&lines->text, name);
    bytes_append_text(&lines->text, ": ");
    size_t start = lines->text.size;
    if (!bytes_append_value(ctx, &lines->text, value)) return false;
    const char *text = lines->text.data + start;
    if (header == HEADER_CONNECTION) lines->says_close |= has_word(text, "close");
    if (header == HEADER_TRANSFER_ENCODING) lines->says_chunked |= has_word(text, "chunked");
    bytes_append_text(&lines->text, "\r\n");
    return true;
}

static JSValue join_values(JSContext *ctx, JSValueConst values) {
    JSValue result = JS_NewString(ctx, "; ");
    if (!JS_IsException(result))
        value_replace(ctx, &result, object_invoke(ctx, values, "join", 1, &result));
    return result;
}

static bool append_list(JSContext *ctx, HeaderLines *lines, const char *name, JSValueConst values,
                        JSValueConst unique) {
    uint32_t count;
    int is_one_line = strcasecmp(name, "cookie") == 0 ? 1 : name_is_in_set(ctx, unique, name);
    if (is_one_line < 0 || !array_length(ctx, values, &count)) return false;
    if (is_one_line && count > 1) return append_line(ctx, lines, name, join_values(ctx, values));
    for (uint32_t i = 0; i < count; i++)
        if (!append_line(ctx, lines, name, JS_GetPropertyUint32(ctx, values, i))) return false;
    return true;
}

static bool append_entry(JSContext *ctx, HeaderLines *lines, JSValueConst entry,
                         JSValueConst unique) {
    JSValue given_name = JS_GetPropertyUint32(ctx, entry, 0);
    const char *name = JS_IsException(given_name) ? NULL : JS_ToCString(ctx, given_name);
    JS_FreeValue(ctx, given_name);
    if (!name) return false;
    JSValue value = JS_GetPropertyUint32(ctx, entry, 1);
    bool ok = JS_IsArray(value) ? append_list(ctx, lines, name, value, unique)
                                : append_line(ctx, lines, name, JS_DupValue(ctx, value));
    JS_FreeValue(ctx, value);
    JS_FreeCString(ctx, name);
    return ok;
}

bool header_lines_append(JSContext *ctx, HeaderLines *lines, JSValueConst entries,
                         JSValueConst unique) {
    uint32_t count;
    bool ok = array_length(ctx, entries, &count);
    for (uint32_t i = 0; ok && i < count; i++) {
        JSValue entry = JS_GetPropertyUint32(ctx, entries, i);
        ok = !JS_IsException(entry) && append_entry(ctx, lines, entry, unique);
        JS_FreeValue(ctx, entry);
    }
    return ok;
}
