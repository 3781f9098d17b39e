/* Facts about the machine. */
#include "agent/agent.h"
#include "engine/bind/values.h"

static JSValue describe(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                        int topic) {
    Bytes json = {0};
    int status = platform_of(loop_of(ctx))->describe((Topic)topic, &json);
    JSValue record = status < 0 ? throw_error(ctx, "ERR_SYSTEM_ERROR", "%s", error_message(status))
                                : JS_ParseJSON(ctx, json.data, json.size, "os");
    bytes_free(&json);
    return record;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("system", 0, describe, TOPIC_SYSTEM),
    JS_CFUNC_MAGIC_DEF("load", 0, describe, TOPIC_LOAD),
    JS_CFUNC_MAGIC_DEF("userInfo", 0, describe, TOPIC_USER),
    JS_CFUNC_MAGIC_DEF("cpus", 0, describe, TOPIC_PROCESSORS),
    JS_CFUNC_MAGIC_DEF("interfaces", 0, describe, TOPIC_INTERFACES),
};

JSValue os_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
