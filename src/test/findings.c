/* From a run that has ended otherwise than the usual one to a flaky test with its cause. */
#include <inttypes.h>

#include "explore/shrink.h"
#include "platform/posix/clock.h"
#include "test/test_search.h"

#define SHRINKING_TIME (2 * SECOND)

typedef struct TestTrial {
    Trial trial;
    Suite *suite;
    TestSearch *search;
    RunLog log;
    Bytes message;
} TestTrial;

static Verdict run_to_end(TestTrial *self, const Schedule *schedule, bool explains) {
    TestCase *test = self->search->test;
    /* Without its snapshot, the run is one from the start. */
    if (test->seat && !test->seat->server.process) seat_release(test->seat);
    const Seat *seat =
        test_search_start_plan(self->suite, self->search, &(Plan){*schedule}, explains);
    while (seat->server.is_busy)
        if (!suite_take_turn(self->suite)) return VERDICT_NONE;
    self->log = seat->shared->log;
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

/* What a child or another program does is not in the schedule, and may be the true cause. */
static bool is_contradicted(TestTrial *self) {
    const TestSearch *search = self->search;
    TrialEnd usual = run_trial(&self->trial, &search->usual, false);
    TrialEnd again = run_trial(&self->trial, &search->finding, false);
    return usual == TRIAL_SAME || (again != TRIAL_SAME && !suite_has_stopped(self->suite));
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
        shrink_and_explain(&self->trial, finding, &test->explanation);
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
                         .recording = suite->seats.recording,
                         .fails = !test->fails_usually};
    if (is_contradicted(&self)) {
        bytes_truncate(&test->doubt, 0);
        test_case_doubt(test, "It %s once, but no schedule makes that happen again.",
                        test->fails_usually ? "passed" : "failed");
        if (!test->fails_usually) bytes_truncate(&test->message, 0);
    } else {
        self.trial.deadline = clock_monotonic() + SHRINKING_TIME;
        explain(&self);
    }
    bytes_free(&self.message);
    test_search_end(suite, search);
}
