#include <string.h>

#include "base/table.h"
#include "engine/bind/objects.h"
#include "engine/clone/format.h"
#include "engine/core/shared_memory.h"

/* A container whose members are being written: an object's `keys`, or else the `items` of a Map or
 * a Set. Both are taken beforehand, as getters may change the container. */
typedef struct Frame {
    JSValueConst object;
    JSPropertyEnum *keys;
    JSValue items; /* an array */
    uint32_t count, next, written;
} Frame;

typedef struct Writer {
    JSContext *ctx;
    Clone *clone;
    CloneDelegate *delegate;
    Bytes frames;  /* of Frame */
    Table seen;    /* from an object's address to its number, plus one */
    Bytes objects; /* of JSValue: kept alive, so that no address is used twice */
} Writer;

static bool write_value(Writer *writer, JSValueConst value);

static bool out_of_memory(Writer *writer) {
    JS_ThrowOutOfMemory(writer->ctx);
    return false;
}

/* Running out of memory is sticky, so these cannot fail. */

static void put_tag(Writer *writer, Tag tag) {
    uint8_t byte = tag;
    bytes_append(&writer->clone->data, &byte, sizeof byte);
}

static void put_count(Writer *writer, uint32_t count) {
    bytes_append(&writer->clone->data, &count, sizeof count);
}

static void put_counted(Writer *writer, Tag tag, uint32_t count) {
    put_tag(writer, tag);
    put_count(writer, count);
}

static void put_text(Writer *writer, Tag tag, const void *bytes, size_t size) {
    put_counted(writer, tag, (uint32_t)size);
    bytes_append(&writer->clone->data, bytes, size);
}

/* Consumes `text`, which is NULL if the engine could not make it. */
static bool write_c_string(Writer *writer, Tag tag, const char *text, size_t size) {
    if (!text) return false;
    put_text(writer, tag, text, size);
    JS_FreeCString(writer->ctx, text);
    return true;
}

static bool write_as_text(Writer *writer, Tag tag, JSValueConst value) {
    size_t size = 0;
    const char *text = JS_ToCStringLen(writer->ctx, &size, value);
    return write_c_string(writer, tag, text, size);
}

/* Refusals */

