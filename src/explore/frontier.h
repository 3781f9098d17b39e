/* The schedules that are known of and not yet tried: those with the fewest deviations first. */
#ifndef GYRE_EXPLORE_FRONTIER_H
#define GYRE_EXPLORE_FRONTIER_H

#include "base/table.h"
#include "explore/run_log.h"

enum {
    RANK_COUNT = 9,
    VARIED_NUMBER_LIMIT = 2 /* in one schedule */
};

/* Why a schedule was left out. */
typedef enum Gap {
    GAP_SIZE = 1,   /* a limit of the search was reached */
    GAP_MISFIT = 2, /* its run did not meet the decisions that an earlier one had shown */
    GAP_NUMBERS = 4 /* it would vary too many of Math.random()'s numbers */
} Gap;

/* Schedules of one length, as runs of Deviation. */
typedef struct Backlog {
    Bytes deviations;
    size_t next; /* in bytes */
} Backlog;

/* By their length, and then by their rank. */
typedef struct Backlogs {
    Backlog lists[DEVIATION_LIMIT + 1][RANK_COUNT];
    size_t waiting[DEVIATION_LIMIT + 1];
} Backlogs;

/* Zero it, and set the first two. */
typedef struct Frontier {
    uint32_t shard, shard_count; /* it takes only its share of the first deviations */
    /* Schedules that vary a random number are many, and must not crowd out the other orders. */
    Backlogs orders, numbers;
    uint64_t taken;
    Table seen;
    unsigned gaps; /* of Gap */
} Frontier;

void frontier_free(Frontier *frontier);

/* Adds the schedules that a run shows to exist. */
void frontier_expand(Frontier *frontier, const RunLog *log, const DecisionPoint *points);
/* For a schedule that has to be tried again. */
void frontier_put_back(Frontier *frontier, const Schedule *schedule);
/* Sets the deviations of `schedule`. False if nothing is waiting. */
bool frontier_take(Frontier *frontier, Schedule *schedule);
/* The same for the schedules of a single deviation. */
bool frontier_take_single(Frontier *frontier, Schedule *schedule);
bool frontier_has_singles(const Frontier *frontier);
bool frontier_is_empty(const Frontier *frontier);
/* How many are waiting that have at most so many deviations, and vary no random number. */
size_t frontier_count_orders(const Frontier *frontier, uint32_t depth);

#endif
