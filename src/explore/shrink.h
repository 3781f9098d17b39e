/* Makes a schedule as small as it can be while its run still ends the same way, and explains it. */
#ifndef GYRE_EXPLORE_SHRINK_H
#define GYRE_EXPLORE_SHRINK_H

#include "explore/explanation.h"
#include "explore/run_log.h"

typedef enum TrialEnd {
    TRIAL_SAME, /* as the schedule in question ends */
    TRIAL_PASSED,
    TRIAL_FAILED, /* in another way */
    TRIAL_UNDONE  /* it was stopped or obstructed */
} TrialEnd;

/* How the schedules are run. */
typedef struct Trial {
    /* With `explain`, the run is recorded. */
    TrialEnd (*run)(struct Trial *trial, const Schedule *schedule, bool explain);
    const RunLog *log; /* these two are of the last run */
    const Recording *recording;
    bool fails;    /* the ending in question is a failure */
    Time deadline; /* for shrinking; the runs that explain are made in any case */
} Trial;

/* Gives `schedule` the fewest and shortest delays that still lead to its ending, and then explains
 * them. The trial's last run was of that schedule. */
void shrink_and_explain(Trial *trial, Schedule *schedule, Explanation *explanation);
/* The same for a schedule that is to stay as it is. */
void explain_as_it_is(Trial *trial, Schedule *schedule, Explanation *explanation);

#endif