static bool refuse(Writer *writer, const char *reason) {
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

static bool refuse_value(Writer *writer, JSValueConst value) {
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

/* Gives the object the next number. The reader counts alike. */
static bool remember(Writer *writer, JSValueConst object) {
    JSValue *slot = bytes_extend(&writer->objects, sizeof *slot);
    if (!slot) return out_of_memory(writer);
    *slot = JS_DupValue(writer->ctx, object);
    uintptr_t count = writer->objects.size / sizeof *slot;
    return table_put(&writer->seen, (uintptr_t)JS_VALUE_GET_PTR(object), (void *)count) ||
           out_of_memory(writer);
}

/* Objects that are made from parts */

/* Consumes the parts, any of which may be an exception. */
static bool write_parts(Writer *writer, Tag tag, JSValue *parts, uint32_t count) {
    bool ok = true;
    put_counted(writer, tag, count);
    for (uint32_t i = 0; i < count; i++) {
        ok = ok && !JS_IsException(parts[i]) && write_value(writer, parts[i]);
        JS_FreeValue(writer->ctx, parts[i]);
    }
    return ok;
}

static bool write_delegated(Writer *writer, JSValueConst array) {
    JSValue parts[MAX_PARTS];
    for (uint32_t i = 0; i < MAX_PARTS; i++)
        parts[i] = JS_GetPropertyUint32(writer->ctx, array, i);
    return write_parts(writer, TAG_DELEGATED, parts, MAX_PARTS);
}

/* `names` are the properties that the class's constructor takes, and end with NULL. */
static bool write_instance(Writer *writer, JSValueConst object, const char *const *names) {
    JSValue parts[MAX_PARTS] = {JS_NewUint32(writer->ctx, JS_GetClassID(object))};
    uint32_t count = 1;
    while (*names)
        parts[count++] = class_get(writer->ctx, object, *names++);
    return write_parts(writer, TAG_INSTANCE, parts, count);
}

static bool write_buffer(Writer *writer, JSValueConst buffer) {
    JSContext *ctx = writer->ctx;
    uint32_t limit = 0;
    JSValue resizable = class_get(ctx, buffer, "resizable");
    JSValue most = class_get(ctx, buffer, "maxByteLength");
    bool ok = JS_IsBool(resizable) && JS_IsNumber(most) && JS_ToUint32(ctx, &limit, most) == 0;
    JS_FreeValue(ctx, resizable);
    JS_FreeValue(ctx, most);

    size_t size;
    const uint8_t *bytes = ok ? JS_GetArrayBuffer(ctx, &size, buffer) : NULL;
    if (!bytes) {
        discard_exception(ctx);
        return refuse(writer, "An ArrayBuffer is detached and could not be cloned.");
    }
    put_text(writer, JS_ToBool(ctx, resizable) ? TAG_RESIZABLE_BUFFER : TAG_BUFFER, bytes, size);
    if (JS_ToBool(ctx, resizable)) put_count(writer, limit);
    return true;
}

static bool write_shared_buffer(Writer *writer, JSValueConst buffer) {
    Bytes *shared = &writer->clone->shared;
    SharedRange range;
    range.bytes = JS_GetArrayBuffer(writer->ctx, &range.size, buffer);
    put_counted(writer, TAG_SHARED_BUFFER, (uint32_t)(shared->size / sizeof range));
    bytes_append(shared, &range, sizeof range);
    if (shared->failed) return out_of_memory(writer);
    shared_memory_retain(range.bytes);
    return true;
}

/* Containers */

static Frame *push_frame(Writer *writer, JSValueConst object) {
    if (!remember(writer, object)) return NULL;
    Frame *frame = bytes_extend(&writer->frames, sizeof *frame);
    if (frame)
        *frame = (Frame){.object = object, .items = JS_UNDEFINED};
    else
        out_of_memory(writer);
    return frame;
}

static Frame *top_frame(Writer *writer) {
    return (Frame *)(writer->frames.data + writer->frames.size) - 1;
}

static void pop_frame(Writer *writer) {
    Frame *frame = top_frame(writer);
    JS_FreePropertyEnum(writer->ctx, frame->keys, frame->count);
    JS_FreeValue(writer->ctx, frame->items);
    writer->frames.size -= sizeof *frame;
}

static bool open_properties(Writer *writer, JSValueConst object) {
    Frame *frame = push_frame(writer, object);
    return frame && JS_GetOwnPropertyNames(writer->ctx, &frame->keys, &frame->count, object,
                                           JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) == 0;
}

static bool open_array(Writer *writer, JSValueConst array) {
    uint32_t length;
    if (!array_length(writer->ctx, array, &length)) return false;
    put_counted(writer, TAG_ARRAY, length);
    return open_properties(writer, array);
}

static bool open_error(Writer *writer, JSValueConst error) {
    static const char *const kept[] = {"stack", "message", "cause"};
    JSContext *ctx = writer->ctx;
    const char *text = object_get_text(ctx, error, "name");
    if (!text) return false;
    uint32_t kind = ERROR_KIND_COUNT - 1;
    while (kind > 0 && strcmp(text, clone_error_names[kind]) != 0)
        kind--;
    JS_FreeCString(ctx, text);
    put_counted(writer, TAG_ERROR, kind);

    Frame *frame = push_frame(writer, error);
    if (!frame || !(frame->keys = js_mallocz(ctx, countof(kept) * sizeof *frame->keys)))
        return false;
    for (; frame->count < countof(kept); frame->count++) {
        frame->keys[frame->count].atom = JS_NewAtom(ctx, kept[frame->count]);
        if (frame->keys[frame->count].atom == JS_ATOM_NULL) return false;
    }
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

static bool open_collection(Writer *writer, Tag tag, JSValueConst collection) {
    JSContext *ctx = writer->ctx;
    put_tag(writer, tag);
    Frame *frame = push_frame(writer, collection);
    if (!frame) return false;
    frame->items = JS_NewArray(ctx);
    if (JS_IsException(frame->items)) return false;
    JSValue collect =
        JS_NewCFunctionData(ctx, collect_entry, 2, tag == TAG_MAP ? 2 : 1, 1, &frame->items);
    if (JS_IsException(collect)) return false;
    JSValue result = class_invoke(ctx, collection, "forEach", 1, &collect);
    JS_FreeValue(ctx, collect);
    JS_FreeValue(ctx, result);
    return !JS_IsException(result) && array_length(ctx, frame->items, &frame->count);
}

static bool write_key(Writer *writer, JSAtom key, uint32_t position) {
    JSAtom index = JS_NewAtomUInt32(writer->ctx, position);
    JS_FreeAtom(writer->ctx, index);
    if (key == index) {
        put_tag(writer, TAG_NEXT_INDEX);
        return true;
    }
    size_t size = 0;
    const char *text = JS_AtomToCStringLen(writer->ctx, &size, key);
    return write_c_string(writer, TAG_STRING, text, size);
}

/* Writing a value may push a frame, and so move `frame`. */
static bool write_next_member(Writer *writer, Frame *frame) {
    JSContext *ctx = writer->ctx;
    JSValue value;
    if (frame->keys) {
        JSAtom key = frame->keys[frame->next++].atom;
        int still_there = JS_GetOwnProperty(ctx, NULL, frame->object, key);
        if (still_there <= 0) return still_there == 0;
        if (!write_key(writer, key, frame->written++)) return false;
        value = JS_GetProperty(ctx, frame->object, key);
    } else {
        value = JS_GetPropertyUint32(ctx, frame->items, frame->next++);
    }
    bool ok = !JS_IsException(value) && write_value(writer, value);
    JS_FreeValue(ctx, value);
    return ok;
}

/* Values */

static bool write_whole_object(Writer *writer, JSValueConst object) {
    static const char *const regexp[] = {"source", "flags", NULL};
    static const char *const typed_array[] = {"buffer", "byteOffset", "length", NULL};
    static const char *const data_view[] = {"buffer", "byteOffset", "byteLength", NULL};
    JSContext *ctx = writer->ctx;
    JSClassID class = JS_GetClassID(object);
    switch (class) {
    case JS_CLASS_BOOLEAN:
    case JS_CLASS_NUMBER:
    case JS_CLASS_STRING:
    case JS_CLASS_BIG_INT:
        return write_parts(writer, TAG_BOXED,
                           (JSValue[]){class_invoke(ctx, object, "valueOf", 0, NULL)}, 1);
    case JS_CLASS_DATE:
        return write_parts(
            writer, TAG_INSTANCE,
            (JSValue[]){JS_NewUint32(ctx, class), class_invoke(ctx, object, "getTime", 0, NULL)},
            2);
    case JS_CLASS_REGEXP:
        return write_instance(writer, object, regexp);
    case JS_CLASS_ARRAY_BUFFER:
        return write_buffer(writer, object);
    case JS_CLASS_SHARED_ARRAY_BUFFER:
        return write_shared_buffer(writer, object);
    case JS_CLASS_DATAVIEW:
        return write_instance(writer, object, data_view);
    default:
        if (class >= JS_CLASS_UINT8C_ARRAY && class < JS_CLASS_DATAVIEW)
            return write_instance(writer, object, typed_array);
        return refuse_value(writer, object);
    }
}

static bool write_object(Writer *writer, JSValueConst object) {
    uintptr_t seen = (uintptr_t)table_get(&writer->seen, (uintptr_t)JS_VALUE_GET_PTR(object));
    if (seen) {
        put_counted(writer, TAG_SEEN, (uint32_t)(seen - 1));
        return true;
    }
    JSValue parts = writer->delegate->pack(writer->ctx, writer->delegate, object);
    if (!JS_IsUndefined(parts)) {
        bool ok = !JS_IsException(parts) && write_delegated(writer, parts);
        JS_FreeValue(writer->ctx, parts);
        return ok && remember(writer, object);
    }
    switch (JS_GetClassID(object)) {
    case JS_CLASS_OBJECT:
        put_tag(writer, TAG_OBJECT);
        return open_properties(writer, object);
    case JS_CLASS_ARRAY:
        return open_array(writer, object);
    case JS_CLASS_ERROR:
        return open_error(writer, object);
    case JS_CLASS_MAP:
        return open_collection(writer, TAG_MAP, object);
    case JS_CLASS_SET:
        return open_collection(writer, TAG_SET, object);
    default:
        return write_whole_object(writer, object) && remember(writer, object);
    }
}

/* A container is only opened here; clone_write() goes on with its members. */
static bool write_value(Writer *writer, JSValueConst value) {
    switch (JS_VALUE_GET_NORM_TAG(value)) {
    case JS_TAG_UNDEFINED:
        put_tag(writer, TAG_UNDEFINED);
        return true;
    case JS_TAG_NULL:
        put_tag(writer, TAG_NULL);
        return true;
    case JS_TAG_BOOL:
        put_tag(writer, JS_VALUE_GET_BOOL(value) ? TAG_TRUE : TAG_FALSE);
        return true;
    case JS_TAG_INT:
        put_counted(writer, TAG_INTEGER, (uint32_t)JS_VALUE_GET_INT(value));
        return true;
    case JS_TAG_FLOAT64:
        put_tag(writer, TAG_DOUBLE);
        bytes_append(&writer->clone->data, &(double){JS_VALUE_GET_FLOAT64(value)}, sizeof(double));
        return true;
    case JS_TAG_STRING:
    case JS_TAG_STRING_ROPE:
        return write_as_text(writer, TAG_STRING, value);
    case JS_TAG_BIG_INT:
    case JS_TAG_SHORT_BIG_INT:
        return write_as_text(writer, TAG_BIG_INT, value);
    case JS_TAG_OBJECT:
        return write_object(writer, value);
    default:
        return refuse_value(writer, value);
    }
}

bool clone_write(JSContext *ctx, Clone *clone, JSValueConst value, CloneDelegate *delegate) {
    Writer writer = {.ctx = ctx, .clone = clone, .delegate = delegate};
    bool ok = write_value(&writer, value);
    while (writer.frames.size > 0) {
        Frame *frame = top_frame(&writer);
        if (ok && frame->next < frame->count) {
            ok = write_next_member(&writer, frame);
        } else {
            put_tag(&writer, TAG_END);
            pop_frame(&writer);
        }
    }
    for (size_t i = 0; i < writer.objects.size / sizeof(JSValue); i++)
        JS_FreeValue(ctx, ((JSValue *)writer.objects.data)[i]);
    bytes_free(&writer.objects);
    bytes_free(&writer.frames);
    table_free(&writer.seen);
    return ok && (!clone->data.failed || out_of_memory(&writer));
}
