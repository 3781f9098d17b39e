/* Clones a message once more, into a `vm` context. */
#include "engine/bind/objects.h"
#include "engine/clone/clone.h"
#include "web/messaging/marks.h"

typedef struct Copying {
    CloneDelegate delegate;
    JSValueConst ports, stand_ins;
} Copying;

static void refuse(JSContext *ctx, CloneDelegate *delegate, const char *reason) {
    throw_error(ctx, "ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE",
                "A message object could not be deserialized successfully in the target vm.Context");
}

static JSValue pack(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    if (!may_be_platform_object(engine_of(ctx)->ctx, object)) return JS_UNDEFINED;
    JSValueConst ports = container_of(delegate, Copying, delegate)->ports;
    JSValue index = object_invoke(ctx, ports, "indexOf", 1, &object);
    if (JS_VALUE_GET_TAG(index) != JS_TAG_INT || JS_VALUE_GET_INT(index) < 0) {
        JS_FreeValue(ctx, index);
        refuse(ctx, delegate, NULL);
        return JS_EXCEPTION;
    }
    JSValue parts = JS_NewArray(ctx);
    array_put(ctx, &parts, 0, index);
    return parts;
}

static JSValue unpack(JSContext *ctx, CloneDelegate *delegate, JSValueConst parts) {
    return JS_GetPropertyUint32(ctx, container_of(delegate, Copying, delegate)->stand_ins,
                                JS_VALUE_GET_INT(JS_GetPropertyUint32(ctx, parts, 0)));
}

static JSValue copy_here(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Copying copying = {{pack, unpack, refuse}, argv[1], argv[2]};
    Clone clone = {0};
    JSValue copy = clone_write(ctx, &clone, argv[0], &copying.delegate)
                       ? clone_read(ctx, &clone, &copying.delegate)
                       : JS_EXCEPTION;
    clone_free(&clone);
    return copy;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("copyHere", 3, copy_here),
};

JSValue context_copy_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
