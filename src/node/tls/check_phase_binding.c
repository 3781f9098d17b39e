/* Node's own work in the check phase, which goes before the program's immediates. */
#include "engine/bind/values.h"
#include "node/state.h"

typedef struct CheckTask {
    Task task;
    Wait wait;
    JSValue callback;
} CheckTask;

static void drop(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    CheckTask *self = container_of(task, CheckTask, task);
    wait_end(loop, &self->wait);
    JS_FreeValue(ctx, self->callback);
    js_free(ctx, self);
}

static void run(Task *task, Loop *loop) {
    CheckTask *self = container_of(task, CheckTask, task);
    wait_end(loop, &self->wait);
    engine_call_in_steps(engine_of_loop(loop), self->callback, 0, NULL);
    drop(task, loop);
}

static JSValue queue_first(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    static const TaskType type = {"TLS write callback", run, drop};
    NodeHost *node = node_of(ctx);
    CheckTask *self = js_mallocz(ctx, sizeof *self);
    if (!self) return JS_EXCEPTION;
    self->callback = JS_DupValue(ctx, argv[0]);
    task_init(&self->task, &type);
    wait_begin(node->loop, &self->wait, WAIT_IMMEDIATE, "socket.write", NULL);
    queue_push_front(node->loop, &node->immediates, &self->task, &self->wait);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("queueBeforeImmediates", 1, queue_first),
};

JSValue check_phase_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
