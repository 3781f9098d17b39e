/* Reads the values that hold no others. */
#include <ctype.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "engine/clone/reader.h"

JSValue clone_reader_refuse(CloneReader *reader) {
    return throw_error(reader->ctx, NULL, "Unable to deserialize cloned data.");
}

const uint8_t *clone_take(CloneReader *reader, size_t size) {
    const Bytes *data = &reader->clone->data;
    if (size > data->size - reader->position) {
        clone_reader_refuse(reader);
        return NULL;
    }
    reader->position += size;
    return (const uint8_t *)bytes_text(data) + reader->position - size;
}

bool clone_take_varint(CloneReader *reader, uint64_t *number) {
    const uint8_t *byte;
    *number = 0;
    for (size_t shift = 0; (byte = clone_take(reader, 1)); shift += 7) {
        if (shift < 64) *number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) break;
    }
    return byte != NULL;
}

bool clone_take_count(CloneReader *reader, uint32_t *count) {
    uint64_t number;
    bool ok = clone_take_varint(reader, &number);
    *count = (uint32_t)number;
    return ok;
}

bool clone_take_tag(CloneReader *reader, Tag *tag) {
    const uint8_t *byte;
    do
        byte = clone_take(reader, 1);
    while (byte && *byte == TAG_PADDING);
    if (byte) *tag = *byte;
    return byte != NULL;
}

static const uint8_t *take_bytes(CloneReader *reader, uint32_t *size) {
    return clone_take_count(reader, size) ? clone_take(reader, *size) : NULL;
}

static bool take_double(CloneReader *reader, double *number) {
    const uint8_t *bytes = clone_take(reader, sizeof *number);
    if (bytes) memcpy(number, bytes, sizeof *number);
    return bytes != NULL;
}

JSValue clone_reader_remember(CloneReader *reader, JSValue object) {
    if (JS_IsException(object)) return object;
    JSValue *slot = bytes_extend(&reader->objects, sizeof *slot);
    if (slot) return *slot = JS_DupValue(reader->ctx, object);
    JS_FreeValue(reader->ctx, object);
    return JS_ThrowOutOfMemory(reader->ctx);
}

/* Calls a constructor without `new`. Consumes `value`, which may be an exception. */
static JSValue convert(JSContext *ctx, JSClassID class, JSValue value) {
    if (!JS_IsException(value))
        value_replace(ctx, &value, class_call(ctx, class, false, 1, &value));
    return value;
}

/* Primitives */

static JSValue read_double(CloneReader *reader) {
    double number;
    return take_double(reader, &number) ? JS_NewNumber(reader->ctx, number) : JS_EXCEPTION;
}

/* A BigInt can only be made from text, and only decimal text may have a sign. */
static JSValue read_big_int(CloneReader *reader) {
    JSContext *ctx = reader->ctx;
    uint32_t head;
    const uint8_t *bytes = clone_take_count(reader, &head) ? clone_take(reader, head / 2) : NULL;
    if (!bytes) return JS_EXCEPTION;
    Bytes text = {0};
    bytes_append_text(&text, "0x0");
    for (uint32_t i = head / 2; i-- > 0;)
        bytes_printf(&text, "%02x", bytes[i]);
    JSValue value = convert(ctx, JS_CLASS_BIG_INT, string_from_bytes(ctx, &text));
    if (head % 2) {
        bytes_truncate(&text, 0);
        bytes_append_text(&text, "-");
        value = bytes_append_value(ctx, &text, value)
                    ? convert(ctx, JS_CLASS_BIG_INT, string_from_bytes(ctx, &text))
                    : JS_EXCEPTION;
    }
    bytes_free(&text);
    return value;
}

static JSValue string_from_units(JSContext *ctx, const uint8_t *bytes, size_t length,
                                 bool is_wide) {
    uint16_t *units = js_malloc(ctx, (length + 1) * sizeof *units);
    if (!units) return JS_EXCEPTION;
    if (is_wide) memcpy(units, bytes, length * sizeof *units);
    for (size_t i = 0; !is_wide && i < length; i++)
        units[i] = bytes[i];
    JSValue string = JS_NewStringUTF16(ctx, units, length);
    js_free(ctx, units);
    return string;
}

