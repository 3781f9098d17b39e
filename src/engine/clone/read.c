#include <string.h>

#include "engine/bind/objects.h"
#include "engine/clone/format.h"

/* A container whose members are being read. A member joins it as soon as it is made, and is filled
 * afterwards. */
typedef struct Frame {
    Tag tag;
    JSValueConst object;
    JSValue key; /* of the Map entry whose value comes next */
    uint32_t length, member_count;
} Frame;

typedef struct Reader {
    JSContext *ctx;
    const Clone *clone;
    CloneDelegate *delegate;
    size_t position;
    Bytes frames;  /* of Frame */
    Bytes objects; /* of JSValue, by number */
} Reader;

static JSValue malformed(Reader *reader) {
    return throw_error(reader->ctx, NULL, "Unable to deserialize cloned data.");
}

static const void *take(Reader *reader, size_t size) {
    const Bytes *data = &reader->clone->data;
    if (size > data->size - reader->position) {
        malformed(reader);
        return NULL;
    }
    reader->position += size;
    return data->data + reader->position - size;
}

static bool take_into(Reader *reader, void *destination, size_t size) {
    const void *bytes = take(reader, size);
    if (bytes) memcpy(destination, bytes, size);
    return bytes != NULL;
}

static bool take_tag(Reader *reader, Tag *tag) {
    const uint8_t *byte = take(reader, 1);
    if (byte) *tag = *byte;
    return byte != NULL;
}

static bool take_count(Reader *reader, uint32_t *count) {
    return take_into(reader, count, sizeof *count);
}

static const void *take_text(Reader *reader, uint32_t *size) {
    return take_count(reader, size) ? take(reader, *size) : NULL;
}

/* Gives the object, which may be an exception, the next number, and passes it on. */
static JSValue remember(Reader *reader, JSValue object) {
    if (JS_IsException(object)) return object;
    JSValue *slot = bytes_extend(&reader->objects, sizeof *slot);
    if (slot) return *slot = JS_DupValue(reader->ctx, object);
    JS_FreeValue(reader->ctx, object);
    return JS_ThrowOutOfMemory(reader->ctx);
}

/* Values that hold no others */

static JSValue read_string(Reader *reader) {
    uint32_t size;
    const char *text = take_text(reader, &size);
    return text ? JS_NewStringLen(reader->ctx, text, size) : JS_EXCEPTION;
}

static JSValue read_big_int(Reader *reader) {
    JSValue digits = read_string(reader);
    if (JS_IsException(digits)) return digits;
    JSValue value = class_call(reader->ctx, JS_CLASS_BIG_INT, false, 1, &digits);
    JS_FreeValue(reader->ctx, digits);
    return value;
}

static JSValue read_buffer(Reader *reader) {
    uint32_t size;
    const uint8_t *bytes = take_text(reader, &size);
    return bytes ? JS_NewArrayBufferCopy(reader->ctx, bytes, size) : JS_EXCEPTION;
}

static JSValue read_resizable_buffer(Reader *reader) {
    JSContext *ctx = reader->ctx;
    uint32_t size, limit;
    const uint8_t *bytes = take_text(reader, &size);
    if (!bytes || !take_count(reader, &limit)) return JS_EXCEPTION;

    JSValue buffer = JS_EXCEPTION;
    JSValue arguments[] = {JS_NewUint32(ctx, size), JS_NewObjectProto(ctx, JS_NULL)};
    if (JS_SetPropertyStr(ctx, arguments[1], "maxByteLength", JS_NewUint32(ctx, limit)) >= 0)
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
    return malformed(reader);
}

/* Takes a count, and gives the element of `array` at that place. */
static const void *take_element(Reader *reader, const Bytes *array, size_t element_size) {
    uint32_t index;
    if (!take_count(reader, &index)) return NULL;
    if (index < array->size / element_size) return array->data + index * element_size;
    malformed(reader);
    return NULL;
}

static JSValue read_shared_buffer(Reader *reader) {
    const SharedRange *range = take_element(reader, &reader->clone->shared, sizeof *range);
    if (!range) return JS_EXCEPTION;
    return JS_NewArrayBuffer(reader->ctx, range->bytes, range->size, NULL, NULL, true);
}

