#include "explore/outcomes.h"

#include <stdlib.h>
#include <string.h>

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
    bytes_free(&outcome->explanation);
    bytes_free(&outcome->token);
    free(outcome);
}

/* A replay is only ever stopped where the search has stopped the same run. */
bool outcome_make_token(Outcome *outcome) {
    Schedule schedule = outcome->schedule;
    if (outcome->fate != FATE_STEP_LIMIT && outcome->fate != FATE_STUCK) schedule.step_limit = 0;
    schedule_format(&schedule, &outcome->token);
    return !outcome->token.failed;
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

void outcomes_free(Outcomes *outcomes) {
    while (outcomes->count)
        outcome_free(outcomes->list[--outcomes->count]);
}
