/* Passing a descriptor on to another thread, which then closes it if script does not. */
#include "engine/bind/values.h"
#include "node/fs/descriptors.h"

static JSValue release(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    descriptor_forget(ctx, fd);
    return JS_UNDEFINED;
}

static JSValue adopt(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    return descriptor_remember(ctx, fd, NULL) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue leave_open(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return descriptors_leave_open(ctx) ? JS_UNDEFINED : JS_EXCEPTION;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("leaveDescriptorsOpen", 0, leave_open),
    JS_CFUNC_DEF("releaseDescriptor", 1, release),
    JS_CFUNC_DEF("adoptDescriptor", 1, adopt),
};

JSValue descriptors_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
