#include "web/threads/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "web/messaging/port.h"

enum {
    USUAL_STACK_SIZE = 24 << 20,
    STACK_RESERVE = 1 << 20 /* for C code that script calls at its deepest */
};

/* The worker's thread */

void worker_set_busy(Agent *agent, bool busy) {
    Worker *worker = agent->worker;
    if (worker->busy == busy) return;
    worker->busy = busy;
    (busy ? cluster_work_begin : cluster_work_end)(worker->cluster, agent);
}

static void first_task_run(Task *task, Loop *loop) {
    Worker *worker = container_of(task, Worker, first_task);
    Agent *agent = agent_of_loop(loop);
    JSContext *ctx = agent->engine.ctx;
    if (!agent->host->web->workers_stay_open) wait_end(loop, &worker->lifeline);

    JSValue value = message_open(ctx, worker->first_message, NULL);
    worker->first_message = NULL;
    JSValue start = JS_IsException(value) ? value : builtin_get(ctx, worker->entry, "start");
    if (JS_IsException(start)) {
        worker->closing = true;
        engine_report_exception(&agent->engine);
    } else {
        engine_call(&agent->engine, start, JS_UNDEFINED, 1, &value);
    }
    JS_FreeValue(ctx, start);
    JS_FreeValue(ctx, value);
}

/* A browser's worker lives until it is closed or terminated, however little it has to do. */
static void run_until_closed(Agent *agent) {
    while (!agent->worker->closing && !engine_has_stopped(&agent->engine)) {
        bool only_lifeline_holds = agent->engine.loop.holds == 1;
        worker_set_busy(agent,
                        !only_lifeline_holds || agent->host->next_deadline(agent) != TIME_NEVER);
        agent->host->turn(agent, TIME_NEVER);
    }
}

static void announce_exit(JSContext *ctx, void *unused) {
    Agent *agent = agent_of(ctx);
    Worker *worker = agent->worker;
    Loop *parent = &worker->parent->engine.loop;
    message_free(agent, worker->first_message);
    wait_end(loop_of(ctx), &worker->lifeline);
    worker->ended_at = loop_peek_time(loop_of(ctx));
    cluster_post(worker->cluster, agent, parent, &worker->exit);
    worker_set_busy(agent, false);
    worker->has_ended = true;
    loop_wake(parent);
}

static void set_agent(Worker *worker, Agent *agent) {
    cluster_lock(worker->cluster);
    worker->agent = agent;
    if (agent)
        list_append(&worker->cluster->workers, &worker->in_cluster);
    else
        list_remove(&worker->in_cluster);
    cluster_unlock(worker->cluster);
}

static void *thread_main(void *argument) {
    /* States close in the reverse order of their making, and this one is made first. So the parent
     * hears of the exit after the worker's ports have closed and its own workers have ended, but
     * while the thread still has its turn. */
    static const StateType last_words = {1, NULL, announce_exit};
    static const TaskType first_task = {"worker script", first_task_run, NULL};
    Agent *agent = argument;
    Worker *worker = agent->worker;
    Engine *engine = &agent->engine;

    agent_enter_thread(agent);
    bool can_run = engine_state(engine->ctx, &last_words) != NULL;
    if (can_run) {
        wait_begin(&engine->loop, &worker->lifeline, WAIT_PORT, "the worker's parent", NULL);
        task_init(&worker->first_task, &first_task);
        agent->host->queue_task(agent, &worker->first_task, NULL);
        (agent->host->web->workers_stay_open ? run_until_closed : agent_run)(agent);
    }
    set_agent(worker, NULL);

    /* Finalizers may yet tell other threads that a port has closed. */
    worker_set_busy(agent, true);
    worker->ran_out_of_memory = !can_run || engine->out_of_memory;
    bool was_cut_short = engine->stop_requested || worker->ran_out_of_memory;
    worker->exit_code = was_cut_short ? EXIT_FAILURE : agent->exit_code;
    if (!can_run) announce_exit(engine->ctx, NULL);
    agent_free(agent);
    return NULL;
}

/* The parent's thread */

void worker_terminate(Worker *worker) {
    cluster_lock(worker->cluster);
    if (worker->agent) engine_request_stop(&worker->agent->engine);
    cluster_unlock(worker->cluster);
}

/* Call it only once the worker has announced its exit. Joining blocks without giving up the turn,
 * so in virtual time a thread that still needed a turn would never end. */
static void worker_join(Worker *worker) {
    if (list_is_empty(&worker->link)) return;
    list_remove(&worker->link);
    worker->parent->settings->platform->join_thread(&worker->thread);
    wait_end(&worker->parent->engine.loop, &worker->source.wait);
    value_replace(worker->parent->engine.ctx, &worker->on_exit, JS_UNDEFINED);
}

static void worker_free(Worker *worker) {
    free(worker->entry);
    free(worker);
}

