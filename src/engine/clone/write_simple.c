/* Writes the values that hold no others, and refuses what cannot be cloned. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "engine/clone/writer.h"
#include "engine/core/shared_memory.h"

enum {
    LONGEST_VARINT = 10
};

static size_t encode_varint(uint8_t bytes[LONGEST_VARINT], uint64_t number) {
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (uint8_t)number | 0x80;
    bytes[size++] = (uint8_t)number;
    return size;
}

static void put(CloneWriter *writer, const void *bytes, size_t size) {
    bytes_append(&writer->clone->data, bytes, size);
}

void clone_put_tag(CloneWriter *writer, Tag tag) {
    put(writer, &(uint8_t){tag}, 1);
}

void clone_put_count(CloneWriter *writer, uint64_t count) {
    uint8_t bytes[LONGEST_VARINT];
    put(writer, bytes, encode_varint(bytes, count));
}

static void put_counted(CloneWriter *writer, Tag tag, uint64_t count) {
    uint8_t bytes[1 + LONGEST_VARINT] = {tag};
    put(writer, bytes, 1 + encode_varint(bytes + 1, count));
}

static void put_double(CloneWriter *writer, Tag tag, double number) {
    clone_put_tag(writer, tag);
    put(writer, &number, sizeof number);
}

/* Refusals */

static bool refuse(CloneWriter *writer, const char *reason) {
    writer->delegate->refuse(writer->ctx, writer->delegate, reason);
    return false;
}

/* What V8 calls a value in its message: a function's text, a symbol's or a class's name. */
static JSValue name_for_refusal(JSContext *ctx, JSValueConst value) {
    if (JS_IsFunction(ctx, value)) return JS_ToString(ctx, value);
    if (JS_IsSymbol(value)) return JS_GetPropertyStr(ctx, value, "description");
    if (JS_GetClassID(value) == JS_CLASS_PROXY) return JS_NewString(ctx, "Object");
    JSValue constructor = JS_GetPropertyStr(ctx, value, "constructor");
    if (!JS_IsObject(constructor)) return constructor;
    JSValue name = JS_GetPropertyStr(ctx, constructor, "name");
    JS_FreeValue(ctx, constructor);
    return name;
}

static bool refuse_value(CloneWriter *writer, JSValueConst value) {
    JSContext *ctx = writer->ctx;
    JSValue name = name_for_refusal(ctx, value);
    if (JS_IsException(name)) return false;
    const char *text = JS_IsString(name) ? JS_ToCString(ctx, name) : NULL;
    Bytes reason = {0};
    if (JS_IsSymbol(value))
        bytes_printf(&reason, "Symbol(%s)", text ? text : "");
    else
        bytes_printf(&reason, JS_IsFunction(ctx, value) ? "%s" : "#<%s>", text ? text : "Object");
    bytes_append_text(&reason, " could not be cloned.");
    refuse(writer, bytes_text(&reason));
    bytes_free(&reason);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, name);
    return false;
}

/* Primitives */

static void put_number(CloneWriter *writer, double number) {
    bool is_integer = number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number;
    if (!is_integer || (number == 0 && signbit(number)))
        put_double(writer, TAG_DOUBLE, number);
    else
        put_counted(writer, TAG_INTEGER, (uint64_t)(number < 0 ? -2 * number - 1 : 2 * number));
}

static void put_code_units(CloneWriter *writer, const uint16_t *units, size_t length) {
    unsigned all_bits = 0;
    for (size_t i = 0; i < length; i++)
        all_bits |= units[i];
    if (all_bits <= UINT8_MAX) {
        put_counted(writer, TAG_LATIN1, length);
        uint8_t *narrow = bytes_extend(&writer->clone->data, length);
        for (size_t i = 0; narrow && i < length; i++)
            narrow[i] = (uint8_t)units[i];
        return;
    }
    size_t size = length * sizeof *units;
    size_t head_size = 1 + encode_varint((uint8_t[LONGEST_VARINT]){0}, size);
    if ((writer->clone->data.size + head_size) % 2) clone_put_tag(writer, TAG_PADDING);
    put_counted(writer, TAG_UTF16, size);
    put(writer, units, size);
}

/* The engine lends an ASCII string as it is, and has to convert any other. */
static bool write_string(CloneWriter *writer, JSValueConst string) {
    JSContext *ctx = writer->ctx;
    size_t size, ascii_size = 0;
    const char *text = JS_ToCStringLen(ctx, &size, string);
    if (!text) return false;
    while (ascii_size < size && isascii(text[ascii_size]))
        ascii_size++;
    if (ascii_size == size) {
        put_counted(writer, TAG_LATIN1, size);
        put(writer, text, size);
    }
    JS_FreeCString(ctx, text);
    if (ascii_size == size) return true;

    const uint16_t *units = JS_ToCStringLenUTF16(ctx, &size, string);
    if (!units) return false;
    put_code_units(writer, units, size);
    JS_FreeCStringUTF16(ctx, units);
    return true;
}

