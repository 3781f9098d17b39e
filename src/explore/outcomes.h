/* The distinct ways in which runs have ended. */
#ifndef GYRE_EXPLORE_OUTCOMES_H
#define GYRE_EXPLORE_OUTCOMES_H

#include "explore/explanation.h"
#include "explore/runner_pool.h"

enum {
    OUTCOME_LIMIT = 2000,
    KEPT_OUTPUT_LIMIT = 128 * 1024 * 1024 /* of all outcomes together */
};

/* Told apart by the fate, the exit code and standard output. */
typedef struct Outcome {
    Fate fate;
    int exit_code;
    Bytes output[2];
    bool is_unsteady; /* its output differs under one schedule, so any output counts as this one */
    bool is_obstructed;
    uint64_t count;
    Schedule schedule;
    Explanation explanation;
    unsigned explanation_count; /* it is explained again if a shorter delay leads to it */
    unsigned cause;             /* from 1, for a failure that is explained */
    Bytes token, report;
} Outcome;

/* All zeroes is empty. */
typedef struct Outcomes {
    Outcome *list[OUTCOME_LIMIT];
    size_t count, kept_size;
} Outcomes;

/* What a run came to, not yet counted; NULL when out of memory. */
Outcome *outcome_new(const Runner *run);
void outcome_free(Outcome *outcome);
/* Sets `token` and `report`. False when out of memory. */
bool outcome_finish(Outcome *outcome);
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

/* NULL if the run's outcome is a new one. */
Outcome *outcomes_find(const Outcomes *outcomes, const Runner *run);
/* The last place is kept for a failure. */
bool outcomes_have_room(const Outcomes *outcomes, bool for_failure);
void outcomes_add(Outcomes *outcomes, Outcome *outcome);
/* Whether one more like `outcome` is worth the runs that explain it. */
bool outcomes_want_explanation(const Outcomes *outcomes, const Outcome *outcome);
/* Sets each failure's `cause`. */
void outcomes_number_causes(Outcomes *outcomes);
void outcomes_free(Outcomes *outcomes);

#endif
