#include "explore/outcomes.h"

#include <stdlib.h>
#include <string.h>

#include "explore/shrink.h"

enum {
    EXPLAINED_FAILURES = 20, /* several may turn out to have one cause */
    EXPLAINED_OTHERS = 10
};

Outcome *outcome_new(const Runner *run) {
    Outcome *outcome = malloc(sizeof *outcome);
    if (!outcome) return NULL;
    const RunLog *log = &run->shared->log;
    *outcome = (Outcome){runner_fate(run), runner_exit_code(run), .schedule = log->taken,
                         .is_obstructed = run_log_is_obstructed(log)};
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

/* A replay is only ever stopped where the search has stopped the same run. */
bool outcome_finish(Outcome *outcome) {
    Schedule schedule = outcome->schedule;
    if (outcome->fate != FATE_STEP_LIMIT && outcome->fate != FATE_STUCK) schedule.step_limit = 0;
    schedule_format(&schedule, &outcome->token);
    explanation_append_text(&outcome->explanation, &outcome->report);
    return !outcome->token.failed && !outcome->report.failed &&
           !explanation_has_failed(&outcome->explanation);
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
    if (explain && schedule == &self->outcome->schedule) {
        /* One outcome may have several errors, and this is the one that is explained. */
        const Bytes *error = &run->server.output[1];
        bytes_truncate(&self->outcome->output[1], 0);
        bytes_append(&self->outcome->output[1], bytes_text(error), error->size);
    }
    return TRIAL_SAME;
}

void outcome_explain(Outcome *outcome, RunnerPool *pool, const Runner *run, Time deadline) {
    OutcomeTrial trial = {
        {run_trial, &run->shared->log, NULL, outcome_is_failure(outcome), deadline}, outcome, pool};
    explanation_free(&outcome->explanation);
    outcome->explanation = (Explanation){0};
    outcome->explanation_count++;
    outcome->schedule = run->shared->log.taken;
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

Outcome *outcomes_find(const Outcomes *outcomes, const Runner *run) {
    for (size_t i = 0; i < outcomes->count; i++)
        if (outcome_matches(outcomes->list[i], run)) return outcomes->list[i];
    return NULL;
}

bool outcomes_have_room(const Outcomes *outcomes, bool for_failure) {
    if (outcomes->count < OUTCOME_LIMIT - 1 && outcomes->kept_size < KEPT_OUTPUT_LIMIT) return true;
    for (size_t i = 0; i < outcomes->count; i++)
        if (outcome_is_failure(outcomes->list[i])) return false;
    return for_failure;
}

void outcomes_add(Outcomes *outcomes, Outcome *outcome) {
    outcomes->list[outcomes->count++] = outcome;
    outcomes->kept_size += outcome->output[0].size + outcome->output[1].size;
}

bool outcomes_want_explanation(const Outcomes *outcomes, const Outcome *outcome) {
    size_t alike = 0;
    for (size_t i = 0; i < outcomes->count; i++)
        alike += outcome_is_failure(outcomes->list[i]) == outcome_is_failure(outcome);
    return alike < (outcome_is_failure(outcome) ? EXPLAINED_FAILURES : EXPLAINED_OTHERS);
}

void outcomes_number_causes(Outcomes *outcomes) {
    unsigned count = 0;
    for (size_t i = 0; i < outcomes->count; i++) {
        Outcome *outcome = outcomes->list[i];
        if (!outcome_is_failure(outcome) || !outcome->explanation.cause) continue;
        for (size_t j = 0; j < i && !outcome->cause; j++)
            if (outcomes->list[j]->explanation.cause == outcome->explanation.cause)
                outcome->cause = outcomes->list[j]->cause;
        if (!outcome->cause) outcome->cause = ++count;
    }
}

void outcomes_free(Outcomes *outcomes) {
    while (outcomes->count)
        outcome_free(outcomes->list[--outcomes->count]);
}
