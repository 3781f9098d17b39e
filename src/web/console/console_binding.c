#include "engine/values.h"
#include "web/agent.h"

static JSValue print(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int stream) {
    Bytes line = {0};
    for (int i = 0; i < argc; i++) {
        const char *text = JS_ToCString(ctx, argv[i]);
        bytes_printf(&line, "%s%s", i ? " " : "", text ? text : "");
        JS_FreeCString(ctx, text);
    }
    bytes_append_text(&line, "\n");
    agent_write(agent_of(ctx), stream, line.data, line.size);
    bytes_free(&line);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_MAGIC_DEF("log", 0, print, OUTPUT_STDOUT),
    JS_CFUNC_MAGIC_DEF("error", 0, print, OUTPUT_STDERR),
};

JSValue console_binding(JSContext *ctx) {
    JSValue exports = JS_NewObject(ctx);
    JS_SetPropertyStr(ctx, exports, "console", object_with(ctx, methods, countof(methods)));
    return exports;
}
