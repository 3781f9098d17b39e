/* The runners of one search, and the waiting for them. */
#ifndef GYRE_EXPLORE_RUNNER_POOL_H
#define GYRE_EXPLORE_RUNNER_POOL_H

#include "explore/runner.h"

enum {
    JOB_LIMIT = 128
};

typedef struct RunnerPool {
    Runner runners[JOB_LIMIT + 2];
    size_t job_count;      /* the first runners; then one that confirms, and one that explains */
    Time patience;         /* how long a run may take */
    Time outside_patience; /* the same for one that depends on something outside */
    Time deadline;         /* no run goes on past it */

    /* Called about ten times a second. False ends all runs, for good. */
    bool (*may_go_on)(struct RunnerPool *pool);
    Time last_asked;
    bool is_stopped;
    int error; /* an errno, once the search cannot go on */
} RunnerPool;

/* Set `may_go_on` and the times, and zero the rest. False when out of memory. */
bool runner_pool_init(RunnerPool *pool, SearchedProgram *program, size_t job_count);
void runner_pool_stop(RunnerPool *pool);

bool runner_pool_is_busy(const RunnerPool *pool);
/* Waits until something has happened to a runner, but no more than a moment. */
void runner_pool_wait(RunnerPool *pool);
/* Lets the runs under way end, and then runs `schedule` with no other run going. The runner is
 * valid until the next call. NULL if the pool was stopped meanwhile, or with `error` set. */
const Runner *runner_pool_run_alone(RunnerPool *pool, const Schedule *schedule, bool explain);

#endif
