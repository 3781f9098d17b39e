/* Writes containers, with a stack of its own in place of recursion. */
#include <stdlib.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "engine/clone/writer.h"

/* A container whose members are being written: an object's `keys`, or else the `items` of a Map, a
 * Set or an error. Both are taken beforehand, as getters may change the container. */
typedef struct Frame {
    Tag tag;
    JSValueConst object;
    JSPropertyEnum *keys;
    JSValue items; /* an array */
    uint32_t count, next;
    uint32_t written; /* what the container's end counts */
    uint32_t length;  /* of an array */
} Frame;

static bool out_of_memory(CloneWriter *writer) {
    JS_ThrowOutOfMemory(writer->ctx);
    return false;
}

bool clone_writer_remember(CloneWriter *writer, JSValueConst object) {
    JSValue *slot = bytes_extend(&writer->objects, sizeof *slot);
    if (!slot) return out_of_memory(writer);
    *slot = JS_DupValue(writer->ctx, object);
    uintptr_t count = writer->objects.size / sizeof *slot;
    return table_put(&writer->seen, (uintptr_t)JS_VALUE_GET_PTR(object), (void *)count) ||
           out_of_memory(writer);
}

/* Opening a container: each of these fills in a frame, and writes what comes before the members. */

static bool open_properties(CloneWriter *writer, Frame *frame) {
    JSContext *ctx = writer->ctx;
    if (JS_GetOwnPropertyNames(ctx, &frame->keys, &frame->count, frame->object,
                               JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
        return false;
    if (JS_GetClassID(frame->object) == JS_CLASS_OBJECT) {
        clone_put_tag(writer, frame->tag = TAG_OBJECT);
        return true;
    }
    if (!array_length(ctx, frame->object, &frame->length)) return false;
    bool is_dense = frame->length <= frame->count;
    if (is_dense && frame->length > 0) {
        /* Indices come first, in order. */
        JSAtom last = JS_NewAtomUInt32(ctx, frame->length - 1);
        is_dense = frame->keys[frame->length - 1].atom == last;
        JS_FreeAtom(ctx, last);
    }
    clone_put_tag(writer, frame->tag = is_dense ? TAG_DENSE_ARRAY : TAG_SPARSE_ARRAY);
    clone_put_count(writer, frame->length);
    return true;
}

/* The callback of forEach(value, key): appends a Map's key, and the value, to the array in `data`.
 */
static JSValue collect_entry(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int per_entry, JSValue *data) {
    for (int i = per_entry - 1; i >= 0; i--)
        if (!array_append(ctx, data[0], JS_DupValue(ctx, argv[i]))) return JS_EXCEPTION;
    return JS_UNDEFINED;
}

static bool open_collection(CloneWriter *writer, Frame *frame) {
    JSContext *ctx = writer->ctx;
    bool is_map = JS_IsMap(frame->object);
    clone_put_tag(writer, frame->tag = is_map ? TAG_MAP : TAG_SET);
    frame->items = JS_NewArray(ctx);
    if (JS_IsException(frame->items)) return false;
    JSValue collect = JS_NewCFunctionData(ctx, collect_entry, 2, is_map ? 2 : 1, 1, &frame->items);
    if (JS_IsException(collect)) return false;
    JSValue result = class_invoke(ctx, frame->object, "forEach", 1, &collect);
    JS_FreeValue(ctx, collect);
    JS_FreeValue(ctx, result);
    return !JS_IsException(result) && array_length(ctx, frame->items, &frame->count);
}

/* JS_UNINITIALIZED if there is no such property, or if it is an accessor. */
static JSValue own_value(JSContext *ctx, JSValueConst object, const char *name) {
    JSPropertyDescriptor property;
    JSAtom key = JS_NewAtom(ctx, name);
    int found = key == JS_ATOM_NULL ? -1 : JS_GetOwnProperty(ctx, &property, object, key);
    JS_FreeAtom(ctx, key);
    if (found <= 0) return found < 0 ? JS_EXCEPTION : JS_UNINITIALIZED;
    JS_FreeValue(ctx, property.getter);
    JS_FreeValue(ctx, property.setter);
    return property.flags & JS_PROP_GETSET ? JS_UNINITIALIZED : property.value;
}

/* Consumes `text`, and writes it only if it is a string. */
static bool write_error_text(CloneWriter *writer, Tag tag, JSValue text) {
    bool ok = !JS_IsException(text);
    if (JS_IsString(text)) {
        clone_put_tag(writer, tag);
        ok = clone_write_primitive(writer, text);
    }
    JS_FreeValue(writer->ctx, text);
    return ok;
}

static bool open_error(CloneWriter *writer, Frame *frame) {
    JSContext *ctx = writer->ctx;
    JSValueConst error = frame->object;
    const char *name = object_get_text(ctx, error, "name");
    if (!name) return false;
    clone_put_tag(writer, frame->tag = TAG_ERROR);
    for (int i = 0; i < ERROR_TYPE_COUNT; i++)
        if (strcmp(name, clone_error_types[i].name) == 0)
            clone_put_tag(writer, clone_error_types[i].letter);
    JS_FreeCString(ctx, name);

    JSValue message = own_value(ctx, error, "message");
    if (!JS_IsException(message) && !JS_IsUninitialized(message))
        value_replace(ctx, &message, JS_ToString(ctx, message));
    if (!write_error_text(writer, TAG_ERROR_MESSAGE, message) ||
        !write_error_text(writer, TAG_ERROR_STACK, JS_GetPropertyStr(ctx, error, "stack")))
        return false;

    JSValue cause = own_value(ctx, error, "cause");
    if (JS_IsException(cause) || JS_IsUninitialized(cause)) return !JS_IsException(cause);
    clone_put_tag(writer, TAG_ERROR_CAUSE);
    frame->items = JS_NewArray(ctx);
    array_put(ctx, &frame->items, frame->count++, cause);
    return !JS_IsException(frame->items);
}

static void frame_free(JSContext *ctx, Frame *frame) {
    JS_FreePropertyEnum(ctx, frame->keys, frame->count);
    JS_FreeValue(ctx, frame->items);
}

static bool open_container(CloneWriter *writer, JSValueConst object,
                           bool (*open)(CloneWriter *, Frame *)) {
    Frame frame = {.object = object, .items = JS_UNDEFINED};
    if (clone_writer_remember(writer, object) && open(writer, &frame)) {
        bytes_append(&writer->frames, &frame, sizeof frame);
        if (!writer->frames.failed) return true;
        out_of_memory(writer);
    }
    frame_free(writer->ctx, &frame);
    return false;
}

/* Members */

static Frame *top_frame(CloneWriter *writer) {
    return (Frame *)(writer->frames.data + writer->frames.size) - 1;
}

/* An array index is written as a number. */
static bool write_key(CloneWriter *writer, JSAtom key) {
    JSContext *ctx = writer->ctx;
    JSValue name = JS_AtomToString(ctx, key);
    size_t size = 0;
    const char *text = JS_IsException(name) ? NULL : JS_ToCStringLen(ctx, &size, name);
    if (text && size > 0 && strspn(text, "0123456789") == size && (size == 1 || *text != '0')) {
        unsigned long long index = strtoull(text, NULL, 10);
        if (index < UINT32_MAX) value_replace(ctx, &name, JS_NewUint32(ctx, index));
    }
    bool ok = text && clone_write_primitive(writer, name);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, name);
    return ok;
}

/* Getters and the writing of a value may push a frame, and so move `frame`. */
static bool write_next_member(CloneWriter *writer, Frame *frame) {
    JSContext *ctx = writer->ctx;
    uint32_t place = frame->next++;
    JSValue value;
    if (frame->keys) {
        JSAtom key = frame->keys[place].atom;
        bool is_element = frame->tag == TAG_DENSE_ARRAY && place < frame->length;
        int still_there = JS_GetOwnProperty(ctx, NULL, frame->object, key);
        if (is_element && still_there == 0) clone_put_tag(writer, TAG_HOLE);
        if (still_there <= 0) return still_there == 0;
        frame->written += !is_element;
        if (!is_element && !write_key(writer, key)) return false;
        value = JS_GetProperty(ctx, frame->object, key);
    } else {
        frame->written++;
        value = JS_GetPropertyUint32(ctx, frame->items, place);
    }
    bool ok = !JS_IsException(value) && clone_write_value(writer, value);
    JS_FreeValue(ctx, value);
    return ok;
}

static void close_container(CloneWriter *writer, Frame *frame) {
    clone_put_tag(writer, clone_end_of(frame->tag));
    if (frame->tag != TAG_ERROR) clone_put_count(writer, frame->written);
    if (frame->tag == TAG_DENSE_ARRAY || frame->tag == TAG_SPARSE_ARRAY)
        clone_put_count(writer, frame->length);
    frame_free(writer->ctx, frame);
    writer->frames.size -= sizeof *frame;
}

/* Values */

/* Consumes `packed`. */
static bool write_host_object(CloneWriter *writer, JSValueConst object, JSValue packed) {
    CloneDelegate *delegate = writer->delegate;
    clone_put_tag(writer, TAG_HOST_OBJECT);
    bool ok =
        !JS_IsException(packed) && clone_writer_remember(writer, object) &&
        (delegate->write_host_object ? delegate->write_host_object(writer->ctx, delegate, packed)
                                     : clone_writer_add(writer, packed));
    JS_FreeValue(writer->ctx, packed);
    return ok;
}

bool clone_write_value(CloneWriter *writer, JSValueConst value) {
    if (!JS_IsObject(value)) return clone_write_primitive(writer, value);
    uintptr_t seen = (uintptr_t)table_get(&writer->seen, (uintptr_t)JS_VALUE_GET_PTR(value));
    if (seen) {
        clone_put_tag(writer, TAG_SEEN);
        clone_put_count(writer, seen - 1);
        return true;
    }
    JSValue packed = writer->delegate->pack(writer->ctx, writer->delegate, value);
    if (!JS_IsUndefined(packed)) return write_host_object(writer, value, packed);

    switch (JS_GetClassID(value)) {
    case JS_CLASS_OBJECT:
    case JS_CLASS_ARRAY:
        return open_container(writer, value, open_properties);
    case JS_CLASS_MAP:
    case JS_CLASS_SET:
        return open_container(writer, value, open_collection);
    case JS_CLASS_ERROR:
        return open_container(writer, value, open_error);
    default:
        return clone_write_simple_object(writer, value);
    }
}

bool clone_writer_add(CloneWriter *writer, JSValueConst value) {
    size_t outer_frames = writer->frames.size;
    bool ok = clone_write_value(writer, value);
    while (writer->frames.size > outer_frames) {
        Frame *frame = top_frame(writer);
        if (ok && frame->next < frame->count)
            ok = write_next_member(writer, frame);
        else
            close_container(writer, frame);
    }
    return ok && (!writer->clone->data.failed || out_of_memory(writer));
}

void clone_writer_free(JSRuntime *rt, CloneWriter *writer) {
    for (size_t i = 0; i < writer->objects.size / sizeof(JSValue); i++)
        JS_FreeValueRT(rt, ((JSValue *)writer->objects.data)[i]);
    bytes_free(&writer->objects);
    bytes_free(&writer->frames);
    table_free(&writer->seen);
}
