/* A fixed order among the runs of a search. The report follows it, and not the order in which the
 * jobs happened to finish. */
#ifndef GYRE_EXPLORE_EXAMPLE_H
#define GYRE_EXPLORE_EXAMPLE_H

#include "explore/run_log.h"

/* A run that has led to an outcome. */
typedef struct Example {
    Schedule schedule;
    Time delay; /* its longest, in whole milliseconds */
} Example;

Example example_of(const RunLog *log);
/* Below 0 if `a` is the simpler: it has fewer deviations, or else a shorter delay, or else
 * deviations that say more about a race. 0 only for the same deviations. */
int example_compare(const Example *a, const Example *b);

#endif
