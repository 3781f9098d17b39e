/* A Node process from start to exit. Its turns are in loop/. */
#include <stdlib.h>
#include <string.h>

#include "engine/bind/builtins.h"
#include "node/async/scope.h"
#include "node/timers/timeout.h"
#include "node/web_rules.h"
#include "node/worker/ports.h"
#include "web/threads/worker.h"

static void close_node(JSContext *ctx, void *state) {
    NodeHost *node = state;
    TaskQueue *queues[] = {&node->ticks,   &node->timers, &node->pending,  &node->immediates,
                           &node->closing, &node->posted, &node->messages, &node->pause.tasks};
    for (size_t i = 0; i < countof(queues); i++)
        queue_drop_all(node->loop, queues[i]);
    bytes_free(&node->main_path);
    bytes_free(&node->eval_text);
}

static bool install_with(Agent *agent, const NodeRules *rules) {
    static const StateType type = {sizeof(NodeHost), NULL, close_node};
    NodeHost *node = engine_state(agent->engine.ctx, &type);
    if (!node) return false;
    *node = (NodeHost){
        .agent = agent, .engine = &agent->engine, .loop = &agent->engine.loop, .rules = rules};
    queue_init(&node->script, "script");
    queue_init(&node->ticks, "nextTick");
    queue_init(&node->timers, "timers");
    queue_init(&node->pending, "pending");
    queue_init(&node->posted, "poll");
    queue_init(&node->messages, "poll");
    queue_init(&node->immediates, "check");
    queue_init(&node->closing, "close");
    queue_init(&node->pause.tasks, "paused");
    node->loop->ready.name = "poll";
    agent->host_state = node;
    /* All threads of a Node process count their time from its start. */
    if (agent->worker) agent->time_origin = agent->worker->parent->time_origin;
    JS_SetAwaitWrapsPromises(agent->engine.rt, rules->await_wraps_promises);
    return node_globals_install(agent->engine.ctx);
}

static bool install_node(Agent *agent) {
    return install_with(agent, &node_rules);
}

static bool install_node10(Agent *agent) {
    return install_with(agent, &node10_rules);
}

typedef struct MainTask {
    Task task;
    const Program *program;
} MainTask;

static void run_main(Task *task, Loop *loop) {
    Agent *agent = agent_of_loop(loop);
    if (!agent->worker && getenv("NODE_CHANNEL_FD")) {
        /* Loading `process` is what connects a forked child to its parent. */
        JSValue process = builtin_require(agent->engine.ctx, "node/modules/process");
        if (JS_IsException(process)) engine_report_exception(&agent->engine);
        JS_FreeValue(agent->engine.ctx, process);
    }
    bool has_options = agent->settings->node_options[0] != NULL;
    node_load_main(agent, container_of(task, MainTask, task)->program, has_options);
}

static void start(Agent *agent, const Program *program) {
    static const TaskType type = {"script", run_main, NULL};
    NodeHost *node = agent->host_state;
    if (!program->text && !node->main_path.size) bytes_append_text(&node->main_path, program->path);
    if (program->text && strcmp(program->path, "[eval]") == 0 && !node->eval_text.size)
        bytes_append(&node->eval_text, program->text, program->size);
    node->wound_down = false;

    MainTask main_task = {.program = program};
    task_init(&main_task.task, &type);
    loop_enter_phase(node->loop, "script");
    node->is_in_main_script = true;
    node_run_at_once(node, &main_task.task);
    node->is_in_main_script = false;
    engine_checkpoint(node->engine);
}

static bool turn(Agent *agent, Time deadline) {
    NodeHost *node = agent->host_state;
    if (node_is_alive(node)) {
        node->wound_down = false;
        if (!node->loop_start) node->loop_start = loop_peek_time(node->loop);
        node->rules->run_turn(node, deadline);
        node->has_looped = true;
    }
    if (node_is_alive(node) || node->wound_down) return node_is_alive(node);

    node->looping = false;
    node->pause.next_phase = PHASE_FIRST_TIMERS; /* its tasks may all have been cancelled */
    async_report_destroyed(node);
    if (!node->engine->stopped) node_emit_before_exit(node);
    node->wound_down = !node_is_alive(node);
    return !node->wound_down;
}

static void finish(Agent *agent) {
    node_emit_exit(agent->host_state);
}

static void queue_task(Agent *agent, Task *task, const Wait *wait) {
    NodeHost *node = agent->host_state;
    queue_push(node->loop, wait ? &node->messages : &node->posted, task, wait);
}

void node_set_main_unsettled(Agent *agent, bool unsettled) {
    ((NodeHost *)agent->host_state)->main_unsettled = unsettled;
}

#define NODE_HOST(kind, name, install)                                                             \
    {                                                                                              \
        kind, name, {node_drain, node_report}, install, start, turn, node_next_deadline, finish,   \
            queue_task, timeout_start_hidden, &node_port_rules, &node_web_rules                    \
    }

const Host node_host = NODE_HOST(HOST_NODE, "node", install_node);
const Host node10_host = NODE_HOST(HOST_NODE10, "node10", install_node10);
