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

/* Gives [status, priority], since either may be negative. */
static JSValue get_priority(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int pid, priority = 0;
    if (JS_ToInt32(ctx, &pid, argv[0])) return JS_EXCEPTION;
    int status = platform_of(loop_of(ctx))->get_priority(pid, &priority);
    JSValue pair[] = {JS_NewInt32(ctx, status), JS_NewInt32(ctx, priority)};
    return JS_NewArrayFrom(ctx, countof(pair), pair);
}

static JSValue set_priority(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int pid, priority;
    if (!agent_require_access(ctx, ACCESS_PROCESSES, "os.setPriority") ||
        JS_ToInt32(ctx, &pid, argv[0]) || JS_ToInt32(ctx, &priority, argv[1]))
        return JS_EXCEPTION;
    return JS_NewInt32(ctx, platform_of(loop_of(ctx))->set_priority(pid, priority));
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("system", 0, describe, TOPIC_SYSTEM),
    JS_CFUNC_MAGIC_DEF("load", 0, describe, TOPIC_LOAD),
    JS_CFUNC_MAGIC_DEF("userInfo", 0, describe, TOPIC_USER),
    JS_CFUNC_MAGIC_DEF("cpus", 0, describe, TOPIC_PROCESSORS),
    JS_CFUNC_MAGIC_DEF("interfaces", 0, describe, TOPIC_INTERFACES),
    JS_CFUNC_DEF("getPriority", 1, get_priority),
    JS_CFUNC_DEF("setPriority", 2, set_priority),
};

JSValue os_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