static JSValue read_leaf(Reader *reader, Tag tag) {
    JSContext *ctx = reader->ctx;
    const JSValue *seen;
    int32_t integer;
    double number;
    switch (tag) {
    case TAG_UNDEFINED:
        return JS_UNDEFINED;
    case TAG_NULL:
        return JS_NULL;
    case TAG_FALSE:
    case TAG_TRUE:
        return JS_NewBool(ctx, tag == TAG_TRUE);
    case TAG_INTEGER:
        return take_into(reader, &integer, sizeof integer) ? JS_NewInt32(ctx, integer)
                                                           : JS_EXCEPTION;
    case TAG_DOUBLE:
        return take_into(reader, &number, sizeof number) ? JS_NewFloat64(ctx, number)
                                                         : JS_EXCEPTION;
    case TAG_STRING:
        return read_string(reader);
    case TAG_BIG_INT:
        return read_big_int(reader);
    case TAG_SEEN:
        seen = take_element(reader, &reader->objects, sizeof *seen);
        return seen ? JS_DupValue(ctx, *seen) : JS_EXCEPTION;
    case TAG_BUFFER:
        return remember(reader, read_buffer(reader));
    case TAG_RESIZABLE_BUFFER:
        return remember(reader, read_resizable_buffer(reader));
    case TAG_SHARED_BUFFER:
        return remember(reader, read_shared_buffer(reader));
    default:
        return malformed(reader);
    }
}

/* Objects that are made from parts */

static JSValue make_instance(Reader *reader, int count, JSValueConst *parts) {
    if (JS_VALUE_GET_TAG(parts[0]) != JS_TAG_INT) return malformed(reader);
    int class = JS_VALUE_GET_INT(parts[0]);
    bool is_view = class >= JS_CLASS_UINT8C_ARRAY && class <= JS_CLASS_DATAVIEW;
    JSClassID first = count > 1 ? JS_GetClassID(parts[1]) : JS_INVALID_CLASS_ID;
    bool has_buffer = first == JS_CLASS_ARRAY_BUFFER || first == JS_CLASS_SHARED_ARRAY_BUFFER;
    if (is_view ? !has_buffer : class != JS_CLASS_DATE && class != JS_CLASS_REGEXP)
        return malformed(reader);
    return class_call(reader->ctx, (JSClassID) class, true, count - 1, parts + 1);
}

static JSValue make_delegated(Reader *reader, int count, JSValueConst *parts) {
    JSContext *ctx = reader->ctx;
    JSValue array = JS_NewArray(ctx);
    for (int i = 0; i < count; i++)
        array_put(ctx, &array, (uint32_t)i, JS_DupValue(ctx, parts[i]));
    if (JS_IsException(array)) return array;
    JSValue object = reader->delegate->unpack(ctx, reader->delegate, array);
    JS_FreeValue(ctx, array);
    return object;
}

static JSValue read_from_parts(Reader *reader, Tag tag) {
    uint32_t wanted;
    if (!take_count(reader, &wanted)) return JS_EXCEPTION;
    if (wanted == 0 || wanted > MAX_PARTS) return malformed(reader);

    JSValue parts[MAX_PARTS], object = JS_EXCEPTION;
    int count = 0;
    for (Tag part; count < (int)wanted; count++) {
        if (!take_tag(reader, &part)) goto done;
        parts[count] = read_leaf(reader, part);
        if (JS_IsException(parts[count])) goto done;
    }
    if (tag == TAG_INSTANCE)
        object = make_instance(reader, count, parts);
    else if (tag == TAG_BOXED)
        object = class_call(reader->ctx, JS_CLASS_OBJECT, false, 1, parts);
    else
        object = make_delegated(reader, count, parts);
done:
    while (count > 0)
        JS_FreeValue(reader->ctx, parts[--count]);
    return remember(reader, object);
}

/* Containers */

static JSValue make_error(Reader *reader) {
    JSContext *ctx = reader->ctx;
    uint32_t kind;
    if (!take_count(reader, &kind)) return JS_EXCEPTION;
    if (kind >= ERROR_KIND_COUNT) return malformed(reader);

    JSValue prototype = global_prototype(ctx, clone_error_names[kind]);
    JSValue error = JS_IsException(prototype)
                        ? prototype
                        : JS_NewObjectProtoClass(ctx, prototype, JS_CLASS_ERROR);
    JS_FreeValue(ctx, prototype);
    return error;
}

static JSValue make_container(Reader *reader, Frame *frame) {
    switch (frame->tag) {
    case TAG_ARRAY:
        return take_count(reader, &frame->length) ? JS_NewArray(reader->ctx) : JS_EXCEPTION;
    case TAG_ERROR:
        return make_error(reader);
    case TAG_MAP:
        return class_call(reader->ctx, JS_CLASS_MAP, true, 0, NULL);
    case TAG_SET:
        return class_call(reader->ctx, JS_CLASS_SET, true, 0, NULL);
    default:
        return JS_NewObject(reader->ctx);
    }
}

