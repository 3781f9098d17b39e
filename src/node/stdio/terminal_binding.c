/* What a descriptor leads to. */
#include "agent/agent.h"
#include "engine/bind/values.h"

static JSValue kind_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    switch (platform_of(loop_of(ctx))->descriptor_kind(fd)) {
    case DESCRIPTOR_TERMINAL:
        return JS_NewString(ctx, "tty");
    case DESCRIPTOR_FILE:
        return JS_NewString(ctx, "fs");
    case DESCRIPTOR_TCP:
    case DESCRIPTOR_PIPE:
        return JS_NewString(ctx, "pipe");
    default:
        return JS_UNDEFINED;
    }
}

static JSValue window_extent(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int is_height) {
    int32_t fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    int columns, rows;
    if (platform_of(loop_of(ctx))->terminal_size(fd, &columns, &rows) < 0) return JS_UNDEFINED;
    return JS_NewInt32(ctx, is_height ? rows : columns);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("kindOf", 1, kind_of),
    JS_CFUNC_MAGIC_DEF("columnsOf", 1, window_extent, false),
    JS_CFUNC_MAGIC_DEF("rowsOf", 1, window_extent, true),
};

JSValue terminal_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
