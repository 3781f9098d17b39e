/* A clone's writer and reader, for v8.Serializer and v8.Deserializer. What the clone leaves to its
 * delegate goes to the `hooks` that script passes with each value. */
#include "engine/bind/objects.h"
#include "engine/clone/reader.h"
#include "engine/clone/writer.h"

typedef struct Serializer {
    Clone clone;
    CloneWriter writer;
    CloneReader reader;
} Serializer;

typedef struct Hooks {
    CloneDelegate delegate;
    JSValueConst object;
    bool views_are_host_objects;
} Hooks;

static SharedClassId serializer_class;

static JSValue call_hook(JSContext *ctx, CloneDelegate *delegate, const char *name,
                         JSValueConst argument) {
    return object_invoke(ctx, container_of(delegate, Hooks, delegate)->object, name, 1, &argument);
}

/* As in Node, a host object is one whose class is written in C. */
static JSValue pack(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    JSClassID class = JS_GetClassID(object);
    bool is_view = class >= JS_CLASS_UINT8C_ARRAY && class <= JS_CLASS_DATAVIEW;
    bool is_host = is_view ? container_of(delegate, Hooks, delegate)->views_are_host_objects
                           : class >= JS_CLASS_INIT_COUNT && !JS_IsFunction(ctx, object);
    return is_host ? JS_DupValue(ctx, object) : JS_UNDEFINED;
}

static void refuse(JSContext *ctx, CloneDelegate *delegate, const char *reason) {
    JSValue text = JS_NewString(ctx, reason);
    JSValue error = JS_IsException(text) ? text : call_hook(ctx, delegate, "refusal", text);
    JS_FreeValue(ctx, text);
    if (!JS_IsException(error)) JS_Throw(ctx, error);
}

static bool write_host_object(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    JSValue result = call_hook(ctx, delegate, "writeHostObject", object);
    JS_FreeValue(ctx, result);
    return !JS_IsException(result);
}

static JSValue read_host_object(JSContext *ctx, CloneDelegate *delegate) {
    return call_hook(ctx, delegate, "readHostObject", JS_UNDEFINED);
}

static JSValue number_of_buffer(JSContext *ctx, CloneDelegate *delegate, JSValueConst buffer) {
    return call_hook(ctx, delegate, "numberOfBuffer", buffer);
}

static JSValue buffer_of_number(JSContext *ctx, CloneDelegate *delegate, uint32_t number) {
    return call_hook(ctx, delegate, "bufferOfNumber", JS_NewUint32(ctx, number));
}

static const CloneDelegate to_hooks = {
    .pack = pack,
    .refuse = refuse,
    .write_host_object = write_host_object,
    .read_host_object = read_host_object,
    .number_of_buffer = number_of_buffer,
    .buffer_of_number = buffer_of_number,
};

/* A hook may itself write a value, so the outer call's delegate is restored afterwards. */
static JSValue add_value(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    if (!serializer) return JS_EXCEPTION;
    CloneWriter *writer = &serializer->writer;
    CloneDelegate *outer = writer->delegate;
    Hooks hooks = {to_hooks, argv[1], JS_ToBool(ctx, argv[2])};
    writer->delegate = &hooks.delegate;
    bool ok = clone_writer_add(writer, argv[0]);
    writer->delegate = outer;
    return ok ? JS_TRUE : JS_EXCEPTION;
}

static JSValue add_varint(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    uint32_t high, low;
    if (!serializer || JS_ToUint32(ctx, &high, argv[0]) || JS_ToUint32(ctx, &low, argv[1]))
        return JS_EXCEPTION;
    clone_put_count(&serializer->writer, (uint64_t)high << 32 | low);
    return JS_UNDEFINED;
}

static JSValue add_bytes(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    bool ok = serializer && bytes_append_data(ctx, &serializer->clone.data, argv[0]);
    return ok ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue release(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    if (!serializer) return JS_EXCEPTION;
    Bytes *data = &serializer->clone.data;
    if (data->failed) return JS_ThrowOutOfMemory(ctx);
    JSValue buffer = JS_NewArrayBufferCopy(ctx, (const uint8_t *)bytes_text(data), data->size);
    bytes_free(data);
    serializer->reader.position = 0;
    return buffer;
}

static JSValue take_value(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    if (!serializer) return JS_EXCEPTION;
    CloneReader *reader = &serializer->reader;
    CloneDelegate *outer = reader->delegate;
    Hooks hooks = {to_hooks, argv[0]};
    reader->delegate = &hooks.delegate;
    reader->lacks_view_flags = JS_ToBool(ctx, argv[1]);
    JSValue value = clone_reader_next(reader);
    reader->delegate = outer;
    return value;
}

static JSValue take_varint(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    uint64_t number;
    if (!serializer || !clone_take_varint(&serializer->reader, &number)) return JS_EXCEPTION;
    JSValue halves[] = {JS_NewUint32(ctx, number >> 32), JS_NewUint32(ctx, (uint32_t)number)};
    return JS_NewArrayFrom(ctx, countof(halves), halves);
}

static JSValue skip(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer *serializer = JS_GetOpaque2(ctx, self, serializer_class);
    uint64_t size;
    if (!serializer || JS_ToIndex(ctx, &size, argv[0]) || !clone_take(&serializer->reader, size))
        return JS_EXCEPTION;
    return JS_NewInt64(ctx, (int64_t)(serializer->reader.position - size));
}

static void mark_all(JSRuntime *rt, const Bytes *objects, JS_MarkFunc *mark) {
    for (size_t i = 0; i < objects->size / sizeof(JSValue); i++)
        JS_MarkValue(rt, ((const JSValue *)objects->data)[i], mark);
}

static void serializer_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    const Serializer *serializer = JS_GetOpaque(object, serializer_class);
    if (!serializer) return;
    mark_all(rt, &serializer->writer.objects, mark);
    mark_all(rt, &serializer->reader.objects, mark);
}

static void serializer_finalize(JSRuntime *rt, JSValue object) {
    Serializer *serializer = JS_GetOpaque(object, serializer_class);
    if (!serializer) return;
    clone_writer_free(rt, &serializer->writer);
    clone_reader_free(rt, &serializer->reader);
    clone_free(&serializer->clone);
    js_free_rt(rt, serializer);
}

static JSValue create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue object = JS_NewObjectClass(ctx, (int)serializer_class);
    Serializer *serializer = JS_IsException(object) ? NULL : js_mallocz(ctx, sizeof *serializer);
    if (!serializer) {
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    serializer->writer = (CloneWriter){.ctx = ctx, .clone = &serializer->clone};
    serializer->reader = (CloneReader){.ctx = ctx, .clone = &serializer->clone};
    JS_SetOpaque(object, serializer);
    return object;
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_DEF("addValue", 3, add_value),     JS_CFUNC_DEF("addVarint", 2, add_varint),
    JS_CFUNC_DEF("addBytes", 1, add_bytes),     JS_CFUNC_DEF("release", 0, release),
    JS_CFUNC_DEF("takeValue", 2, take_value),   JS_CFUNC_DEF("skip", 1, skip),
    JS_CFUNC_DEF("takeVarint", 0, take_varint),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("createClone", 0, create),
};

JSValue serializer_binding(JSContext *ctx) {
    static const JSClassDef definition = {
        .class_name = "Clone", .finalizer = serializer_finalize, .gc_mark = serializer_mark};
    if (!class_define(ctx, &serializer_class, &definition, methods, countof(methods)))
        return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
