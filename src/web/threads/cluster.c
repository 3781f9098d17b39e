#include "web/threads/cluster.h"

#include "web/threads/worker.h"

static void release_page_if_idle(Cluster *cluster) {
    if (cluster->work == 0) wait_end(&cluster->main->engine.loop, &cluster->work_source.wait);
}

static void work_done_run(Task *task, Loop *loop) {
    Cluster *cluster = container_of(task, Cluster, work_done.task);
    cluster->work_done_is_posted = false;
    release_page_if_idle(cluster);
}

static bool cluster_init(JSContext *ctx, void *state) {
    static const TaskType work_done = {"workers are idle", work_done_run, NULL};
    Cluster *cluster = state;
    lock_init_recursive(&cluster->lock);
    list_init(&cluster->endpoints);
    list_init(&cluster->broadcasters);
    list_init(&cluster->waiters);
    list_init(&cluster->workers);
    cluster->main = agent_of(ctx);
    /* Nothing that a script can see depends on when this arrives, so it is never made late. */
    source_init(loop_of(ctx), &cluster->work_source, REACH_THREAD, "Worker");
    task_init(&cluster->work_done.task, &work_done);
    cluster->work_done.source = cluster->work_source;
    return true;
}

Cluster *cluster_of(JSContext *ctx) {
    static const StateType type = {sizeof(Cluster), cluster_init, NULL};
    Worker *worker = agent_of(ctx)->worker;
    return worker ? worker->cluster : engine_state(ctx, &type);
}

void cluster_work_begin(Cluster *cluster, Agent *agent) {
    if (!agent->host->web->workers_stay_open) return;
    cluster->work++;
    /* Only the page's own thread may begin the wait that keeps the page alive. A worker need not:
     * it is itself busy, so that wait is already active. */
    Wait *wait = &cluster->work_source.wait;
    if (agent == cluster->main && !wait->active)
        wait_begin(&agent->engine.loop, wait, WAIT_WORKER, "a busy Worker", NULL);
}

void cluster_work_end(Cluster *cluster, Agent *agent) {
    if (!agent->host->web->workers_stay_open || --cluster->work > 0) return;
    if (agent == cluster->main)
        release_page_if_idle(cluster);
    else if (!atomic_exchange(&cluster->work_done_is_posted, true))
        loop_post(&cluster->main->engine.loop, &cluster->work_done);
}

void cluster_post(Cluster *cluster, Agent *sender, Loop *loop, PostedResult *result) {
    cluster_work_begin(cluster, sender);
    loop_post(loop, result);
}

void cluster_receive(Cluster *cluster, Agent *agent) {
    if (agent->worker) worker_set_busy(agent, true);
    cluster_work_end(cluster, agent);
}
