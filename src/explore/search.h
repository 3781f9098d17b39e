/* The search: the usual schedule, then every single deviation, then more of them at once. */
#ifndef GYRE_EXPLORE_SEARCH_H
#define GYRE_EXPLORE_SEARCH_H

#include "explore/crew.h"
#include "explore/frontier.h"
#include "explore/outcomes.h"

/* What keeps a search from being complete, other than its budget. */
typedef struct Doubts {
    char outside[LABEL_SIZE]; /* something that no schedule controls */
    bool unsteady_output;     /* under one schedule */
    bool unsteady_ending;     /* likewise; such an outcome is not reported */
    bool jobs_interfere;      /* so that the search went on with one */
    bool too_many_outcomes;
    uint64_t abandoned_runs; /* which waited in real time for too long */
} Doubts;

/* Set the first group, and zero the rest. */
typedef struct Search {
    Subject *subject;
    uint64_t run_limit, seed;
    Time time_limit;
    size_t job_count;
    uint32_t shard, shard_count;
    bool bail;
    bool (*may_go_on)(struct Search *search); /* called about ten times a second */

    uint64_t runs, failures;
    Outcomes outcomes; /* the usual one first */
    Doubts doubts;
    bool is_exhausted; /* no schedule of this shard was left untried */

    Time began;
    uint64_t runs_started;
    uint32_t usual_junction_count;
    Random random;
    bool has_result[JOB_LIMIT]; /* or will have, when that job's run ends */
    Crew crew;
    Frontier frontier;
} Search;

/* Leaves no process behind. The caller looks at `crew.error`, and frees the outcomes. */
void search_run(Search *search);
/* Whether every schedule within the bounds was tried. */
bool search_is_complete(const Search *search);

#endif
