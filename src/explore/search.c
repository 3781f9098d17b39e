#include "explore/search.h"

#include <errno.h>

#include "platform/posix/clock.h"

/* A run that takes no steps can still wait in real time. A slow machine must not make that a
 * failure, so such a run is abandoned. If it is the usual one, the search is inconclusive. */
#define FIRST_PATIENCE (10 * SECOND)
#define LEAST_PATIENCE (3 * SECOND)
#define PATIENCE_FACTOR 20
/* Past the time limit, for a failure that was found just before it. */
#define SHRINKING_TIME (2 * SECOND)
#define OVERTIME (3 * SECOND)

enum {
    SMALL_FRONTIER = 2000, /* with more waiting, every other run is a random one */
    CONFIRMED_OUTCOMES = 50,
    EXPLANATIONS_OF_ONE = 4,
    OUTSIDE_ATTEMPTS = 3 /* to confirm an outcome that depends on something outside */
};

static Time deadline_of(const Search *search) {
    return search->began + search->time_limit;
}

static bool may_go_on(RunnerPool *pool) {
    Search *search = container_of(pool, Search, pool);
    return search->may_go_on(search);
}

static bool is_over(const Search *search) {
    return search->pool.is_stopped || search->pool.error || (search->bail && search->failures) ||
           clock_monotonic() > deadline_of(search);
}

static void count_run(Search *search, Outcome *outcome) {
    search->runs++;
    search->failures += outcome_is_failure(outcome);
    outcome->count++;
}

/* Runs can disturb each other through what is outside them, so a new outcome must come again with
 * no other run going. Gives that run, or NULL. */
