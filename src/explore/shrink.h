#ifndef GYRE_EXPLORE_SHRINK_H
#define GYRE_EXPLORE_SHRINK_H

#include "explore/outcomes.h"
#include "explore/runner_pool.h"

/* Gives the outcome the fewest and shortest delays that still lead to it, as far as can be found
 * by `deadline`, and then their explanation. `run` has just led to it. */
void shrink_and_explain(RunnerPool *pool, Outcome *outcome, const Runner *run, Time deadline);

#endif
