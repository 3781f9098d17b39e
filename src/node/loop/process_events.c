/* The events that the loop itself sends to `process`: its end, rejections and uncaught errors. */
#include <stdlib.h>

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "engine/core/engine_hooks.h"
#include "engine/rejections.h"
#include "node/async/scope.h"

#define LIFECYCLE "node/process/lifecycle"
#define REJECTIONS "node/process/rejections"

enum {
    EXIT_HANDLER_FAILED = 7
};

static bool call_builtin(Engine *engine, const char *id, const char *name, int argc,
                         JSValueConst *argv) {
    JSValue function = builtin_get(engine->ctx, id, name);
    if (JS_IsException(function)) {
        engine_report_exception(engine);
        return false;
    }
    bool returned = engine_call(engine, function, JS_UNDEFINED, argc, argv);
    JS_FreeValue(engine->ctx, function);
    return returned;
}

static void emit_before_exit(Task *task, Loop *loop) {
    call_builtin(engine_of_loop(loop), LIFECYCLE, "emitBeforeExit", 0, NULL);
}

static void emit_exit(Task *task, Loop *loop) {
    JSValue unsettled = JS_NewBool(NULL, node_of_loop(loop)->main_unsettled);
    call_builtin(engine_of_loop(loop), LIFECYCLE, "emitLastExit", 1, &unsettled);
}

static void emit_rejections(Task *task, Loop *loop) {
    Engine *engine = engine_of_loop(loop);
    JSValue promise;
    while (!JS_IsUndefined(promise = rejections_take_handled(engine))) {
        call_builtin(engine, REJECTIONS, "emitHandled", 1, &promise);
        JS_FreeValue(engine->ctx, promise);
    }
    /* Only the rejections that are here now are reported: one that a listener causes waits until
     * ticks and jobs have run. If a listener throws, Node drops the rest of these unreported. */
    bool goes_on = true;
    for (size_t left = rejections_seal(engine); left > 0; left--) {
        promise = rejections_take_unhandled(engine);
        if (JS_IsUndefined(promise)) break;
        JSValue arguments[] = {JS_PromiseResult(engine->ctx, promise), promise};
        goes_on = goes_on && call_builtin(engine, REJECTIONS, "emitUnhandled", 2, arguments);
        JS_FreeValue(engine->ctx, arguments[0]);
        JS_FreeValue(engine->ctx, promise);
    }
}

static const TaskType before_exit_task = {"beforeExit", emit_before_exit, NULL};
static const TaskType exit_task = {"exit", emit_exit, NULL};
const TaskType node_rejections = {"unhandledRejection", emit_rejections, NULL};

void node_run_at_once(NodeHost *node, Task *task) {
    queue_push(node->loop, &node->script, task, NULL);
    engine_run_task(node->engine, queue_shift(&node->script), DRAIN_LATER);
    node->unwound = false;
}

void node_run_lifecycle(NodeHost *node, const TaskType *type) {
    Task task;
    task_init(&task, type);
    node_run_at_once(node, &task);
}

/* Many of gyre's own modules load `process`. An event that the program cannot notice gets no task,
 * so that a trace does not depend on them. */
static bool is_heard(const NodeHost *node, const TaskType *event) {
    if (!node->has_process) return false;
    JSContext *ctx = node->engine->ctx;
    JSValue name = JS_NewString(ctx, event->label);
    JSValue answer =
        JS_IsException(name) ? name : builtin_call(ctx, "node/process/exit", "isHeard", 1, &name);
    JS_FreeValue(ctx, name);
    if (!JS_IsException(answer)) return JS_ToBool(ctx, answer);
    discard_exception(ctx); /* the task will meet it again, and report it */
    return true;
}

void node_emit_before_exit(NodeHost *node) {
    if (is_heard(node, &before_exit_task)) {
        loop_enter_phase(node->loop, "exit");
        node_run_lifecycle(node, &before_exit_task);
    }
    engine_checkpoint(node->engine);
}

void node_emit_exit(NodeHost *node) {
    if (node->main_unsettled || is_heard(node, &exit_task)) {
        loop_enter_phase(node->loop, "exit");
        node_run_lifecycle(node, &exit_task);
    }
    node_drain_after_exit(node);
}

/* The handler of an uncaught error has itself thrown. That error is printed, and ends the
 * thread. */
static void die_of_failed_handler(Agent *agent) {
    JSContext *ctx = agent->engine.ctx;
    JSValue error = JS_GetException(ctx);
    if (!engine_has_stopped(&agent->engine)) {
        agent->exit_code = agent->worker ? EXIT_FAILURE : EXIT_HANDLER_FAILED;
        JSValue result = builtin_call(ctx, LIFECYCLE, "reportFatal", 1, &error);
        if (JS_IsException(result) && !agent->engine.stopped)
            agent_printf(agent, OUTPUT_STDERR, "gyre: an uncaught error could not be shown\n");
        discard_exception(ctx);
        engine_halt(&agent->engine);
    }
    JS_FreeValue(ctx, error);
}

static void handle_uncaught(Agent *agent, JSValueConst error, bool from_promise) {
    Engine *engine = &agent->engine;
    JSValue arguments[] = {error, JS_NewBool(engine->ctx, from_promise)};
    engine->depth++;
    if (JS_IsException(builtin_call(engine->ctx, LIFECYCLE, "handleUncaught", 2, arguments)))
        die_of_failed_handler(agent);
    engine->depth--;
    if (engine->stopped && agent->exit_code) engine_hooks_note_uncaught(engine, error);
}

void node_report(Engine *engine, JSValueConst error) {
    Agent *agent = agent_of_engine(engine);
    handle_uncaught(agent, error, false);
    if (engine->depth > 0) return;
    NodeHost *node = agent->host_state;
    async_leave(node, 0);
    node->unwound = true;
}

void node_report_rejection(Agent *agent, JSValueConst error) {
    handle_uncaught(agent, error, true);
}
