/* Bytes to and from text, and searches in bytes. */
#include <string.h>

#include "base/text.h"
#include "engine/bind/objects.h"
#include "web/encoding/codecs.h"

typedef struct Span {
    uint8_t *bytes;
    size_t size;
} Span;

/* A string's bytes in some encoding. */
typedef struct Encoded {
    const TextCodec *codec;
    const char *bytes;
    size_t size;
} Encoded;

static bool span_of(JSContext *ctx, Span *span, JSValueConst array) {
    span->bytes = typed_array_bytes(ctx, array, &span->size);
    return span->bytes != NULL;
}

/* The part of `array` between the two offsets at `bounds`, as far as it exists. Either
 * may be undefined. */
static bool span_between(JSContext *ctx, Span *span, JSValueConst array, JSValueConst *bounds) {
    uint64_t start, end;
    if (JS_ToIndex(ctx, &start, bounds[0]) || JS_ToIndex(ctx, &end, bounds[1])) return false;
    if (!span_of(ctx, span, array)) return false;
    if (end > span->size || JS_IsUndefined(bounds[1])) end = span->size;
    if (start > end) start = end;
    *span = (Span){span->bytes + start, end - start};
    return true;
}

static const TextCodec *codec_named(JSContext *ctx, JSValueConst value) {
    const char *name = JS_ToCString(ctx, value);
    if (!name) return NULL;
    const TextCodec *codec = codec_find(name);
    if (!codec) JS_ThrowTypeError(ctx, "Unknown encoding: %s", name);
    JS_FreeCString(ctx, name);
    return codec;
}

/* Reads the arguments (string, encoding). Call encoded_free() afterwards. */
static bool encoded_from(JSContext *ctx, Encoded *encoded, JSValueConst *argv) {
    const TextCodec *codec = encoded->codec = codec_named(ctx, argv[1]);
    if (!codec) return false;
    if (!codec->to_bytes) return (encoded->bytes = string_to_utf8(ctx, argv[0], &encoded->size));

    size_t size;
    const char *units = JS_ToCStringLen2(ctx, &size, argv[0], true);
    uint8_t *bytes = units ? js_malloc(ctx, CONVERTED_SIZE(size)) : NULL;
    if (bytes) encoded->size = codec->to_bytes((const uint8_t *)units, size, bytes);
    encoded->bytes = (const char *)bytes;
    JS_FreeCString(ctx, units);
    return bytes != NULL;
}

static void encoded_free(JSContext *ctx, const Encoded *encoded) {
    if (encoded->codec->to_bytes)
        js_free(ctx, (void *)encoded->bytes);
    else
        JS_FreeCString(ctx, encoded->bytes);
}

/* How much fits in `room` without splitting a character. */
static size_t encoded_fit(const Encoded *encoded, size_t room) {
    if (encoded->size <= room) return encoded->size;
    if (encoded->codec->to_bytes) return room - room % encoded->codec->unit;
    while (room > 0 && continues_character(encoded->bytes[room]))
        room--;
    return room;
}

static JSValue encode(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Encoded encoded;
    if (!encoded_from(ctx, &encoded, argv)) return JS_EXCEPTION;
    const uint8_t *bytes = (const uint8_t *)encoded.bytes;
    JSValue buffer = JS_NewArrayBufferCopy(ctx, bytes, encoded.size);
    encoded_free(ctx, &encoded);
    return buffer;
}

static JSValue encode_into(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Encoded encoded;
    Span room;
    if (!encoded_from(ctx, &encoded, argv)) return JS_EXCEPTION;
    JSValue written = JS_EXCEPTION;
    if (span_between(ctx, &room, argv[2], argv + 3)) {
        size_t size = encoded_fit(&encoded, room.size);
        memcpy(room.bytes, encoded.bytes, size);
        written = JS_NewInt64(ctx, (int64_t)size);
    }
    encoded_free(ctx, &encoded);
    return written;
}

static JSValue utf8_length(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, argv[0]);
    if (!text) return JS_EXCEPTION;
    JS_FreeCString(ctx, text);
    return JS_NewInt64(ctx, (int64_t)size);
}

static JSValue decode(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const TextCodec *codec = codec_named(ctx, argv[1]);
    Span span;
    if (!codec || !span_between(ctx, &span, argv[0], argv + 2)) return JS_EXCEPTION;
    if (!codec->to_text) return string_from_utf8(ctx, span.bytes, span.size);

    uint8_t *text = js_malloc(ctx, CONVERTED_SIZE(span.size));
    if (!text) return JS_EXCEPTION;
    size_t size = codec->to_text(span.bytes, span.size, text);
    JSValue string = JS_NewStringLen(ctx, (const char *)text, size);
    js_free(ctx, text);
    return string;
}

static JSValue compare(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Span a, b;
    if (!span_of(ctx, &a, argv[0]) || !span_of(ctx, &b, argv[1])) return JS_EXCEPTION;
    int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
    if (order == 0) order = (a.size > b.size) - (a.size < b.size);
    return JS_NewInt32(ctx, (order > 0) - (order < 0));
}

static const uint8_t *find_last(Span haystack, Span needle, size_t from) {
    size_t last = haystack.size - needle.size;
    for (size_t after = (from < last ? from : last) + 1; after > 0; after--) {
        const uint8_t *start = haystack.bytes + after - 1;
        if (memcmp(start, needle.bytes, needle.size) == 0) return start;
    }
    return NULL;
}

static JSValue find(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int backward) {
    Span haystack, needle;
    uint64_t from;
    if (JS_ToIndex(ctx, &from, argv[2]) || !span_of(ctx, &haystack, argv[0]) ||
        !span_of(ctx, &needle, argv[1]))
        return JS_EXCEPTION;
    if (from > haystack.size) from = haystack.size;
    if (needle.size > haystack.size) return JS_NewInt32(ctx, -1);

    const uint8_t *found =
        backward ? find_last(haystack, needle, from)
                 : memmem(haystack.bytes + from, haystack.size - from, needle.bytes, needle.size);
    return JS_NewInt64(ctx, found ? found - haystack.bytes : -1);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("encode", 2, encode),
    JS_CFUNC_DEF("encodeInto", 5, encode_into),
    JS_CFUNC_DEF("utf8Length", 1, utf8_length),
    JS_CFUNC_DEF("decode", 4, decode),
    JS_CFUNC_DEF("compare", 2, compare),
    JS_CFUNC_MAGIC_DEF("findFirst", 3, find, false),
    JS_CFUNC_MAGIC_DEF("findLast", 3, find, true),
};

JSValue bytes_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
