#include "node/timers/immediate.h"

#include "engine/bind/direct.h"
#include "engine/bind/values.h"
#include "node/timers/scheduled.h"

typedef struct Immediate {
    Scheduled scheduled;
    Task task;
    Wait wait; /* active until it runs or is cleared */
} Immediate;

static SharedClassId immediate_class;

static void drop_immediate(Task *task, Loop *loop) {
    Immediate *immediate = container_of(task, Immediate, task);
    wait_end(loop, &immediate->wait);
    value_replace(engine_of_loop(loop)->ctx, &immediate->scheduled.callback, JS_UNDEFINED);
    scheduled_release(engine_of_loop(loop), &immediate->scheduled);
}

static void run_immediate(Task *task, Loop *loop) {
    Immediate *immediate = container_of(task, Immediate, task);
    Engine *engine = engine_of_loop(loop);
    wait_end(loop, &immediate->wait);
    JSValue object = scheduled_call(engine, &immediate->scheduled);
    drop_immediate(task, loop);
    JS_FreeValue(engine->ctx, object);
}

static const TaskType immediate_task = {"setImmediate", run_immediate, drop_immediate};

JSValue immediate_set(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                      JSValueConst *argv, int flags) {
    JSValueConst callback = optional_argument(argc, argv, 0);
    if (!JS_IsFunction(ctx, callback)) return throw_bad_callback(ctx, callback);
    NodeHost *node = node_of(ctx);
    JSValue object;
    Immediate *immediate = scheduled_new(node->engine, immediate_class, sizeof *immediate, callback,
                                         argc - 1, argv + 1, &object);
    if (!immediate) return JS_EXCEPTION;
    task_init(&immediate->task, &immediate_task);
    immediate->wait = (Wait){0};
    wait_begin(node->loop, &immediate->wait, WAIT_IMMEDIATE, "setImmediate", NULL);
    queue_push(node->loop, &node->immediates, &immediate->task, &immediate->wait);
    if (!scheduled_track(node, &immediate->scheduled, "Immediate"))
        value_replace(ctx, &object, JS_EXCEPTION);
    return object;
}

JSValue immediate_clear(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                        JSValueConst *argv, int flags) {
    Immediate *immediate = JS_GetOpaque(optional_argument(argc, argv, 0), immediate_class);
    if (immediate && immediate->wait.active) task_drop(loop_of(ctx), &immediate->task);
    return JS_UNDEFINED;
}

static JSValue dispose(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return immediate_clear(ctx, JS_UNDEFINED, JS_UNDEFINED, 1, &self, 0);
}

static JSValue set_referenced(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                              int referenced) {
    Immediate *immediate = JS_GetOpaque(self, immediate_class);
    if (immediate) wait_set_referenced(loop_of(ctx), &immediate->wait, referenced);
    return JS_DupValue(ctx, self);
}

static JSValue has_ref(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Immediate *immediate = JS_GetOpaque(self, immediate_class);
    return JS_NewBool(ctx, immediate && immediate->wait.active && !immediate->wait.unreferenced);
}

static JSValue get_callback(JSContext *ctx, JSValueConst self) {
    Immediate *immediate = JS_GetOpaque(self, immediate_class);
    return immediate ? JS_DupValue(ctx, immediate->scheduled.callback) : JS_UNDEFINED;
}

static JSValue get_destroyed(JSContext *ctx, JSValueConst self) {
    Immediate *immediate = JS_GetOpaque(self, immediate_class);
    return immediate ? JS_NewBool(ctx, !immediate->wait.active) : JS_UNDEFINED;
}

static const JSCFunctionListEntry immediate_members[] = {
    JS_CFUNC_MAGIC_DEF("ref", 0, set_referenced, true),
    JS_CFUNC_MAGIC_DEF("unref", 0, set_referenced, false),
    JS_CFUNC_DEF("hasRef", 0, has_ref),
    JS_CGETSET_DEF("_onImmediate", get_callback, NULL),
    JS_CGETSET_DEF("_destroyed", get_destroyed, NULL),
};

bool immediate_define_class(JSContext *ctx) {
    static const ScheduledDefinition definition = {"Immediate", immediate_members,
                                                   countof(immediate_members), dispose};
    return scheduled_class_define(ctx, &immediate_class, &definition);
}
