/* One way in which runs have ended, and the schedule that is reported for it. */
#ifndef GYRE_EXPLORE_OUTCOME_H
#define GYRE_EXPLORE_OUTCOME_H

#include "explore/example.h"
#include "explore/explanation.h"
#include "explore/runner_pool.h"

/* Told apart by the fate, the exit code and standard output. */
typedef struct Outcome {
    Fate fate;
    int exit_code;
    Bytes output[2];
    bool is_unsteady; /* its output differs under one schedule, so any output counts as this one */
    bool is_obstructed;
    uint64_t count;
    Example simplest;  /* of the runs that are counted */
    Schedule schedule; /* the one that is reported */
    Explanation explanation;
    unsigned explanation_count; /* it is explained again if a shorter delay leads to it */
    unsigned cause;             /* from 1, for a failure that is explained */
    Bytes token, report;
} Outcome;

/* What a run came to, not yet counted; NULL when out of memory. */
Outcome *outcome_new(const Runner *run);
void outcome_free(Outcome *outcome);
/* Sets `token` and `report`. False when out of memory. */
bool outcome_finish(Outcome *outcome);
/* `run` has led to it once more. */
void outcome_note_run(Outcome *outcome, const Runner *run);
/* Reports the schedule and the error output of `run`, with no explanation. */
void outcome_report_run(Outcome *outcome, const Runner *run);
/* `run` has just led to it. Its schedule is made smaller until `deadline`, or with 0 left alone. */
void outcome_explain(Outcome *outcome, RunnerPool *pool, const Runner *run, Time deadline);
bool outcome_ends_like(const Outcome *outcome, const Runner *run);
bool outcome_matches(const Outcome *outcome, const Runner *run);

/* It neither passes nor fails. A run that was stopped for time may just have been slow. */
static inline bool outcome_is_inconclusive(const Outcome *outcome) {
    return outcome->is_obstructed || outcome->fate == FATE_TIMEOUT;
}

static inline bool outcome_is_failure(const Outcome *outcome) {
    return outcome->exit_code != 0 && !outcome_is_inconclusive(outcome);
}

#endif
