#include "explore/outcome.h"

#include <stdlib.h>
#include <string.h>

#include "explore/shrink.h"

Outcome *outcome_new(const Runner *run) {
    Outcome *outcome = malloc(sizeof *outcome);
    if (!outcome) return NULL;
    const RunLog *log = &run->shared->log;
    *outcome = (Outcome){runner_fate(run), runner_exit_code(run), .simplest = example_of(log),
                         .schedule = log->taken, .is_obstructed = run_log_is_obstructed(log)};
    for (size_t i = 0; i < countof(outcome->output); i++)
        bytes_append(&outcome->output[i], bytes_text(&run->server.output[i]),
                     run->server.output[i].size);
    if (!outcome->output[0].failed && !outcome->output[1].failed) return outcome;
    outcome_free(outcome);
    return NULL;
}

void outcome_free(Outcome *outcome) {
    bytes_free(&outcome->output[0]);
    bytes_free(&outcome->output[1]);
    explanation_free(&outcome->explanation);
    bytes_free(&outcome->report);
    bytes_free(&outcome->token);
    free(outcome);
}

/* A token has the step limit only if its run does not end, so that no other replay is stopped. */
bool outcome_finish(Outcome *outcome) {
    Schedule schedule = outcome->schedule;
    if (outcome->fate != FATE_STEP_LIMIT && outcome->fate != FATE_STUCK) schedule.step_limit = 0;
    schedule_format(&schedule, &outcome->token);
    explanation_append_text(&outcome->explanation, &outcome->report);
    return !outcome->token.failed && !outcome->report.failed &&
           !explanation_has_failed(&outcome->explanation);
}

/* The runs of one outcome may print different errors. This keeps that of the one to be reported. */
static void keep_error_output(Outcome *outcome, const Runner *run) {
    const Bytes *error = &run->server.output[1];
    bytes_truncate(&outcome->output[1], 0);
    bytes_append(&outcome->output[1], bytes_text(error), error->size);
}

void outcome_report_run(Outcome *outcome, const Runner *run) {
    explanation_free(&outcome->explanation);
    outcome->explanation = (Explanation){0};
    outcome->schedule = run->shared->log.taken;
    keep_error_output(outcome, run);
}

void outcome_note_run(Outcome *outcome, const Runner *run) {
    Example example = example_of(&run->shared->log);
    if (example_compare(&example, &outcome->simplest) >= 0) return;
    outcome->simplest = example;
    if (!outcome->explanation_count) outcome_report_run(outcome, run);
}

typedef struct OutcomeTrial {
    Trial trial;
    Outcome *outcome;
    RunnerPool *pool;
} OutcomeTrial;

static TrialEnd run_trial(Trial *trial, const Schedule *schedule, bool explain) {
    OutcomeTrial *self = container_of(trial, OutcomeTrial, trial);
    const Runner *run = runner_pool_run_alone(self->pool, schedule, explain);
    if (!run) return TRIAL_UNDONE;
    trial->log = &run->shared->log;
    trial->recording = run->recording;
    if (runner_fate(run) == FATE_TIMEOUT || run_log_is_obstructed(trial->log)) return TRIAL_UNDONE;
    /* A failure that prints a duration is still the same one. */
    bool is_same = trial->fails && explain ? outcome_ends_like(self->outcome, run)
                                           : outcome_matches(self->outcome, run);
    if (!is_same) return runner_exit_code(run) ? TRIAL_FAILED : TRIAL_PASSED;
    if (explain && schedule == &self->outcome->schedule) keep_error_output(self->outcome, run);
    return TRIAL_SAME;
}

void outcome_explain(Outcome *outcome, RunnerPool *pool, const Runner *run, Time deadline) {
    OutcomeTrial trial = {
        {run_trial, &run->shared->log, NULL, outcome_is_failure(outcome), deadline}, outcome, pool};
    outcome_report_run(outcome, run);
    outcome->explanation_count++;
    if (deadline)
        shrink_and_explain(&trial.trial, &outcome->schedule, &outcome->explanation);
    else
        explain_as_it_is(&trial.trial, &outcome->schedule, &outcome->explanation);
}

bool outcome_ends_like(const Outcome *outcome, const Runner *run) {
    return outcome->fate == runner_fate(run) && outcome->exit_code == runner_exit_code(run) &&
           outcome->is_obstructed == run_log_is_obstructed(&run->shared->log);
}

/* How much an endless run has printed depends only on where it was stopped. */
bool outcome_matches(const Outcome *outcome, const Runner *run) {
    const Bytes *known = &outcome->output[0], *printed = &run->server.output[0];
    if (!outcome_ends_like(outcome, run)) return false;
    if (outcome->is_unsteady || outcome->fate == FATE_STEP_LIMIT) return true;
    return known->size == printed->size &&
           memcmp(bytes_text(known), bytes_text(printed), known->size) == 0;
}