static void exit_run(Task *task, Loop *loop) {
    Worker *worker = container_of(task, Worker, exit.task);
    Engine *engine = engine_of_loop(loop);
    JSValue on_exit = JS_DupValue(engine->ctx, worker->on_exit);
    JSValue outcome[] = {JS_NewInt32(engine->ctx, worker->exit_code),
                         JS_NewBool(engine->ctx, worker->ran_out_of_memory)};
    cluster_receive(worker->cluster, worker->parent);
    worker_join(worker);
    worker_free(worker);
    engine_call(engine, on_exit, JS_UNDEFINED, countof(outcome), outcome);
    JS_FreeValue(engine->ctx, on_exit);
}

static void exit_drop(Task *task, Loop *loop) {
    Worker *worker = container_of(task, Worker, exit.task);
    cluster_work_end(worker->cluster, worker->parent);
    worker_join(worker);
    worker_free(worker);
}

static bool workers_init(JSContext *ctx, void *workers) {
    list_init(workers);
    return true;
}

/* Stops all of this agent's workers, and waits for them. Each Worker is freed later, when the loop
 * drops the exit that it has posted. */
static void workers_close(JSContext *ctx, void *state) {
    Link *workers = state;
    list_for_each (link, workers)
        worker_terminate(container_of(link, Worker, link));
    list_for_each (link, workers) {
        Worker *worker = container_of(link, Worker, link);
        while (!worker->has_ended)
            loop_sleep(loop_of(ctx), TIME_NEVER);
        worker_join(worker);
    }
}

static Link *workers_of(JSContext *ctx) {
    static const StateType type = {sizeof(Link), workers_init, workers_close};
    /* The ports' state is made before this one, so that it closes after the workers that post to
     * it. */
    return ports_of(ctx) ? engine_state(ctx, &type) : NULL;
}

Worker *worker_find(JSContext *ctx, uint32_t id) {
    Link *workers = workers_of(ctx);
    if (!workers) return NULL;
    list_for_each (link, workers) {
        Worker *worker = container_of(link, Worker, link);
        if (worker->id == id) return worker;
    }
    return NULL;
}

/* A thread's ancestors outlive it, so they can be read while it is in the list. */
int64_t worker_next_towards(JSContext *ctx, uint32_t id) {
    Cluster *cluster = cluster_of(ctx);
    if (!cluster || id == 0) return 0;
    int64_t next = -1;
    cluster_lock(cluster);
    list_for_each (link, &cluster->workers) {
        const Worker *worker = container_of(link, Worker, in_cluster);
        if (worker->id != id) continue;
        while (worker && worker->parent != agent_of(ctx))
            worker = worker->parent->worker;
        next = worker ? worker->id : 0;
    }
    cluster_unlock(cluster);
    return next;
}

/* Zero, or a negative code. */
static int spawn_thread(Worker *worker, WorkerLimits limits) {
    size_t stack_size = limits.stack ? limits.stack : USUAL_STACK_SIZE;
    Agent *parent = worker->parent;
    loop_tell_strategy(&parent->engine.loop, NOTE_TOUCH, NULL);
    Agent *agent = agent_new(parent->settings, worker, parent->engine.loop.observer, stack_size);
    if (!agent) return errno == EMFILE || errno == ENFILE ? -errno : -ENOMEM;
    size_t own_limit = parent->settings->memory_limit;
    if (limits.memory && (!own_limit || limits.memory < own_limit))
        engine_limit_memory(&agent->engine, limits.memory);
    set_agent(worker, agent);

    int error = parent->settings->platform->start_thread(
        &worker->thread, stack_size + STACK_RESERVE, thread_main, agent);
    if (error) {
        set_agent(worker, NULL);
        agent_free(agent);
    }
    return error;
}

Worker *worker_start(JSContext *ctx, const char *entry, Message *message, WorkerLimits limits,
                     JSValueConst on_exit) {
    static const TaskType exit_task = {"worker exit", exit_run, exit_drop};
    Agent *parent = agent_of(ctx);
    Link *workers = workers_of(ctx);
    Worker *worker = workers ? calloc(1, sizeof *worker) : NULL;
    if (!worker || !(worker->entry = strdup(entry))) {
        free(worker);
        message_free(parent, message);
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    worker->cluster = message->cluster;
    worker->parent = parent;
    worker->id = ++worker->cluster->last_thread_id;
    worker->first_message = message;
    worker->busy = true;
    cluster_work_begin(worker->cluster, parent);

    source_init(loop_of(ctx), &worker->source, REACH_PROCESS, "Worker");
    worker->source.wait.unreferenced = parent->host->web->workers_stay_open;
    wait_begin(loop_of(ctx), &worker->source.wait, WAIT_WORKER, "Worker", NULL);
    task_init(&worker->exit.task, &exit_task);
    worker->exit.source = worker->source;
    message_reply_by(message, parent, &worker->source);

    int error = spawn_thread(worker, limits);
    if (error) {
        wait_end(loop_of(ctx), &worker->source.wait);
        cluster_work_end(worker->cluster, parent);
        message_free(parent, message);
        worker_free(worker);
        throw_error(ctx, "ERR_WORKER_INIT_FAILED", "Worker initialization failure: %s",
                    error_name(error));
        return NULL;
    }
    worker->on_exit = JS_DupValue(ctx, on_exit);
    list_append(workers, &worker->link);
    return worker;
}
