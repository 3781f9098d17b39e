/* What gyre's own modules may ask of their agent, on either host. */
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/core/callback.h"
#include "engine/core/engine_hooks.h"
#include "engine/core/jobs.h"
#include "platform/platform.h"

static JSValue time_origin(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Loop *loop = loop_of(ctx);
    Time date = loop_since_epoch(loop);
    return JS_NewFloat64(ctx, time_to_ms(date - loop_peek_time(loop) + agent_of(ctx)->time_origin));
}

static JSValue now(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewFloat64(ctx, agent_time_stamp(agent_of(ctx), loop_now(loop_of(ctx))));
}

static JSValue write_output(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int may_fail) {
    Agent *agent = agent_of(ctx);
    int32_t descriptor;
    if (JS_ToInt32(ctx, &descriptor, argv[0]) < 0) return JS_EXCEPTION;
    size_t size;
    const char *data = data_borrow(ctx, argv[1], &size);
    if (!data) return JS_EXCEPTION;
    OutputStream stream = descriptor == OUTPUT_STDERR ? OUTPUT_STDERR : OUTPUT_STDOUT;
    int error = 0;
    if (may_fail)
        error = agent_try_write(agent, stream, data, size);
    else
        agent_write(agent, stream, data, size);
    data_release(ctx, argv[1], data);
    return agent->engine.stopped ? engine_stop(&agent->engine) : JS_NewInt32(ctx, -error);
}

static JSValue fill_random(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    uint8_t *bytes = typed_array_bytes(ctx, argv[0], &size);
    if (!bytes) return JS_EXCEPTION;
    Loop *loop = loop_of(ctx);
    if (argc > 1 && JS_ToBool(ctx, argv[1]))
        loop_tell_strategy(loop, NOTE_UNVARIED, "random values from `crypto`");
    platform_of(loop)->random(loop, bytes, size);
    return JS_UNDEFINED;
}

static JSValue queue_task(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const TaskType type = {"task", callback_task_run_in_steps, callback_task_free};
    Task *task = callback_task_new(engine_of(ctx), &type, argv[0], 0, NULL);
    if (!task) return JS_EXCEPTION;
    agent_of(ctx)->host->queue_task(agent_of(ctx), task, NULL);
    return JS_UNDEFINED;
}

static JSValue queue_microtask(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return jobs_enqueue_call(ctx, "microtask", argv[0]) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue start_hidden_timer(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Agent *agent = agent_of(ctx);
    double delay;
    if (JS_ToFloat64(ctx, &delay, argv[1]) < 0) return JS_EXCEPTION;
    return agent->host->start_hidden_timer(agent, argv[0], delay) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue report_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Engine *engine = engine_of(ctx);
    engine->policy->report(engine, argv[0]);
    return engine->stopped ? engine_stop(engine) : JS_UNDEFINED;
}

static JSValue note(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int kind) {
    engine_hooks_notify(engine_of(ctx), (Notice)kind, argv);
    return JS_UNDEFINED;
}

static Access access_named(const char *name) {
    if (strcmp(name, "files") == 0) return ACCESS_FILES;
    return strcmp(name, "network") == 0 ? ACCESS_NETWORK : ACCESS_PROCESSES;
}

static JSValue require_access(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *access = JS_ToCString(ctx, argv[0]);
    const char *api = JS_ToCString(ctx, argv[1]);
    bool granted = access && api && agent_check_access(ctx, access_named(access), api);
    JS_FreeCString(ctx, access);
    JS_FreeCString(ctx, api);
    return granted ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue require_builtin(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *id = JS_ToCString(ctx, argv[0]);
    if (!id) return JS_EXCEPTION;
    JSValue exports = builtin_find(id) ? builtin_require(ctx, id) : JS_UNDEFINED;
    JS_FreeCString(ctx, id);
    return exports;
}

static JSValue builtin_ids(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue ids = JS_NewArray(ctx);
    for (uint32_t i = 0; i < builtin_count; i++)
        array_put(ctx, &ids, i, JS_NewString(ctx, builtin_table[i].id));
    return ids;
}

static JSValue get_web_host(JSContext *ctx, JSValueConst self) {
    return builtin_require(ctx, agent_of(ctx)->host->web->module);
}

static const JSCFunctionListEntry functions[] = {
    JS_CGETSET_DEF("webHost", get_web_host, NULL),
    JS_CFUNC_DEF("timeOrigin", 0, time_origin),
    JS_CFUNC_DEF("now", 0, now),
    JS_CFUNC_MAGIC_DEF("write", 2, write_output, false),
    JS_CFUNC_MAGIC_DEF("tryWrite", 2, write_output, true),
    JS_CFUNC_DEF("fillRandom", 1, fill_random),
    JS_CFUNC_DEF("queueTask", 1, queue_task),
    JS_CFUNC_DEF("queueMicrotask", 1, queue_microtask),
    JS_CFUNC_DEF("startHiddenTimer", 2, start_hidden_timer),
    JS_CFUNC_DEF("reportError", 1, report_error),
    JS_CFUNC_MAGIC_DEF("noteListener", 2, note, NOTICE_LISTENER),
    JS_CFUNC_MAGIC_DEF("noteRelay", 0, note, NOTICE_RELAY),
    JS_CFUNC_DEF("requireAccess", 2, require_access),
    JS_CFUNC_DEF("requireBuiltin", 1, require_builtin),
    JS_CFUNC_DEF("builtinIds", 0, builtin_ids),
};

JSValue agent_binding(JSContext *ctx) {
    const Agent *agent = agent_of(ctx);
    const Settings *settings = agent->settings;
    JSValue exports = object_with(ctx, functions, countof(functions));
    if (JS_IsException(exports)) return exports;
    if (object_define_hidden(ctx, exports, "host", JS_NewString(ctx, agent->host->name)) &&
        object_define_hidden(ctx, exports, "isMainThread", JS_NewBool(ctx, !agent->worker)) &&
        object_define_hidden(ctx, exports, "isVirtual",
                             JS_NewBool(ctx, settings->scheduler->is_virtual)) &&
        object_define_hidden(ctx, exports, "isOutputCaptured",
                             JS_NewBool(ctx, settings->write != NULL)))
        return exports;
    JS_FreeValue(ctx, exports);
    return JS_EXCEPTION;
}
