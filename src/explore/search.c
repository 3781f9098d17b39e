#include "explore/search.h"

#include <errno.h>
#include <string.h>

#include "explore/shrink.h"

/* A run that takes no steps can still wait in real time. A slow machine must not make that a
 * failure, so only the usual run is ever reported for it; others are abandoned. */
#define FIRST_PATIENCE (10 * SECOND)
#define LEAST_PATIENCE (3 * SECOND)
#define PATIENCE_FACTOR 20
/* Past the time limit, for a failure that was found just before it. */
#define SHRINKING_TIME (2 * SECOND)
#define OVERTIME (3 * SECOND)

enum {
    SMALL_FRONTIER = 2000, /* with more waiting, every other run is a random one */
    MOST_RANDOM_DEVIATIONS = 8,
    MOST_JITTER = 4,
    EXPLAINED_OUTCOMES = 10 /* and as many failures */
};

static Time deadline_of(const Search *search) {
    return search->began + search->time_limit;
}

static bool may_go_on(Crew *crew) {
    Search *search = container_of(crew, Search, crew);
    return search->may_go_on(search);
}

static bool is_over(const Search *search) {
    return search->crew.is_dismissed || search->crew.error || (search->bail && search->failures) ||
           clock_monotonic() > deadline_of(search);
}

static void count_run(Search *search, Outcome *outcome) {
    search->runs++;
    search->failures += outcome_is_failure(outcome);
    outcome->count++;
}

/* The run in which the outcome comes again with no other going, since runs share the files that
 * they touch; or NULL. */
static const Runner *confirm(Search *search, Outcome *outcome) {
    const Runner *run = crew_run_alone(&search->crew, &outcome->schedule, false);
    search->frontier.has_gaps |= !run;
    if (!run || outcome_matches(outcome, run)) return run;
    if (run->desk->logbook.fate == FATE_TIMEOUT) {
        search->doubts.abandoned_runs++;
        return NULL;
    }
    if (search->job_count > 1 && search->runs) {
        search->doubts.jobs_interfere = true;
        search->job_count = 1;
        frontier_put_back(&search->frontier, &outcome->schedule);
        return NULL;
    }
    outcome->is_unsteady = outcome_ends_like(outcome, run);
    search->doubts.unsteady_output |= outcome->is_unsteady;
    search->doubts.unsteady_ending |= !outcome->is_unsteady;
    return outcome->is_unsteady ? run : NULL;
}

static bool deserves_explanation(const Outcomes *outcomes, const Outcome *outcome) {
    size_t alike = 0;
    for (size_t i = 0; i < outcomes->count; i++)
        alike += outcome_is_failure(outcomes->list[i]) == outcome_is_failure(outcome);
    return alike < EXPLAINED_OUTCOMES;
}

static void take_new_outcome(Search *search, const Runner *run) {
    if (!outcomes_have_room(&search->outcomes, run->exit_code != 0)) {
        search->doubts.too_many_outcomes = true;
        search->runs++;
        return;
    }
    Outcome *outcome = outcome_new(run);
    if (!outcome) {
        search->crew.error = ENOMEM;
        return;
    }
    const Runner *again = confirm(search, outcome);
    if (!again) {
        outcome_free(outcome);
        return;
    }
    if (deserves_explanation(&search->outcomes, outcome))
        shrink_and_explain(&search->crew, outcome, again, deadline_of(search) + SHRINKING_TIME);
    outcomes_add(&search->outcomes, outcome);
    count_run(search, outcome);
}

static void learn_from(Search *search, const Runner *run) {
    const Desk *desk = run->desk;
    if (!search->doubts.outside[0])
        memcpy(search->doubts.outside, desk->logbook.outside, LABEL_SIZE);
    if (!logbook_follows(&desk->logbook, &desk->plan.schedule))
        search->frontier.has_gaps = true;
    else if (!desk->plan.random_rarity)
        frontier_expand(&search->frontier, &desk->logbook, desk->junctions);
}

static void take_result(Search *search, const Runner *run) {
    if (run->error) {
        search->crew.error = run->error;
        return;
    }
    if (run->desk->logbook.fate == FATE_TIMEOUT) {
        search->doubts.abandoned_runs++;
        return;
    }
    learn_from(search, run);
    Outcome *known = outcomes_find(&search->outcomes, run);
    if (known)
        count_run(search, known);
    else
        take_new_outcome(search, run);
}

