/* The runners of one search, and the waiting for them. */
#ifndef GYRE_EXPLORE_CREW_H
#define GYRE_EXPLORE_CREW_H

#include "explore/runner.h"

enum {
    JOB_LIMIT = 128
};

typedef struct Crew {
    Runner runners[JOB_LIMIT + 2];
    size_t job_count;                /* the first runners; a checker and an explainer follow */
    Time patience, outside_patience; /* with a run; with one that depends on something outside */
    Time deadline;                   /* no run goes on past it */

    /* Called about ten times a second. False ends all runs, for good. */
    bool (*may_go_on)(struct Crew *crew);
    Time last_asked;
    bool is_dismissed;
    int error; /* an errno, once the search cannot go on */
} Crew;

/* Set `may_go_on` and the times, and zero the rest. False when out of memory. */
bool crew_hire(Crew *crew, Subject *subject, size_t job_count);
void crew_dismiss(Crew *crew);

bool crew_is_busy(const Crew *crew);
/* Waits until something has happened to a runner, but no more than a moment. */
void crew_wait(Crew *crew);
/* Lets the runs under way end, and then runs `schedule` with no other run going. The runner is
 * valid until the next call. NULL if the crew was dismissed meanwhile, or with `error` set. */
const Runner *crew_run_alone(Crew *crew, const Schedule *schedule, bool explain);

#endif
