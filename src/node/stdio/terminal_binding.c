/* What a descriptor leads to. */
#include <sys/ioctl.h>
#include <uv.h>

#include "engine/bind/values.h"

static JSValue kind_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    switch (uv_guess_handle(fd)) {
    case UV_TTY:
        return JS_NewString(ctx, "tty");
    case UV_FILE:
        return JS_NewString(ctx, "fs");
    case UV_TCP:
    case UV_NAMED_PIPE:
        return JS_NewString(ctx, "pipe");
    default:
        return JS_UNDEFINED;
    }
}

static JSValue window_extent(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int is_height) {
    int32_t fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size)) return JS_UNDEFINED;
    return JS_NewInt32(ctx, is_height ? size.ws_row : size.ws_col);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("kindOf", 1, kind_of),
    JS_CFUNC_MAGIC_DEF("columnsOf", 1, window_extent, false),
    JS_CFUNC_MAGIC_DEF("rowsOf", 1, window_extent, true),
};

JSValue terminal_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
