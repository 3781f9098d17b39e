#include "web/globals.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "node/state.h"

#define TIMERS "node/timers/timers_binding"

static const LazyProperty node_globals[] = {
    {"process", "node/modules/process", NULL, false},
    {"Buffer", "node/modules/buffer", "Buffer", false},
    MEMBER("navigator", "node/navigator"),
    INTERFACE("Navigator", "node/navigator"),
    {"MessageChannel", "node/worker/message_port", "MessageChannel", false},
    {"MessagePort", "node/worker/message_port", "MessagePort", false},
    INTERFACE("CompressionStream", "node/zlib/web_streams"),
    INTERFACE("DecompressionStream", "node/zlib/web_streams"),
    {"setTimeout", TIMERS, "setTimeout", true},
    {"clearTimeout", TIMERS, "clearTimeout", true},
    {"setInterval", TIMERS, "setInterval", true},
    {"clearInterval", TIMERS, "clearInterval", true},
    {"setImmediate", TIMERS, "setImmediate", true},
    {"clearImmediate", TIMERS, "clearImmediate", true},
    {"queueMicrotask", TIMERS, "queueMicrotask", true},
};

bool node_globals_install(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    bool installed = web_globals_install(ctx, global) &&
                     lazy_properties_define(ctx, global, node_globals, countof(node_globals)) &&
                     JS_SetPropertyStr(ctx, global, "global", JS_DupValue(ctx, global)) >= 0;
    JS_FreeValue(ctx, global);
    return installed;
}
