#include "explore/runner_pool.h"

#include "platform/posix/clock.h"

#define MOMENT (100 * MILLISECOND)

_Static_assert(JOB_LIMIT + 2 <= FORK_SERVER_LIMIT, "all runners are waited for at once");

static size_t runner_count(const RunnerPool *pool) {
    return pool->job_count + 2;
}

bool runner_pool_init(RunnerPool *pool, SearchedProgram *program, size_t job_count) {
    pool->job_count = job_count;
    pool->last_asked = clock_monotonic();
    for (size_t i = 0; i < runner_count(pool); i++)
        if (!runner_init(&pool->runners[i], program, i == job_count + 1)) return false;
    bool has_idle_cores = 2 * job_count <= core_count();
    for (size_t i = 0; i < job_count; i++)
        pool->runners[i].server.forks_ahead = has_idle_cores;
    return true;
}

void runner_pool_stop(RunnerPool *pool) {
    if (pool->is_stopped) return;
    pool->is_stopped = true;
    for (size_t i = 0; i < runner_count(pool); i++)
        runner_destroy(&pool->runners[i]);
}

bool runner_pool_is_busy(const RunnerPool *pool) {
    for (size_t i = 0; i < runner_count(pool); i++)
        if (pool->runners[i].server.is_busy) return true;
    return false;
}

void runner_pool_wait(RunnerPool *pool) {
    ForkServer *servers[countof(pool->runners)];
    for (size_t i = 0; i < runner_count(pool); i++)
        servers[i] = &pool->runners[i].server;
    bool has_news = fork_servers_wait(servers, runner_count(pool), MOMENT);

    Time now = clock_monotonic();
    for (size_t i = 0; i < runner_count(pool); i++) {
        Runner *runner = &pool->runners[i];
        Time patience = runner->shared->log.outside[0] ? pool->outside_patience : pool->patience;
        if (runner->server.is_busy && now > time_min(runner->began + patience, pool->deadline))
            fork_server_stop(&runner->server);
    }
    if (has_news && now - pool->last_asked < MOMENT) return;
    pool->last_asked = now;
    if (!pool->may_go_on(pool)) runner_pool_stop(pool);
}

static bool wait_for_all(RunnerPool *pool) {
    while (runner_pool_is_busy(pool))
        runner_pool_wait(pool);
    return !pool->is_stopped;
}

const Runner *runner_pool_run_alone(RunnerPool *pool, const Schedule *schedule, bool explain) {
    if (!wait_for_all(pool)) return NULL;
    Runner *runner = &pool->runners[pool->job_count + explain];
    runner_start(runner, &(Plan){*schedule});
    if (!wait_for_all(pool)) return NULL;
    if (runner_error(runner)) pool->error = runner_error(runner);
    return runner_error(runner) ? NULL : runner;
}
