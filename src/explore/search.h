/* The search: the usual schedule, then every single deviation, then more of them at once. */
#ifndef GYRE_EXPLORE_SEARCH_H
#define GYRE_EXPLORE_SEARCH_H

#include "explore/doubts.h"
#include "explore/frontier.h"
#include "explore/outcomes.h"
#include "explore/runner_pool.h"

typedef enum SearchEnd {
    END_EXHAUSTED, /* no schedule of this shard was left untried */
    END_GAPS,      /* none is waiting, but some were left out */
    END_TIME_LIMIT,
    END_RUN_LIMIT,
    END_FIRST_FAILURE,
    END_INTERRUPTED,
    END_ENDLESS,   /* the usual run passed the step limit */
    END_OBSTRUCTED /* the usual run met an obstacle */
} SearchEnd;

/* Set the first group, and zero the rest. */
typedef struct Search {
    SearchedProgram *program;
    const Schedule *given; /* if not NULL, this alone is run and explained */
    uint64_t run_limit, seed;
    Time time_limit;
    size_t job_count;
    uint32_t shard, shard_count;
    bool bail;
    bool (*may_go_on)(struct Search *search); /* called about ten times a second */

    uint64_t runs, failures;
    Outcomes outcomes; /* the usual one first */
    Doubts doubts;
    SearchEnd end;

    Time began;
    uint64_t runs_started;
    uint32_t usual_point_count;
    Random random;
    bool has_result[JOB_LIMIT]; /* or will have, when that job's run ends */
    RunnerPool pool;
    Frontier frontier;
} Search;

/* Leaves no process behind. The caller looks at `pool.error`, and frees the outcomes. */
void search_run(Search *search);
/* Whether every schedule within the bounds was tried. */
bool search_is_complete(const Search *search);
/* Whether it has found no failure, but met an obstacle or had no time for a second order. */
bool search_is_inconclusive(const Search *search);

#endif
