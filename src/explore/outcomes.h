/* The distinct ways in which runs have ended. */
#ifndef GYRE_EXPLORE_OUTCOMES_H
#define GYRE_EXPLORE_OUTCOMES_H

#include "explore/outcome.h"

enum {
    OUTCOME_LIMIT = 2000,
    KEPT_OUTPUT_LIMIT = 128 * 1024 * 1024 /* of all outcomes together */
};

/* All zeroes is empty. */
typedef struct Outcomes {
    Outcome *list[OUTCOME_LIMIT];
    size_t count, kept_size;
} Outcomes;

/* NULL if the run's outcome is a new one. */
Outcome *outcomes_find(const Outcomes *outcomes, const Runner *run);
/* The last place is kept for a failure. */
bool outcomes_have_room(const Outcomes *outcomes, bool for_failure);
void outcomes_add(Outcomes *outcomes, Outcome *outcome);
/* Whether `outcome`, at that place in the list, is worth the runs that explain it. */
bool outcomes_want_explanation(const Outcomes *outcomes, size_t index, const Outcome *outcome);
/* Keeps the usual outcome first, and orders the others from the simplest example on. */
void outcomes_sort(Outcomes *outcomes);
/* Sets each failure's `cause`. */
void outcomes_number_causes(Outcomes *outcomes);
void outcomes_free(Outcomes *outcomes);

#endif
