#include "test/test_search.h"

#include <stdlib.h>

#include "platform/posix/clock.h"
#include "test/budget.h"

/* A run that waits for something outside takes no steps, so it is limited by time: a multiple of
 * what the usual run took. Passing that limit is no failure, since the machine may just be busy. */
#define LEAST_SILENCE_LIMIT (5 * SECOND)
#define SILENCE_FACTOR 20

enum {
    SEED_COUNT = 100,
    SMALL_FRONTIER =
        500, /* if more schedules than this are left, every other run is a random one */
    /* A run counts as endless after this multiple of the usual run's steps, and the spare ones. */
    STEP_FACTOR = 10,
    SPARE_STEPS = 5000000
};

static bool calls_random(const SharedSlot *run) {
    for (uint32_t i = 0; i < run->log.point_count && i < POINT_LIMIT; i++)
        if (run->points[i].id.kind == DECISION_NUMBER) return true;
    return false;
}

static void note_doubts(TestCase *test, const RunLog *log) {
    test->has_unvaried_values |= log->unvaried[0] != '\0';
    if (log->outside[0])
        test_case_doubt(test, "It depends on something that gyre does not control (%s).",
                        log->outside);
}

/* For a test that has no schedule left. */
static Coverage coverage_at_best(const TestCase *test) {
    return test->doubt.size || test->has_unvaried_values ? COVERAGE_SINGLES : COVERAGE_COMPLETE;
}

void test_search_begin(Suite *suite, TestCase *test, const Slot *file_slot) {
    const SharedSlot *usual = file_slot->shared;
    note_doubts(test, &usual->log);
    if (!usual->log.point_count) {
        test->coverage = coverage_at_best(test);
        return;
    }
    if (suite->options.run_limit == 1 || run_log_is_obstructed(&usual->log)) return;
    TestSearch *search = calloc(1, sizeof *search);
    if (!search) {
        suite_fail(suite, "out of memory");
        return;
    }
    search->test = test;
    search->runs_from_start = !test->can_fork || usual->log.outside[0];
    search->usual = test->schedule;
    search->usual_point_count = usual->log.point_count;
    search->usual_other_failures = usual->notice.other_failures;
    search->step_limit = usual->notice.steps * STEP_FACTOR + SPARE_STEPS;
    if (search->runs_from_start)
        search->silence_limit =
            LEAST_SILENCE_LIMIT + (clock_monotonic() - file_slot->began) * SILENCE_FACTOR;
    search->random.state = test->key;
    search->seeds_left = calls_random(usual) ? SEED_COUNT : 0;
    search->frontier.shard_count = 1;
    frontier_expand(&search->frontier, &usual->log, usual->points);

    if (search->runs_from_start && test->slot) slot_release(test->slot);
    list_append(&suite->searches, &search->link);
    test->search = search;
    test->file->search_count++;
    suite->searches_begun++;
}

bool test_search_has_singles(const TestSearch *search) {
    return search->seeds_left || frontier_has_singles(&search->frontier);
}

bool test_search_needs_snapshot(const TestSearch *search) {
    return !search->runs_from_start && !search->test->slot;
}

bool test_search_is_idle(const TestSearch *search) {
    const Slot *slot = search->test->slot;
    return !search->has_finding && !(slot && slot->has_result);
}

static Coverage coverage_of(const TestSearch *search) {
    const Slot *slot = search->test->slot;
    bool is_running = slot && slot->has_result;
    if (test_search_has_singles(search) || (is_running && !search->deeper_runs))
        return COVERAGE_PARTIAL;
    bool is_exhausted = !is_running && frontier_is_empty(&search->frontier);
    bool has_all = is_exhausted && !search->frontier.gaps && !search->has_finding;
    return has_all ? coverage_at_best(search->test) : COVERAGE_SINGLES;
}

