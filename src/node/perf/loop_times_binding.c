/* When the loop started, and how long it has waited. */
#include "engine/bind/values.h"
#include "node/state.h"

static JSValue loop_start(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Time start = node_of(ctx)->loop_start;
    return JS_NewFloat64(ctx, start ? time_to_ms(start - agent_of(ctx)->time_origin) : -1);
}

static JSValue idle_time(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewFloat64(ctx, time_to_ms(node_of(ctx)->idle_time));
}

static JSValue busy_time(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Time elapsed = loop_peek_time(loop_of(ctx)) - agent_of(ctx)->time_origin;
    return JS_NewFloat64(ctx, time_to_ms(elapsed - node_of(ctx)->idle_time));
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("loopStart", 0, loop_start),
    JS_CFUNC_DEF("idleTime", 0, idle_time),
    JS_CFUNC_DEF("busyTime", 0, busy_time),
};

JSValue loop_times_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