/* The engine shows the digits of a BigInt only as text. V8 has them in words of eight bytes. */
static bool write_big_int(CloneWriter *writer, Tag tag, JSValueConst value) {
    JSContext *ctx = writer->ctx;
    Bytes text = {0};
    JSValue method = class_member(ctx, JS_CLASS_BIG_INT, "toString"), radix = JS_NewInt32(ctx, 16);
    bool ok = !JS_IsException(method) &&
              bytes_append_value(ctx, &text, JS_Call(ctx, method, value, 1, &radix));
    JS_FreeValue(ctx, method);

    const char *digits = bytes_text(&text) + strspn(bytes_text(&text), "-0");
    size_t count = strlen(digits), size = (count + 15) / 16 * 8;
    put_counted(writer, tag, 2 * size + (*bytes_text(&text) == '-'));
    uint8_t *bytes = bytes_extend(&writer->clone->data, size);
    if (bytes) memset(bytes, 0, size);
    for (size_t i = 0; bytes && i < count; i++) {
        char digit = digits[count - 1 - i];
        bytes[i / 2] |= ((digit <= '9' ? digit - '0' : digit - 'a' + 10) & 0xf) << (i % 2 * 4);
    }
    bytes_free(&text);
    return ok;
}

bool clone_write_primitive(CloneWriter *writer, JSValueConst value) {
    switch (JS_VALUE_GET_NORM_TAG(value)) {
    case JS_TAG_UNDEFINED:
        clone_put_tag(writer, TAG_UNDEFINED);
        return true;
    case JS_TAG_NULL:
        clone_put_tag(writer, TAG_NULL);
        return true;
    case JS_TAG_BOOL:
        clone_put_tag(writer, JS_VALUE_GET_BOOL(value) ? TAG_TRUE : TAG_FALSE);
        return true;
    case JS_TAG_INT:
        put_number(writer, JS_VALUE_GET_INT(value));
        return true;
    case JS_TAG_FLOAT64:
        put_number(writer, JS_VALUE_GET_FLOAT64(value));
        return true;
    case JS_TAG_STRING:
    case JS_TAG_STRING_ROPE:
        return write_string(writer, value);
    case JS_TAG_BIG_INT:
    case JS_TAG_SHORT_BIG_INT:
        return write_big_int(writer, TAG_BIG_INT, value);
    default:
        return refuse_value(writer, value);
    }
}

/* Objects around a primitive */

static bool write_boxed(CloneWriter *writer, JSValueConst object) {
    JSContext *ctx = writer->ctx;
    JSValue value = class_invoke(ctx, object, "valueOf", 0, NULL);
    if (JS_IsException(value)) return false;
    bool ok = true;
    double number = 0;
    if (JS_IsBool(value)) {
        clone_put_tag(writer, JS_ToBool(ctx, value) ? TAG_TRUE_OBJECT : TAG_FALSE_OBJECT);
    } else if (JS_IsBigInt(value)) {
        ok = write_big_int(writer, TAG_BIG_INT_OBJECT, value);
    } else if (JS_IsString(value)) {
        clone_put_tag(writer, TAG_STRING_OBJECT);
        ok = write_string(writer, value);
    } else {
        ok = JS_ToFloat64(ctx, &number, value) == 0;
        put_double(writer, JS_IsDate(object) ? TAG_DATE : TAG_NUMBER_OBJECT, number);
    }
    JS_FreeValue(ctx, value);
    return ok;
}

static bool write_regexp(CloneWriter *writer, JSValueConst regexp) {
    JSContext *ctx = writer->ctx;
    Bytes flags = {0};
    clone_put_tag(writer, TAG_REGEXP);
    JSValue source = class_get(ctx, regexp, "source");
    bool ok = !JS_IsException(source) && write_string(writer, source) &&
              bytes_append_value(ctx, &flags, class_get(ctx, regexp, "flags"));
    unsigned bits = 0;
    for (int i = 0; REGEXP_FLAGS[i]; i++)
        if (strchr(bytes_text(&flags), REGEXP_FLAGS[i])) bits |= 1U << i;
    clone_put_count(writer, bits);
    bytes_free(&flags);
    JS_FreeValue(ctx, source);
    return ok;
}

/* Buffers and their views */

