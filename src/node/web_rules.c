#include "node/web_rules.h"

#include "engine/bind/builtins.h"

static JSValue get_stream(JSContext *ctx, JSValueConst self, int descriptor) {
    JSValue number = JS_NewInt32(ctx, descriptor);
    return builtin_call(ctx, "node/console/global", "getStream", 1, &number);
}

static JSValue set_stream(JSContext *ctx, JSValueConst self, JSValueConst stream, int descriptor) {
    JSValueConst arguments[] = {JS_NewInt32(ctx, descriptor), stream};
    return builtin_call(ctx, "node/console/global", "setStream", 2, arguments);
}

static bool complete_console(JSContext *ctx, JSValueConst console) {
    static const LazyProperty members[] = {
        {"Console", "node/console/console", "Console", true},
    };
    static const JSCFunctionListEntry streams[] = {
        JS_CGETSET_MAGIC_DEF("_stdout", get_stream, set_stream, 1),
        JS_CGETSET_MAGIC_DEF("_stderr", get_stream, set_stream, 2),
    };
    return lazy_properties_define(ctx, console, members, countof(members)) &&
           JS_SetPropertyFunctionList(ctx, console, streams, countof(streams)) == 0;
}

const WebRules node_web_rules = {
    .module = "node/web_host",
    .console_module = "node/console/global",
    .complete_console = complete_console,
    .colours_console = true,
    .clock_grain = 1,
    .has_error_codes = true,
    .shows_interfaces = true,
    .emitter_module = "node/events/target_rules",
    .abort_message = "This operation was aborted",
    .timeout_message = "The operation was aborted due to timeout",
    .main_thread_may_block = true,
};
