/* What Node does between callbacks: ticks, then promise jobs, then rejections. */
#include "engine/core/callback.h"
#include "engine/core/jobs.h"
#include "engine/rejections.h"
#include "node/async/bind.h"
#include "node/async/scope.h"

/* Whether the last callback threw, in which case this checkpoint is skipped. In Node the error also
 * unwinds the function that would have run the ticks and jobs, so they wait for the end of the next
 * callback. The handler of uncaught errors schedules one for that purpose. */
static bool take_unwound(NodeHost *node) {
    node->undrained = node->unwound;
    node->unwound = false;
    return node->undrained;
}

static bool has_ticks(const NodeHost *node) {
    return !queue_is_empty(&node->ticks);
}

static bool push_tick(NodeHost *node, JSValueConst function, int argc, JSValueConst *argv) {
    static const TaskType type = CALLBACK_TASK("process.nextTick");
    Task *tick = callback_task_new(node->engine, &type, function, argc, argv);
    if (tick) queue_push(node->loop, &node->ticks, tick, NULL);
    return tick != NULL;
}

bool node_queue_tick(NodeHost *node, int argc, JSValueConst *argv) {
    if (!async_is_tracked(node)) return push_tick(node, argv[0], argc - 1, argv + 1);
    JSValue bound = async_bind(node->engine->ctx, argv[0], "TickObject");
    bool queued = !JS_IsException(bound) && push_tick(node, bound, argc - 1, argv + 1);
    JS_FreeValue(node->engine->ctx, bound);
    return queued;
}

OUT_OF_LINE static void drain_queues(NodeHost *node) {
    Engine *engine = node->engine;
    while (!engine->stopped) {
        while (has_ticks(node)) {
            engine_run_task(engine, queue_shift(&node->ticks), DRAIN_LATER);
            if (take_unwound(node)) return;
        }
        jobs_run(engine);
        node->unwound = false;
        if (has_ticks(node)) continue;
        if (!rejections_are_pending(engine)) return;
        node_run_lifecycle(node, &node_rejections);
    }
}

void node_drain(Engine *engine) {
    NodeHost *node = agent_of_engine(engine)->host_state;
    if (take_unwound(node)) return;
    if (has_ticks(node) || rejections_are_pending(engine) || jobs_are_pending(engine))
        drain_queues(node);
}

void node_drain_after_exit(NodeHost *node) {
    Engine *engine = node->engine;
    for (jobs_run(engine); !engine->stopped && rejections_are_pending(engine); jobs_run(engine))
        node_run_lifecycle(node, &node_rejections);
}
