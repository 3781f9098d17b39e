/* From a run that has ended otherwise than the usual one to a flaky test with its cause. */
#include <inttypes.h>

#include "explore/shrink.h"
#include "platform/posix/clock.h"
#include "test/budget.h"

enum {
    FURTHER_RUN_LIMIT = 200 /* in search of a smaller delay */
};

typedef struct TestTrial {
    Trial trial;
    Suite *suite;
    TestSearch *search;
    RunLog log;
    Bytes message;
    unsigned further_runs;
} TestTrial;

static Verdict run_to_end(TestTrial *self, const Schedule *schedule, bool explains) {
    TestCase *test = self->search->test;
    /* Without its snapshot, the run is one from the start. */
    if (test->slot && !test->slot->server.process) slot_release(test->slot);
    const Slot *slot =
        test_search_start_plan(self->suite, self->search, &(Plan){*schedule}, explains);
    while (slot->server.is_busy)
        if (!suite_take_turn(self->suite)) return VERDICT_NONE;
    self->log = slot->shared->log;
    return test_search_judge(self->search, &self->message);
}

static TrialEnd run_trial(Trial *trial, const Schedule *schedule, bool explains) {
    TestTrial *self = container_of(trial, TestTrial, trial);
    if (suite_has_stopped(self->suite)) return TRIAL_UNDONE;
    Verdict verdict = run_to_end(self, schedule, explains);
    if (verdict == VERDICT_NONE) return TRIAL_UNDONE;
    if (verdict == VERDICT_OTHER) return TRIAL_SAME;
    return trial->fails ? TRIAL_PASSED : TRIAL_FAILED;
}

/* Runs both schedules again. What a child or another program does is not in a schedule, and may
 * have been the true cause. */
static bool is_contradicted(TestTrial *self) {
    const TestSearch *search = self->search;
    TrialEnd usual = run_trial(&self->trial, &search->usual, false);
    TrialEnd again = run_trial(&self->trial, &search->finding, false);
    return usual == TRIAL_SAME || (again != TRIAL_SAME && !suite_has_stopped(self->suite));
}

/* The first schedule that fails need not be the likeliest. If one of the singles that are left
 * fails with less delay, it becomes the finding, and is the trial's last run. */
static bool find_less_delay(TestTrial *self) {
    TestSearch *search = self->search;
    Time delay = search->test->explanation.delay;
    Schedule single = search->usual;
    while (delay > 2 * MILLISECOND && self->further_runs++ < FURTHER_RUN_LIMIT &&
           clock_monotonic() < self->trial.deadline &&
           frontier_take_single(&search->frontier, &single)) {
        TrialEnd end = run_trial(&self->trial, &single, false);
        if (end == TRIAL_UNDONE) return false;
        if (end == TRIAL_SAME && self->log.longest_delay + MILLISECOND < delay) {
            search->finding = single;
            return true;
        }
        test_search_learn(search, search->test->slot->shared);
    }
    return false;
}

/* Where a script reads the clock, a stall is 1 ms or all that the schedule allows. So the shortest
 * stall that fails is found by a binary search on that allowance. The finding stays the trial's
 * last run. */
static void lower_max_delay(TestTrial *self) {
    Schedule *finding = &self->search->finding, lower = *finding;
    bool has_stall = false;
    for (uint32_t i = 0; i < finding->count; i++)
        has_stall |= finding->deviations[i].id.kind == DECISION_STALL;
    if (!has_stall || self->log.longest_delay + MILLISECOND < finding->max_delay_ms * MILLISECOND)
        return;
    for (uint32_t too_low = 0; too_low + 1 < finding->max_delay_ms;) {
        lower.max_delay_ms = too_low + (finding->max_delay_ms - too_low) / 2;
        if (run_trial(&self->trial, &lower, false) == TRIAL_SAME &&
            run_log_follows(&self->log, &lower))
            *finding = lower;
        else
            too_low = lower.max_delay_ms;
    }
    run_trial(&self->trial, finding, false);
}

static void shrink(TestTrial *self) {
    TestSearch *search = self->search;
    Explanation *explanation = &search->test->explanation;
    do {
        explanation_free(explanation);
        *explanation = (Explanation){0};
        if (!search->runs_from_start) lower_max_delay(self);
        shrink_and_explain(&self->trial, &search->finding, explanation);
    } while (!search->runs_from_start && !search->test->fails_usually && find_less_delay(self));
}

static void explain(TestTrial *self) {
    TestSearch *search = self->search;
    TestCase *test = search->test;
    Schedule *finding = &search->finding;
    if (finding->seed)
        bytes_printf(&test->explanation.delays,
                     "`Math.random()` gave the numbers of another seed, number %" PRIu32
                     " of those that were tried\n",
                     finding->seed);
    else if (!suite_has_stopped(self->suite))
        shrink(self);
    test->status = STATUS_FLAKY;
    test->deviation_count = finding->count;
    if (test->fails_usually) return;
    test->schedule = *finding;
    /* A shorter delay may fail another assertion. */
    if (run_trial(&self->trial, finding, false) != TRIAL_SAME) return;
    bytes_truncate(&test->message, 0);
    bytes_append_text(&test->message, bytes_text(&self->message));
}

void test_search_conclude(Suite *suite, TestSearch *search) {
    TestCase *test = search->test;
    TestTrial self = {.suite = suite, .search = search};
    self.trial = (Trial){.run = run_trial,
                         .log = &self.log,
                         .recording = suite->slots.recording,
                         .fails = !test->fails_usually};
    if (is_contradicted(&self)) {
        bytes_truncate(&test->doubt, 0);
        test_case_doubt(test, "It %s once, but no schedule makes that happen again.",
                        test->fails_usually ? "passed" : "failed");
        if (!test->fails_usually) bytes_truncate(&test->message, 0);
    } else {
        self.trial.deadline = budget_shrinking_deadline(suite);
        explain(&self);
    }
    bytes_free(&self.message);
    test_search_end(suite, search);
}
