/* Reads containers, with a stack of its own in place of recursion. */
#include "engine/bind/objects.h"
#include "engine/clone/reader.h"

/* A container whose members are being read. A member joins it as soon as it is made, and is filled
 * afterwards. */
typedef struct Frame {
    Tag tag;
    JSValueConst object;
    JSValue key;                    /* of the Map entry whose value comes next */
    uint32_t length, element_count; /* of an array; the elements that came without keys */
    uint32_t member_count;          /* what the container's end counts */
} Frame;

static Frame *frame_at(CloneReader *reader, size_t depth) {
    return (Frame *)reader->frames.data + depth;
}

static bool refuse(CloneReader *reader) {
    clone_reader_refuse(reader);
    return false;
}

static bool is_array(const Frame *frame) {
    return frame->tag == TAG_DENSE_ARRAY || frame->tag == TAG_SPARSE_ARRAY;
}

/* Values */

static JSValue make_error(CloneReader *reader) {
    JSContext *ctx = reader->ctx;
    const uint8_t *letter = clone_take(reader, 1);
    if (!letter) return JS_EXCEPTION;
    const char *name = NULL;
    for (int i = 0; i < ERROR_TYPE_COUNT; i++)
        if (*letter == clone_error_types[i].letter) name = clone_error_types[i].name;
    if (!name) reader->position--;

    JSValue prototype = global_prototype(ctx, name ? name : "Error");
    if (JS_IsException(prototype)) return prototype;
    JSValue error = JS_NewObjectProtoClass(ctx, prototype, JS_CLASS_ERROR);
    JS_FreeValue(ctx, prototype);
    if (!JS_IsException(error) && !object_define_hidden(ctx, error, "stack", JS_UNDEFINED))
        value_replace(ctx, &error, JS_EXCEPTION);
    return error;
}

static JSValue make_container(CloneReader *reader, Frame *frame) {
    switch (frame->tag) {
    case TAG_OBJECT:
        return JS_NewObject(reader->ctx);
    case TAG_ERROR:
        return make_error(reader);
    case TAG_MAP:
        return class_call(reader->ctx, JS_CLASS_MAP, true, 0, NULL);
    case TAG_SET:
        return class_call(reader->ctx, JS_CLASS_SET, true, 0, NULL);
    default:
        return clone_take_count(reader, &frame->length) ? JS_NewArray(reader->ctx) : JS_EXCEPTION;
    }
}

static JSValue open_container(CloneReader *reader, Tag tag) {
    Frame frame = {.tag = tag, .key = JS_UNDEFINED};
    JSValue object = clone_reader_remember(reader, make_container(reader, &frame));
    if (JS_IsException(object)) return object;
    frame.object = object;
    bytes_append(&reader->frames, &frame, sizeof frame);
    if (!reader->frames.failed) return object;
    JS_FreeValue(reader->ctx, object);
    return JS_ThrowOutOfMemory(reader->ctx);
}

/* A host object among the parts of another is refused, so that no input can make this recurse
 * deeply. */
static JSValue read_from_parts(CloneReader *reader) {
    JSContext *ctx = reader->ctx;
    if (reader->is_in_host_object) return clone_reader_refuse(reader);
    reader->is_in_host_object = true;
    JSValue value = clone_reader_next(reader);
    reader->is_in_host_object = false;
    if (!JS_IsException(value))
        value_replace(ctx, &value, reader->delegate->unpack(ctx, reader->delegate, value));
    return value;
}

/* The writer numbers a host object before its parts, so its number is reserved first. */
static JSValue read_host_object(CloneReader *reader) {
    CloneDelegate *delegate = reader->delegate;
    size_t number = reader->objects.size / sizeof(JSValue);
    if (JS_IsException(clone_reader_remember(reader, JS_UNDEFINED))) return JS_EXCEPTION;
    JSValue object = delegate->read_host_object ? delegate->read_host_object(reader->ctx, delegate)
                                                : read_from_parts(reader);
    if (JS_IsObject(object))
        ((JSValue *)reader->objects.data)[number] = JS_DupValue(reader->ctx, object);
    return object;
}

/* A container is only opened here; clone_reader_next() goes on with its members. */
static JSValue read_tagged(CloneReader *reader, Tag tag) {
    if (clone_end_of(tag) != TAG_PADDING) return open_container(reader, tag);
    return tag == TAG_HOST_OBJECT ? read_host_object(reader) : clone_read_simple(reader, tag);
}

static JSValue read_value(CloneReader *reader) {
    Tag tag;
    return clone_take_tag(reader, &tag) ? read_tagged(reader, tag) : JS_EXCEPTION;
}

/* Members. Reading a value may open a container, and so move the frames. */