static const Runner *confirm(Search *search, Outcome *outcome) {
    const Runner *run = NULL;
    for (int attempts = search->doubts.outside[0] ? OUTSIDE_ATTEMPTS : 1; attempts > 0;
         attempts--) {
        run = runner_pool_run_alone(&search->pool, &outcome->schedule, false);
        if (!run || outcome_matches(outcome, run)) return run;
    }
    if (runner_fate(run) == FATE_TIMEOUT) {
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

/* Once many outcomes have been confirmed, a new one that passes is believed without a second run.
 */
static bool is_believed(const Search *search, const Outcome *outcome) {
    return search->outcomes.count >= CONFIRMED_OUTCOMES && !outcome_is_failure(outcome) &&
           doubts_allow_replay(&search->doubts);
}

static void explain(Search *search, Outcome *outcome, const Runner *run) {
    outcome_explain(outcome, &search->pool, run, deadline_of(search) + SHRINKING_TIME);
}

/* Whether this run shows that a known failure needs a shorter delay than its explanation says. */
static bool needs_less_delay(const Outcome *outcome, const RunLog *log) {
    return outcome_is_failure(outcome) && outcome->explanation_count < EXPLANATIONS_OF_ONE &&
           log->taken.count <= outcome->schedule.count && !log->outside[0] &&
           log->longest_delay + MILLISECOND < outcome->explanation.delay;
}

static void take_new_outcome(Search *search, const Runner *run) {
    if (!outcomes_have_room(&search->outcomes, runner_exit_code(run) != 0)) {
        search->doubts.too_many_outcomes = true;
        search->runs++;
        return;
    }
    Outcome *outcome = outcome_new(run);
    if (!outcome) {
        search->pool.error = ENOMEM;
        return;
    }
    const Runner *again = is_believed(search, outcome) ? run : confirm(search, outcome);
    if (!again) {
        outcome_free(outcome);
        return;
    }
    if (outcomes_want_explanation(&search->outcomes, search->outcomes.count, outcome))
        explain(search, outcome, again);
    outcomes_add(&search->outcomes, outcome);
    count_run(search, outcome);
}

static void learn_from(Search *search, const SharedRun *run) {
    if (!run_log_follows(&run->log, &run->plan.schedule))
        search->frontier.gaps |= GAP_MISFIT;
    else if (!run->plan.random_rarity)
        frontier_expand(&search->frontier, &run->log, run->points);
}

static void take_result(Search *search, const Runner *run) {
    if (runner_error(run)) {
        search->pool.error = runner_error(run);
        return;
    }
    doubts_note_run(&search->doubts, &run->shared->log);
    if (run_log_is_obstructed(&run->shared->log)) return;
    if (runner_fate(run) == FATE_TIMEOUT) {
        search->doubts.abandoned_runs++;
        return;
    }
    learn_from(search, run->shared);
    Outcome *known = outcomes_find(&search->outcomes, run);
    if (!known) {
        take_new_outcome(search, run);
        return;
    }
    count_run(search, known);
    outcome_note_run(known, run);
    if (needs_less_delay(known, &run->shared->log)) explain(search, known, run);
}

/* Runs are repeatable if the clock stands still while a real service answers. But a program may
 * count on time passing then, so this is kept only if the usual run still ends the same way. Gives
 * the run from which the search goes on. */
static const Runner *try_prompt_service(Search *search, Outcome *usual, const Runner *run) {
    if (!run->shared->log.has_service) return run;
    Schedule prompt = usual->schedule;
    prompt.is_prompt = true;
    const Runner *other = runner_pool_run_alone(&search->pool, &prompt, false);
    if (!other || !outcome_ends_like(usual, other)) return run;
    search->program->usual.is_prompt = usual->schedule.is_prompt = true;
    return other;
}

/* The usual run is reported however it ends. It is made twice, to see whether it repeats. False if
 * no other schedule is worth trying. */
static bool run_usual_schedule(Search *search) {
    RunnerPool *pool = &search->pool;
    Runner *run = &pool->runners[0];
    runner_start(run, &(Plan){search->program->usual});
    search->runs_started++;
    while (run->server.is_busy)
        runner_pool_wait(pool);
    if (pool->is_stopped) return false;
    Outcome *usual = runner_error(run) ? NULL : outcome_new(run);
    if (!usual) {
        search->pool.error = runner_error(run) ? runner_error(run) : ENOMEM;
        return false;
    }
    Time patience = (clock_monotonic() - run->began) * PATIENCE_FACTOR;
    pool->patience = time_max(patience, pool->patience);
    pool->deadline = time_max(deadline_of(search), clock_monotonic()) + OVERTIME;
    pool->outside_patience = time_max(patience, LEAST_PATIENCE);
    /* Every schedule of an endless program is as slow to stop, and tells nothing new. */
    bool is_searchable = usual->fate != FATE_STEP_LIMIT && !outcome_is_inconclusive(usual);
    doubts_note_run(&search->doubts, &run->shared->log);
    const Runner *first =
        is_searchable && !is_over(search) ? try_prompt_service(search, usual, run) : run;
    if (!pool->is_stopped) {
        search->usual_point_count = first->shared->log.point_count;
        learn_from(search, first->shared);
    }
    if (is_searchable && !is_over(search)) confirm(search, usual);
    outcomes_add(&search->outcomes, usual);
    count_run(search, usual);
    return is_searchable;
}

static void explain_given_schedule(Search *search) {
    const Runner *run = runner_pool_run_alone(&search->pool, search->given, false);
    Outcome *outcome = run ? outcome_new(run) : NULL;
    if (run && !outcome) search->pool.error = ENOMEM;
    if (!outcome) return;
    doubts_note_run(&search->doubts, &run->shared->log);
    outcome_explain(outcome, &search->pool, run, 0);
    outcomes_add(&search->outcomes, outcome);
    count_run(search, outcome);
}

static bool is_time_for_random_run(const Search *search) {
    const Frontier *frontier = &search->frontier;
    if (frontier_count_orders(frontier, 1)) return false;
    if (frontier_is_empty(frontier)) return frontier->gaps && search->runs > SMALL_FRONTIER;
    return frontier_count_orders(frontier, DEVIATION_LIMIT) > SMALL_FRONTIER &&
           search->runs_started % 2;
}

static bool plan_next_run(Search *search, Plan *plan) {
    *plan = (Plan){search->program->usual};
    if (search->runs_started >= search->run_limit) return false;
    if (!is_time_for_random_run(search)) return frontier_take(&search->frontier, &plan->schedule);
    plan_randomize(plan, &search->random, search->usual_point_count);
    return true;
}

/* Takes a job's result, and gives it the next run. False if it has nothing to do. */
static bool tend_job(Search *search, size_t job) {
    Runner *runner = &search->pool.runners[job];
    if (runner->server.is_busy) return true;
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
    for (size_t job = 0; job < search->pool.job_count; job++)
        if (search->has_result[job] && !search->pool.runners[job].server.is_busy) return true;
    return false;
}

static void run_other_schedules(Search *search) {
    while (!is_over(search)) {
        bool is_active = false;
        for (size_t job = 0; job < search->pool.job_count && !is_over(search); job++)
            is_active |= tend_job(search, job);
        if (is_over(search) || !is_active) return;
        if (runner_pool_is_busy(&search->pool) && !has_results_to_take(search))
            runner_pool_wait(&search->pool);
    }
}

/* Outcomes are explained as they come, since time may run out, and which run comes first depends on
 * the jobs' timing. With time left, each is reported by its simplest run instead. */
static void report_simplest_runs(Search *search) {
    if (is_over(search) || !doubts_allow_replay(&search->doubts)) return;
    Outcomes *outcomes = &search->outcomes;
    outcomes_sort(outcomes);
    for (size_t i = 1; i < outcomes->count && !is_over(search); i++) {
        Outcome *outcome = outcomes->list[i];
        const Schedule *simplest = &outcome->simplest.schedule;
        bool is_to_explain = outcomes_want_explanation(outcomes, i, outcome);
        if (is_to_explain == (outcome->explanation_count > 0) &&
            schedule_has_same_deviations(simplest, &outcome->schedule))
            continue;
        const Runner *run = runner_pool_run_alone(&search->pool, simplest, false);
        if (!run || !outcome_matches(outcome, run)) continue;
        if (is_to_explain)
            explain(search, outcome, run);
        else
            outcome_report_run(outcome, run);
    }
}

static bool has_schedules_left(const Search *search) {
    for (size_t job = 0; job < search->pool.job_count; job++)
        if (search->has_result[job]) return true;
    return !frontier_is_empty(&search->frontier);
}

static SearchEnd why_it_ended(const Search *search) {
    if (!search->outcomes.count) return END_INTERRUPTED;
    const Outcome *usual = search->outcomes.list[0];
    if (usual->is_obstructed) return END_OBSTRUCTED;
    if (search->pool.is_stopped) return END_INTERRUPTED;
    if (usual->fate == FATE_STEP_LIMIT) return END_ENDLESS;
    if (usual->fate == FATE_TIMEOUT) return END_TIME_LIMIT;
    if (search->given) return END_RUN_LIMIT;
    if (search->bail && search->failures) return END_FIRST_FAILURE;
    if (!has_schedules_left(search)) return search->frontier.gaps ? END_GAPS : END_EXHAUSTED;
    return search->runs_started >= search->run_limit ? END_RUN_LIMIT : END_TIME_LIMIT;
}

void search_run(Search *search) {
    search->began = clock_monotonic();
    search->random.state = search->seed * search->shard_count + search->shard;
    search->frontier.shard = search->shard;
    search->frontier.shard_count = search->shard_count;
    search->pool.may_go_on = may_go_on;
    search->pool.deadline = TIME_NEVER;
    search->pool.patience = time_max(search->time_limit, FIRST_PATIENCE);
    search->pool.outside_patience = search->pool.patience;

    if (!runner_pool_init(&search->pool, search->program, search->job_count)) {
        search->pool.error = ENOMEM;
    } else if (search->given) {
        explain_given_schedule(search);
    } else if (run_usual_schedule(search)) {
        run_other_schedules(search);
        report_simplest_runs(search);
    }
    search->end = why_it_ended(search);
    outcomes_number_causes(&search->outcomes);
    runner_pool_stop(&search->pool);
    frontier_free(&search->frontier);
}

bool search_is_complete(const Search *search) {
    return search->end == END_EXHAUSTED && search->shard_count == 1 &&
           doubts_are_none(&search->doubts);
}

bool search_is_inconclusive(const Search *search) {
    bool had_no_time =
        search->runs < 2 && (search->end == END_TIME_LIMIT || search->doubts.abandoned_runs);
    return !search->failures && (had_no_time || doubts_have_obstacle(&search->doubts));
}