/* It is reported however it ends, and run twice to see whether schedules decide the outcome. */
static bool run_usual_schedule(Search *search) {
    Crew *crew = &search->crew;
    Runner *run = &crew->runners[0];
    runner_start(run, &(Plan){search->subject->usual});
    search->runs_started++;
    while (run->is_busy)
        crew_wait(crew);
    if (crew->is_dismissed) return false;
    Outcome *usual = run->error ? NULL : outcome_new(run);
    if (!usual) {
        search->crew.error = run->error ? run->error : ENOMEM;
        return false;
    }
    Time patience = (clock_monotonic() - run->began) * PATIENCE_FACTOR;
    crew->patience = time_max(patience, crew->patience);
    crew->deadline = time_max(deadline_of(search), clock_monotonic()) + OVERTIME;
    crew->outside_patience = time_max(patience, LEAST_PATIENCE);
    search->usual_junction_count = run->desk->logbook.junction_count;
    learn_from(search, run);
    /* Every schedule of an endless program is as slow to stop, and tells nothing new. */
    bool has_ended = usual->fate != FATE_STEP_LIMIT && usual->fate != FATE_TIMEOUT;
    if (has_ended && !is_over(search)) confirm(search, usual);
    outcomes_add(&search->outcomes, usual);
    count_run(search, usual);
    return has_ended;
}

static bool is_time_for_random_run(const Search *search) {
    const Frontier *frontier = &search->frontier;
    size_t waiting = frontier_size(frontier, DEVIATION_LIMIT);
    if (frontier_size(frontier, 1)) return false;
    if (!waiting) return frontier->has_gaps && search->runs > SMALL_FRONTIER;
    return waiting > SMALL_FRONTIER && search->runs_started % 2;
}

static bool plan_next_run(Search *search, Plan *plan) {
    *plan = (Plan){search->subject->usual};
    if (search->runs_started >= search->run_limit) return false;
    if (!is_time_for_random_run(search)) return frontier_take(&search->frontier, &plan->schedule);
    uint64_t deviations = 2 + random_below(&search->random, MOST_RANDOM_DEVIATIONS - 1);
    plan->random_rarity = (uint32_t)(search->usual_junction_count / deviations) + 2;
    /* On a real machine nothing is punctual, so every other such run is like that. */
    if (random_below(&search->random, 2))
        plan->jitter = 1 + (uint32_t)random_below(&search->random, MOST_JITTER);
    plan->random.state = random_next(&search->random);
    return true;
}

/* Takes a job's result, and gives it the next run. False if it has nothing to do. */
static bool tend_job(Search *search, size_t job) {
    Runner *runner = &search->crew.runners[job];
    if (runner->is_busy) return true;
    bool had_result = search->has_result[job];
    search->has_result[job] = false;
    if (had_result) take_result(search, runner);
    Plan plan;
    if (job >= search->job_count || is_over(search) || !plan_next_run(search, &plan))
        return had_result;
    runner_start(runner, &plan);
    search->runs_started++;
    return search->has_result[job] = true;
}

static bool has_results_to_take(const Search *search) {
    for (size_t job = 0; job < search->crew.job_count; job++)
        if (search->has_result[job] && !search->crew.runners[job].is_busy) return true;
    return false;
}

static void run_other_schedules(Search *search) {
    while (!is_over(search)) {
        bool is_active = false;
        for (size_t job = 0; job < search->crew.job_count && !is_over(search); job++)
            is_active |= tend_job(search, job);
        if (is_over(search)) return;
        if (!is_active) {
            const Frontier *frontier = &search->frontier;
            search->is_exhausted = !frontier->has_gaps && !frontier_size(frontier, DEVIATION_LIMIT);
            return;
        }
        if (crew_is_busy(&search->crew) && !has_results_to_take(search)) crew_wait(&search->crew);
    }
}

void search_run(Search *search) {
    search->began = clock_monotonic();
    search->random.state = search->seed * search->shard_count + search->shard;
    search->frontier.shard = search->shard;
    search->frontier.shard_count = search->shard_count;
    search->crew.may_go_on = may_go_on;
    search->crew.deadline = TIME_NEVER;
    search->crew.patience = time_max(search->time_limit, FIRST_PATIENCE);
    search->crew.outside_patience = search->crew.patience;

    if (!crew_hire(&search->crew, search->subject, search->job_count))
        search->crew.error = ENOMEM;
    else if (run_usual_schedule(search))
        run_other_schedules(search);
    crew_dismiss(&search->crew);
    frontier_free(&search->frontier);
}

bool search_is_complete(const Search *search) {
    const Doubts *doubts = &search->doubts;
    return search->is_exhausted && search->shard_count == 1 && !doubts->outside[0] &&
           !doubts->unsteady_output && !doubts->unsteady_ending && !doubts->jobs_interfere &&
           !doubts->too_many_outcomes && !doubts->abandoned_runs;
}