static JSValue read_text(CloneReader *reader, Tag tag) {
    JSContext *ctx = reader->ctx;
    uint32_t size;
    const uint8_t *bytes = take_bytes(reader, &size);
    if (!bytes) return JS_EXCEPTION;
    if (tag == TAG_UTF8) return string_from_utf8(ctx, bytes, size);
    if (tag == TAG_UTF16)
        return size % 2 ? clone_reader_refuse(reader)
                        : string_from_units(ctx, bytes, size / 2, true);
    for (uint32_t i = 0; i < size; i++)
        if (!isascii(bytes[i])) return string_from_units(ctx, bytes, size, false);
    return JS_NewStringLen(ctx, (const char *)bytes, size);
}

JSValue clone_read_string(CloneReader *reader) {
    Tag tag;
    if (!clone_take_tag(reader, &tag)) return JS_EXCEPTION;
    bool is_string = tag == TAG_LATIN1 || tag == TAG_UTF16 || tag == TAG_UTF8;
    return is_string ? read_text(reader, tag) : clone_reader_refuse(reader);
}

/* Objects */

static JSValue read_regexp(CloneReader *reader) {
    JSContext *ctx = reader->ctx;
    char flags[sizeof REGEXP_FLAGS] = "";
    uint32_t bits;
    JSValue regexp = JS_EXCEPTION, arguments[] = {clone_read_string(reader), JS_EXCEPTION};
    if (!JS_IsException(arguments[0]) && clone_take_count(reader, &bits)) {
        for (int i = 0; REGEXP_FLAGS[i]; i++, bits >>= 1)
            if (bits & 1) flags[strlen(flags)] = REGEXP_FLAGS[i];
        arguments[1] = bits ? clone_reader_refuse(reader) : JS_NewString(ctx, flags);
    }
    if (!JS_IsException(arguments[1]))
        regexp = class_call(ctx, JS_CLASS_REGEXP, true, 2, arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    return regexp;
}

static JSValue read_resizable_buffer(CloneReader *reader) {
    JSContext *ctx = reader->ctx;
    uint32_t size, limit;
    if (!clone_take_count(reader, &size) || !clone_take_count(reader, &limit)) return JS_EXCEPTION;
    if (size > limit) return clone_reader_refuse(reader);
    const uint8_t *bytes = clone_take(reader, size);
    if (!bytes) return JS_EXCEPTION;

    JSValue buffer = JS_EXCEPTION;
    JSValue arguments[] = {JS_NewUint32(ctx, size), JS_NewObjectProto(ctx, JS_NULL)};
    if (!JS_IsException(arguments[1]) &&
        object_set(ctx, arguments[1], "maxByteLength", JS_NewUint32(ctx, limit)))
        buffer = class_call(ctx, JS_CLASS_ARRAY_BUFFER, true, 2, arguments);
    JS_FreeValue(ctx, arguments[1]);
    if (JS_IsException(buffer)) return buffer;

    size_t room;
    uint8_t *contents = JS_GetArrayBuffer(ctx, &room, buffer);
    if (contents && room == size) {
        memcpy(contents, bytes, size);
        return buffer;
    }
    JS_FreeValue(ctx, buffer);
    return clone_reader_refuse(reader);
}

static JSValue read_numbered_buffer(CloneReader *reader, Tag tag) {
    CloneDelegate *delegate = reader->delegate;
    const Bytes *shared = &reader->clone->shared;
    uint32_t number;
    if (!clone_take_count(reader, &number)) return JS_EXCEPTION;
    if (delegate->buffer_of_number) {
        JSValue buffer = delegate->buffer_of_number(reader->ctx, delegate, number);
        return JS_IsUndefined(buffer) ? clone_reader_refuse(reader) : buffer;
    }
    if (tag != TAG_SHARED_BUFFER || number >= shared->size / sizeof(SharedRange))
        return clone_reader_refuse(reader);
    const SharedRange *range = (const SharedRange *)shared->data + number;
    return JS_NewArrayBuffer(reader->ctx, range->bytes, range->size, NULL, NULL, true);
}

static JSValue read_new_object(CloneReader *reader, Tag tag) {
    JSContext *ctx = reader->ctx;
    const uint8_t *bytes;
    uint32_t size;
    double time;
    switch (tag) {
    case TAG_TRUE_OBJECT:
    case TAG_FALSE_OBJECT:
        return convert(ctx, JS_CLASS_OBJECT, JS_NewBool(ctx, tag == TAG_TRUE_OBJECT));
    case TAG_NUMBER_OBJECT:
        return convert(ctx, JS_CLASS_OBJECT, read_double(reader));
    case TAG_BIG_INT_OBJECT:
        return convert(ctx, JS_CLASS_OBJECT, read_big_int(reader));
    case TAG_STRING_OBJECT:
        return convert(ctx, JS_CLASS_OBJECT, clone_read_string(reader));
    case TAG_DATE:
        return take_double(reader, &time) ? JS_NewDate(ctx, time) : JS_EXCEPTION;
    case TAG_REGEXP:
        return read_regexp(reader);
    case TAG_BUFFER:
        bytes = take_bytes(reader, &size);
        return bytes ? JS_NewArrayBufferCopy(ctx, bytes, size) : JS_EXCEPTION;
    case TAG_RESIZABLE_BUFFER:
        return read_resizable_buffer(reader);
    case TAG_TRANSFERRED_BUFFER:
    case TAG_SHARED_BUFFER:
        return read_numbered_buffer(reader, tag);
    default:
        return clone_reader_refuse(reader);
    }
}

static JSValue read_seen_object(CloneReader *reader) {
    const JSValue *objects = (const JSValue *)reader->objects.data;
    uint32_t number;
    if (!clone_take_count(reader, &number)) return JS_EXCEPTION;
    bool exists = number < reader->objects.size / sizeof *objects && JS_IsObject(objects[number]);
    return exists ? JS_DupValue(reader->ctx, objects[number]) : clone_reader_refuse(reader);
}

static JSValue read_view(CloneReader *reader, JSValueConst buffer) {
    JSContext *ctx = reader->ctx;
    uint32_t letter, offset, size, flags = 0;
    size_t room;
    if (!clone_take_count(reader, &letter) || !clone_take_count(reader, &offset) ||
        !clone_take_count(reader, &size) ||
        !(reader->lacks_view_flags || clone_take_count(reader, &flags)) ||
        !JS_GetArrayBuffer(ctx, &room, buffer))
        return JS_EXCEPTION;
    for (const ViewType *type = clone_view_types; type < clone_view_types + VIEW_TYPE_COUNT;
         type++) {
        if (letter != type->letter) continue;
        if (offset > room || size > room - offset || (offset | size) % type->element_size) break;
        JSValueConst arguments[] = {buffer, JS_NewUint32(ctx, offset),
                                    JS_NewUint32(ctx, size / type->element_size)};
        return class_call(ctx, type->class, true, flags & VIEW_TRACKS_LENGTH ? 2 : 3, arguments);
    }
    return clone_reader_refuse(reader);
}

/* A typed array or DataView is written as its buffer and then TAG_VIEW. In that case the value is
 * the view, and not the buffer. */
static JSValue read_object(CloneReader *reader, Tag tag) {
    JSValue object = tag == TAG_SEEN ? read_seen_object(reader)
                                     : clone_reader_remember(reader, read_new_object(reader, tag));
    JSClassID class = JS_GetClassID(object);
    const Bytes *data = &reader->clone->data;
    if ((class == JS_CLASS_ARRAY_BUFFER || class == JS_CLASS_SHARED_ARRAY_BUFFER) &&
        reader->position < data->size && data->data[reader->position] == TAG_VIEW) {
        reader->position++;
        value_replace(reader->ctx, &object,
                      clone_reader_remember(reader, read_view(reader, object)));
    }
    return object;
}

JSValue clone_read_simple(CloneReader *reader, Tag tag) {
    JSContext *ctx = reader->ctx;
    uint32_t count;
    switch (tag) {
    case TAG_UNDEFINED:
        return JS_UNDEFINED;
    case TAG_NULL:
        return JS_NULL;
    case TAG_TRUE:
    case TAG_FALSE:
        return JS_NewBool(ctx, tag == TAG_TRUE);
    case TAG_INTEGER:
        if (!clone_take_count(reader, &count)) return JS_EXCEPTION;
        return JS_NewInt32(ctx, count % 2 ? -(int32_t)(count / 2) - 1 : (int32_t)(count / 2));
    case TAG_UNSIGNED:
        return clone_take_count(reader, &count) ? JS_NewUint32(ctx, count) : JS_EXCEPTION;
    case TAG_DOUBLE:
        return read_double(reader);
    case TAG_BIG_INT:
        return read_big_int(reader);
    case TAG_LATIN1:
    case TAG_UTF16:
    case TAG_UTF8:
        return read_text(reader, tag);
    default:
        return read_object(reader, tag);
    }
}