/* Consumes `value`, which may be an exception. */
static bool to_count(JSContext *ctx, uint32_t *count, JSValue value) {
    bool ok = !JS_IsException(value) && JS_ToUint32(ctx, count, value) == 0;
    JS_FreeValue(ctx, value);
    return ok;
}

static bool write_contents(CloneWriter *writer, JSValueConst buffer) {
    JSContext *ctx = writer->ctx;
    uint32_t is_resizable, limit;
    if (!to_count(ctx, &is_resizable, class_get(ctx, buffer, "resizable")) ||
        !to_count(ctx, &limit, class_get(ctx, buffer, "maxByteLength")))
        return false;
    size_t size;
    const uint8_t *bytes = JS_GetArrayBuffer(ctx, &size, buffer);
    if (!bytes) {
        discard_exception(ctx);
        return refuse(writer, "An ArrayBuffer is detached and could not be cloned.");
    }
    put_counted(writer, is_resizable ? TAG_RESIZABLE_BUFFER : TAG_BUFFER, size);
    if (is_resizable) clone_put_count(writer, limit);
    put(writer, bytes, size);
    return true;
}

static bool write_shared_range(CloneWriter *writer, JSValueConst buffer) {
    Bytes *shared = &writer->clone->shared;
    SharedRange range;
    range.bytes = JS_GetArrayBuffer(writer->ctx, &range.size, buffer);
    put_counted(writer, TAG_SHARED_BUFFER, shared->size / sizeof range);
    bytes_append(shared, &range, sizeof range);
    if (shared->failed)
        JS_ThrowOutOfMemory(writer->ctx);
    else
        shared_memory_retain(range.bytes);
    return !shared->failed;
}

static bool write_buffer(CloneWriter *writer, JSValueConst buffer) {
    CloneDelegate *delegate = writer->delegate;
    bool is_shared = JS_GetClassID(buffer) == JS_CLASS_SHARED_ARRAY_BUFFER;
    if (!delegate->number_of_buffer)
        return is_shared ? write_shared_range(writer, buffer) : write_contents(writer, buffer);

    JSValue answer = delegate->number_of_buffer(writer->ctx, delegate, buffer);
    if (JS_IsUndefined(answer))
        return is_shared ? refuse_value(writer, buffer) : write_contents(writer, buffer);
    uint32_t number;
    if (!to_count(writer->ctx, &number, answer)) return false;
    put_counted(writer, is_shared ? TAG_SHARED_BUFFER : TAG_TRANSFERRED_BUFFER, number);
    return true;
}

static bool write_view(CloneWriter *writer, JSValueConst view, const ViewType *type) {
    JSContext *ctx = writer->ctx;
    uint32_t offset, size, is_resizable;
    JSValue buffer = class_get(ctx, view, "buffer");
    bool ok = !JS_IsException(buffer) && clone_write_value(writer, buffer) &&
              to_count(ctx, &is_resizable, class_get(ctx, buffer, "resizable")) &&
              to_count(ctx, &offset, class_get(ctx, view, "byteOffset")) &&
              to_count(ctx, &size, class_get(ctx, view, "byteLength"));
    JS_FreeValue(ctx, buffer);
    if (!ok) return false;
    bool tracks_length = is_resizable && JS_ViewTracksLength(view);
    put_counted(writer, TAG_VIEW, type->letter);
    clone_put_count(writer, offset);
    clone_put_count(writer, tracks_length ? 0 : size);
    clone_put_count(writer, (tracks_length ? VIEW_TRACKS_LENGTH : 0) |
                                (is_resizable ? VIEW_OF_RESIZABLE_BUFFER : 0));
    return true;
}

static bool write_by_class(CloneWriter *writer, JSValueConst object) {
    JSClassID class = JS_GetClassID(object);
    switch (class) {
    case JS_CLASS_BOOLEAN:
    case JS_CLASS_NUMBER:
    case JS_CLASS_STRING:
    case JS_CLASS_BIG_INT:
    case JS_CLASS_DATE:
        return write_boxed(writer, object);
    case JS_CLASS_REGEXP:
        return write_regexp(writer, object);
    case JS_CLASS_ARRAY_BUFFER:
    case JS_CLASS_SHARED_ARRAY_BUFFER:
        return write_buffer(writer, object);
    default:
        for (const ViewType *type = clone_view_types; type < clone_view_types + VIEW_TYPE_COUNT;
             type++)
            if (type->class == class) return write_view(writer, object, type);
        return refuse_value(writer, object);
    }
}

/* It is numbered last, since a view comes after its buffer. */
bool clone_write_simple_object(CloneWriter *writer, JSValueConst object) {
    return write_by_class(writer, object) && clone_writer_remember(writer, object);
}
