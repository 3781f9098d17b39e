/* When the loop started, and how long it has waited. */
#include "engine/bind/objects.h"
#include "node/state.h"
#include "web/threads/worker.h"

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

static JSValue times_of_worker(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Worker *worker = worker_find(ctx, JS_VALUE_GET_INT(argv[0]));
    if (!worker) return JS_UNDEFINED;
    Time now = loop_peek_time(loop_of(ctx));
    cluster_lock(worker->cluster);
    const NodeHost *node = worker->agent ? worker->agent->host_state : NULL;
    Time start = node ? node->loop_start : 0, idle = node ? node->idle_time : 0;
    Time idle_since = node ? node->idle_since : 0;
    cluster_unlock(worker->cluster);
    if (!start) return JS_UNDEFINED;
    if (idle_since && idle_since < now) idle += now - idle_since;

    JSValue times = JS_NewObject(ctx);
    Time active = time_max(now - start - idle, 0);
    if (!object_set(ctx, times, "idle", JS_NewFloat64(ctx, time_to_ms(idle))) ||
        !object_set(ctx, times, "active", JS_NewFloat64(ctx, time_to_ms(active))))
        value_replace(ctx, &times, JS_EXCEPTION);
    return times;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("timesOfWorker", 1, times_of_worker),
    JS_CFUNC_DEF("loopStart", 0, loop_start),
    JS_CFUNC_DEF("idleTime", 0, idle_time),
    JS_CFUNC_DEF("busyTime", 0, busy_time),
};

JSValue loop_times_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