static bool read_element(CloneReader *reader, Frame *frame, Tag tag) {
    JSValueConst array = frame->object;
    uint32_t index = frame->element_count++;
    if (tag == TAG_HOLE) return true;
    JSValue value = read_tagged(reader, tag);
    return !JS_IsException(value) &&
           JS_DefinePropertyValueUint32(reader->ctx, array, index, value,
                                        JS_PROP_C_W_E | JS_PROP_THROW) >= 0;
}

static bool read_property(CloneReader *reader, Frame *frame, Tag tag) {
    JSContext *ctx = reader->ctx;
    JSValueConst object = frame->object;
    frame->member_count++;
    JSValue name = clone_read_simple(reader, tag);
    if (JS_IsException(name)) return false;
    bool is_key = JS_IsString(name) || JS_IsNumber(name) || refuse(reader);
    JSAtom key = is_key ? JS_ValueToAtom(ctx, name) : JS_ATOM_NULL;
    JS_FreeValue(ctx, name);
    if (key == JS_ATOM_NULL) return false;
    JSValue value = read_value(reader);
    bool ok = !JS_IsException(value) &&
              JS_DefinePropertyValue(ctx, object, key, value, JS_PROP_C_W_E | JS_PROP_THROW) >= 0;
    JS_FreeAtom(ctx, key);
    return ok;
}

static bool read_error_part(CloneReader *reader, JSValueConst error, Tag tag) {
    const char *name = tag == TAG_ERROR_MESSAGE ? "message"
                       : tag == TAG_ERROR_STACK ? "stack"
                       : tag == TAG_ERROR_CAUSE ? "cause"
                                                : NULL;
    if (!name) return refuse(reader);
    JSValue value = tag == TAG_ERROR_CAUSE ? read_value(reader) : clone_read_string(reader);
    return !JS_IsException(value) && object_define_hidden(reader->ctx, error, name, value);
}

static bool read_item(CloneReader *reader, size_t depth, Tag tag) {
    JSContext *ctx = reader->ctx;
    JSValue value = read_tagged(reader, tag);
    if (JS_IsException(value)) return false;
    Frame *frame = frame_at(reader, depth);
    if (frame->member_count++ % 2 == 0 && frame->tag == TAG_MAP) {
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

static bool expect_count(CloneReader *reader, uint32_t expected) {
    uint32_t count;
    return clone_take_count(reader, &count) && (count == expected || refuse(reader));
}

/* An array gets its length last, which keeps one without holes in the engine's fast form. */
static bool read_end(CloneReader *reader, const Frame *frame) {
    JSContext *ctx = reader->ctx;
    if (frame->tag == TAG_ERROR) return true;
    if (frame->tag == TAG_MAP && frame->member_count % 2) return refuse(reader);
    if (!expect_count(reader, frame->member_count)) return false;
    return !is_array(frame) ||
           (expect_count(reader, frame->length) &&
            JS_SetPropertyStr(ctx, frame->object, "length", JS_NewUint32(ctx, frame->length)) >= 0);
}

static void pop_frame(CloneReader *reader, size_t depth) {
    JS_FreeValue(reader->ctx, frame_at(reader, depth)->key);
    reader->frames.size -= sizeof(Frame);
}

static bool read_member(CloneReader *reader, size_t depth) {
    Frame *frame = frame_at(reader, depth);
    Tag tag;
    if (!clone_take_tag(reader, &tag)) return false;
    if (frame->tag == TAG_DENSE_ARRAY && frame->element_count < frame->length)
        return read_element(reader, frame, tag);
    if (tag == clone_end_of(frame->tag)) {
        bool ok = read_end(reader, frame);
        pop_frame(reader, depth);
        return ok;
    }
    if (frame->tag == TAG_ERROR) return read_error_part(reader, frame->object, tag);
    if (frame->tag == TAG_MAP || frame->tag == TAG_SET) return read_item(reader, depth, tag);
    return read_property(reader, frame, tag);
}

JSValue clone_reader_next(CloneReader *reader) {
    size_t outer_frames = reader->frames.size;
    JSValue value = read_value(reader);
    while (reader->frames.size > outer_frames) {
        size_t depth = reader->frames.size / sizeof(Frame) - 1;
        if (JS_IsException(value))
            pop_frame(reader, depth);
        else if (!read_member(reader, depth))
            value_replace(reader->ctx, &value, JS_EXCEPTION);
    }
    return value;
}

void clone_reader_free(JSRuntime *rt, CloneReader *reader) {
    for (size_t i = 0; i < reader->objects.size / sizeof(JSValue); i++)
        JS_FreeValueRT(rt, ((JSValue *)reader->objects.data)[i]);
    bytes_free(&reader->objects);
    bytes_free(&reader->frames);
}