static JSValue open_container(Reader *reader, Tag tag) {
    Frame *frame = bytes_extend(&reader->frames, sizeof *frame);
    if (!frame) return JS_ThrowOutOfMemory(reader->ctx);
    *frame = (Frame){.tag = tag, .key = JS_UNDEFINED};
    return frame->object = remember(reader, make_container(reader, frame));
}

/* A container is only opened here; clone_read() goes on with its members. */
static JSValue read_value(Reader *reader, Tag tag) {
    if (tag >= TAG_OBJECT && tag < TAG_END) return open_container(reader, tag);
    if (tag >= TAG_INSTANCE && tag <= TAG_DELEGATED) return read_from_parts(reader, tag);
    return read_leaf(reader, tag);
}

static Frame *frame_at(Reader *reader, size_t depth) {
    return (Frame *)reader->frames.data + depth;
}

static JSAtom read_key(Reader *reader, Tag tag, uint32_t position) {
    if (tag == TAG_NEXT_INDEX) return JS_NewAtomUInt32(reader->ctx, position);
    /* JS_NewAtomLen() would take some UTF-8 for Latin-1. */
    JSValue text = tag == TAG_STRING ? read_string(reader) : malformed(reader);
    JSAtom key = JS_IsException(text) ? JS_ATOM_NULL : JS_ValueToAtom(reader->ctx, text);
    JS_FreeValue(reader->ctx, text);
    return key;
}

/* Reading a value may open a container, and so move the frames. */
static bool read_property(Reader *reader, Frame *frame, Tag tag) {
    JSValueConst object = frame->object;
    int flags = frame->tag == TAG_ERROR ? JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE : JS_PROP_C_W_E;
    JSAtom key = read_key(reader, tag, frame->member_count++);
    if (key == JS_ATOM_NULL) return false;
    JSValue value = take_tag(reader, &tag) ? read_value(reader, tag) : JS_EXCEPTION;
    bool ok = !JS_IsException(value) &&
              JS_DefinePropertyValue(reader->ctx, object, key, value, flags | JS_PROP_THROW) >= 0;
    JS_FreeAtom(reader->ctx, key);
    return ok;
}

static bool read_item(Reader *reader, size_t depth, Tag tag) {
    JSContext *ctx = reader->ctx;
    JSValue value = read_value(reader, tag);
    if (JS_IsException(value)) return false;
    Frame *frame = frame_at(reader, depth);
    if (frame->tag == TAG_MAP && frame->member_count++ % 2 == 0) {
        value_replace(ctx, &frame->key, value);
        return true;
    }
    JSValue result = frame->tag == TAG_MAP ? class_invoke(ctx, frame->object, "set", 2,
                                                          (JSValue[]){frame->key, value})
                                           : class_invoke(ctx, frame->object, "add", 1, &value);
    JS_FreeValue(ctx, result);
    JS_FreeValue(ctx, value);
    return !JS_IsException(result);
}

/* An array gets its length last, which keeps one without holes in the engine's fast form. */
static bool finish_container(JSContext *ctx, const Frame *frame) {
    return frame->tag != TAG_ARRAY ||
           JS_SetPropertyStr(ctx, frame->object, "length", JS_NewUint32(ctx, frame->length)) >= 0;
}

JSValue clone_read(JSContext *ctx, const Clone *clone, CloneDelegate *delegate) {
    Reader reader = {.ctx = ctx, .clone = clone, .delegate = delegate};
    Tag tag;
    JSValue value = take_tag(&reader, &tag) ? read_value(&reader, tag) : JS_EXCEPTION;
    bool ok = !JS_IsException(value);
    while (reader.frames.size > 0) {
        size_t depth = reader.frames.size / sizeof(Frame) - 1;
        Frame *frame = frame_at(&reader, depth);
        ok = ok && take_tag(&reader, &tag);
        if (!ok || tag == TAG_END) {
            ok = ok && finish_container(ctx, frame);
            JS_FreeValue(ctx, frame->key);
            reader.frames.size -= sizeof *frame;
        } else if (frame->tag == TAG_MAP || frame->tag == TAG_SET) {
            ok = read_item(&reader, depth, tag);
        } else {
            ok = read_property(&reader, frame, tag);
        }
    }
    for (size_t i = 0; i < reader.objects.size / sizeof(JSValue); i++)
        JS_FreeValue(ctx, ((JSValue *)reader.objects.data)[i]);
    bytes_free(&reader.objects);
    bytes_free(&reader.frames);
    if (ok) return value;
    JS_FreeValue(ctx, value);
    return JS_EXCEPTION;
}
