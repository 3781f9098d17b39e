/* The schedules that are known of and not yet tried: those with the fewest deviations first. */
#ifndef GYRE_EXPLORE_FRONTIER_H
#define GYRE_EXPLORE_FRONTIER_H

#include "base/table.h"
#include "explore/pilot.h"

enum {
    RANK_COUNT = 8
};

/* Schedules of one length, as runs of Deviation. */
typedef struct Backlog {
    Bytes deviations;
    size_t next; /* in bytes */
} Backlog;

/* Zero it, and set the first two. */
typedef struct Frontier {
    uint32_t shard, shard_count; /* it takes only its share of the first deviations */
    Backlog backlogs[DEVIATION_LIMIT + 1][RANK_COUNT];
    size_t waiting[DEVIATION_LIMIT + 1];
    Table seen;
    bool has_gaps; /* some schedule was left out */
} Frontier;

void frontier_free(Frontier *frontier);

/* Adds the schedules that a run shows to exist. */
void frontier_expand(Frontier *frontier, const Logbook *logbook, const Junction *junctions);
/* For a schedule that has to be tried again. */
void frontier_put_back(Frontier *frontier, const Schedule *schedule);
/* Sets the deviations of `schedule`. False if nothing is waiting. */
bool frontier_take(Frontier *frontier, Schedule *schedule);
/* How many are waiting that have at most so many deviations. */
size_t frontier_size(const Frontier *frontier, uint32_t depth);

#endif
