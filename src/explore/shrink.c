#include "explore/shrink.h"

#include "platform/posix/clock.h"

typedef struct Shrinker {
    RunnerPool *pool;
    Outcome *outcome;
    Time deadline;
    RunLog log; /* of the outcome's schedule */
} Shrinker;

static void keep(Shrinker *shrinker, const Runner *run) {
    shrinker->log = run->shared->log;
    shrinker->outcome->schedule = shrinker->log.taken;
}

/* Keeps `schedule` if it leads to the outcome. */
static bool try_schedule(Shrinker *shrinker, const Schedule *schedule) {
    if (clock_monotonic() > shrinker->deadline) return false;
    const Runner *run = runner_pool_run_alone(shrinker->pool, schedule, false);
    if (!run || !outcome_matches(shrinker->outcome, run)) return false;
    keep(shrinker, run);
    return true;
}

/* From the last, because leaving one out may renumber those after it. */
static bool drop_one_deviation(Shrinker *shrinker) {
    for (uint32_t i = shrinker->outcome->schedule.count; i-- > 0;) {
        Schedule shorter = shrinker->outcome->schedule;
        schedule_remove(&shorter, i);
        if (try_schedule(shrinker, &shorter)) return true;
    }
    return false;
}

/* Finds a landing point whose predecessor ends otherwise: then what passed last is to blame. */
static void shorten_delay(Shrinker *shrinker, uint32_t index) {
    Schedule sooner = shrinker->outcome->schedule;
    Deviation *deviation = &sooner.deviations[index];
    if (!kind_is_delay(deviation->id.kind)) return;
    uint32_t too_soon = 0;
    uint32_t late_enough = run_log_count_passers(&shrinker->log, index);
    while (too_soon + 1 < late_enough && shrinker->outcome->schedule.count == sooner.count) {
        deviation->way = too_soon + (late_enough - too_soon) / 2;
        if (try_schedule(shrinker, &sooner))
            late_enough = deviation->way;
        else
            too_soon = deviation->way;
    }
}

void shrink_and_explain(RunnerPool *pool, Outcome *outcome, const Runner *run, Time deadline) {
    if (!outcome->schedule.count) return;
    Shrinker shrinker = {pool, outcome, deadline};
    keep(&shrinker, run);
    while (outcome->schedule.count > 1 && drop_one_deviation(&shrinker))
        continue;
    for (uint32_t i = 0; i < outcome->schedule.count; i++)
        shorten_delay(&shrinker, i);
    const Runner *explained = runner_pool_run_alone(pool, &outcome->schedule, true);
    if (!explained) return;
    bool is_same = outcome_ends_like(outcome, explained) &&
                   run_log_follows(&explained->shared->log, &outcome->schedule);
    bytes_append_text(&outcome->explanation,
                      is_same ? explained->shared->explanation
                              : NO_EXPLANATION "the run that was to explain it went another way\n");
}
