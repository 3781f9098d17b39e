/* A structured clone that a script holds as bytes. Test runners copy and cache values that way. */
#include <string.h>

#include "engine/classes.h"
#include "engine/clone/clone.h"
#include "engine/objects.h"

static const char signature[] = "gyre clone 1";

typedef struct Serializer {
    CloneDelegate delegate;
    JSValueConst buffer_prototype;
} Serializer;

static void refuse(JSContext *ctx, CloneDelegate *delegate, const char *reason) {
    throw_error(ctx, NULL, "%s", reason);
}

/* A Buffer stands in the clone as [a copy of its bytes]. */
static JSValue pack(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    if (JS_GetClassID(object) != CLASS_FIRST_TYPED_ARRAY + JS_TYPED_ARRAY_UINT8)
        return JS_UNDEFINED;
    JSValue prototype = JS_GetPrototype(ctx, object);
    bool is_buffer = JS_SameValue(ctx, prototype, ((Serializer *)delegate)->buffer_prototype);
    JS_FreeValue(ctx, prototype);
    if (!is_buffer) return JS_UNDEFINED;

    size_t size;
    const uint8_t *bytes = typed_array_bytes(ctx, object, &size);
    JSValue parts = bytes ? JS_NewArray(ctx) : JS_EXCEPTION;
    if (!JS_IsException(parts) &&
        !array_append(ctx, parts, JS_NewArrayBufferCopy(ctx, bytes, size)))
        value_replace(ctx, &parts, JS_EXCEPTION);
    return parts;
}

static JSValue unpack(JSContext *ctx, CloneDelegate *delegate, JSValueConst parts) {
    JSValue arguments[] = {JS_GetPropertyUint32(ctx, parts, 0), JS_UNDEFINED, JS_UNDEFINED};
    JSValue view = JS_NewTypedArray(ctx, countof(arguments), arguments, JS_TYPED_ARRAY_UINT8);
    JS_FreeValue(ctx, arguments[0]);
    if (!JS_IsException(view) &&
        JS_SetPrototype(ctx, view, ((Serializer *)delegate)->buffer_prototype) < 0)
        value_replace(ctx, &view, JS_EXCEPTION);
    return view;
}

static JSValue serialize(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Serializer serializer = {{pack, unpack, refuse}, argv[1]};
    Clone clone = {0};
    JSValue result = JS_EXCEPTION;
    if (clone_write(ctx, &clone, argv[0], &serializer.delegate)) {
        bytes_append(&clone.data, signature, sizeof signature);
        if (clone.shared.size)
            throw_error(ctx, NULL, "#<SharedArrayBuffer> could not be cloned.");
        else
            result = clone.data.failed ? JS_ThrowOutOfMemory(ctx)
                                       : uint8_array_copy(ctx, clone.data.data, clone.data.size);
    }
    clone_free(&clone);
    return result;
}

static JSValue deserialize(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    const uint8_t *bytes = typed_array_bytes(ctx, argv[0], &size);
    if (!bytes) return JS_EXCEPTION;
    if (size < sizeof signature ||
        memcmp(bytes + size - sizeof signature, signature, sizeof signature) != 0)
        return throw_error(ctx, NULL, "Unable to deserialize data that gyre did not serialize");

    Serializer serializer = {{pack, unpack, refuse}, argv[1]};
    Clone clone = {0};
    bytes_append(&clone.data, bytes, size - sizeof signature);
    JSValue value = clone.data.failed ? JS_ThrowOutOfMemory(ctx)
                                      : clone_read(ctx, &clone, &serializer.delegate);
    clone_free(&clone);
    return value;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("serialize", 2, serialize),
    JS_CFUNC_DEF("deserialize", 2, deserialize),
};

JSValue serialize_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