void test_search_end(Suite *suite, TestSearch *search) {
    TestCase *test = search->test;
    test->coverage = coverage_of(search);
    test->duration += search->spent;
    test->search = NULL;
    if (test->slot) slot_release(test->slot);
    list_remove(&search->link);
    frontier_free(&search->frontier);
    free(search);
    test->file->search_count--;
    suite_check_file(suite, test->file);
}

/* Runs */

static void plan_next_run(TestSearch *search, Plan *plan) {
    Frontier *frontier = &search->frontier;
    *plan = (Plan){search->usual};
    if (frontier_take_single(frontier, &plan->schedule)) return;
    if (search->seeds_left) {
        plan->schedule.seed = SEED_COUNT - --search->seeds_left;
        return;
    }
    bool is_large = frontier_count_orders(frontier, DEVIATION_LIMIT) > SMALL_FRONTIER;
    if (++search->deeper_runs % 2 == 0 && is_large)
        plan_randomize(plan, &search->random, search->usual_point_count);
    else
        frontier_take(frontier, &plan->schedule);
}

Slot *test_search_start_plan(Suite *suite, TestSearch *search, const Plan *plan, bool explains) {
    TestCase *test = search->test;
    Slot *slot = test->slot ? test->slot : slots_take(&suite->slots, test->file, test);
    slot->shared->step_limit = search->step_limit;
    slot->silence_limit = search->silence_limit;
    slot_start(slot, plan, explains);
    return slot;
}

void test_search_start_run(Suite *suite, TestSearch *search) {
    Plan plan;
    plan_next_run(search, &plan);
    test_search_start_plan(suite, search, &plan, false)->has_result = true;
}

Verdict test_search_judge(const TestSearch *search, Bytes *message) {
    const TestCase *test = search->test;
    const Slot *slot = test->slot;
    const Notice *notice = &slot->shared->notice;
    if (notice->key != test->key || !slot->server.process || slot->server.ending.error ||
        run_log_is_obstructed(&slot->shared->log))
        return VERDICT_NONE;
    /* A runner may end the process as it should, and leave a test unfinished. */
    if (notice->type != NOTICE_BEGIN && notice->status == STATUS_SKIP) return VERDICT_USUAL;
    if (notice->type == NOTICE_EXIT && notice->status == STATUS_PASS) return VERDICT_NONE;

    bool fails = notice->type != NOTICE_END || notice->status == STATUS_FAIL ||
                 notice->other_failures > search->usual_other_failures;
    if (fails == test->fails_usually) return VERDICT_USUAL;
    if (!fails) return VERDICT_OTHER;
    bytes_truncate(message, 0);
    if (notice->type == NOTICE_BEGIN)
        slot_describe_crash(slot, message);
    else
        bytes_append_text(message, notice->message);
    return VERDICT_OTHER;
}

void test_search_learn(TestSearch *search, const SharedSlot *run) {
    note_doubts(search->test, &run->log);
    if (!run_log_follows(&run->log, &run->plan.schedule))
        search->frontier.gaps |= GAP_MISFIT;
    else if (!run->plan.random_rarity && !run->plan.schedule.seed)
        frontier_expand(&search->frontier, &run->log, run->points);
}

void test_search_take_result(Suite *suite, TestSearch *search) {
    TestCase *test = search->test;
    Slot *slot = test->slot;
    search->spent += clock_monotonic() - slot->began;
    Verdict verdict = test_search_judge(search, &test->message);
    test->runs += verdict != VERDICT_NONE;
    if (verdict == VERDICT_NONE) test_case_doubt(test, "Some of its runs gave no result.");
    if (verdict == VERDICT_USUAL) test_search_learn(search, slot->shared);
    if (verdict == VERDICT_OTHER) {
        search->has_finding = true;
        search->finding = slot->shared->log.taken;
    }
    if (search->runs_from_start || !slot->server.process) slot_release(slot);
    if (!search->has_finding && !budget_allows_more(suite, search)) test_search_end(suite, search);
}
