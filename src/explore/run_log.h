/* What one run has met and done. It is free of pointers, because processes share it. */
#ifndef GYRE_EXPLORE_RUN_LOG_H
#define GYRE_EXPLORE_RUN_LOG_H

#include "explore/schedule.h"

enum {
    LABEL_SIZE = 256,
    POINT_LIMIT = 50000,
    EXIT_UNENDING = 124 /* as timeout(1) has it */
};

/* How a run has ended. */
typedef enum Fate {
    FATE_EXIT,
    FATE_STEP_LIMIT,
    FATE_STUCK, /* it was kept alive, with nothing left that could wake it */
    FATE_SIGNAL,
    FATE_TIMEOUT
} Fate;

/* A decision that a run has met. */
typedef struct DecisionPoint {
    DecisionId id;
    uint32_t unusual_ways;
} DecisionPoint;

/* What became of a deviation. What went ahead of it is counted for each sort of Passer. */
typedef struct DeviationRecord {
    uint32_t point_index; /* among all decision points */
    Time began;           /* by the run's clock */
    uint32_t passers[2];
    uint32_t early_passers[2]; /* those before the run's last deviation */
} DeviationRecord;

/* A way in which a run's private files or network make it differ from a real run. How an
 * obstructed run ends says nothing about the program. */
typedef enum Obstacle {
    OBSTACLE_FILES,   /* a child cannot see the change to this file */
    OBSTACLE_NETWORK, /* a connection to this address was refused */
    OBSTACLE_COUNT
} Obstacle;

/* Each text names the first such thing that the run has met, or is "". */
typedef struct RunLog {
    Schedule taken;
    DeviationRecord records[DEVIATION_LIMIT];
    Time longest_delay; /* from a deviation to the last thing that passed it */
    Fate fate;
    char outside[LABEL_SIZE];  /* what no schedule controls */
    char unvaried[LABEL_SIZE]; /* what could have other values, which no schedule gives it */
    char misfit[LABEL_SIZE];   /* what stood in the place of the deviation after `taken` */
    char obstacles[OBSTACLE_COUNT][LABEL_SIZE];
    bool has_service;       /* it has been connected to a real one */
    bool has_fixed_numbers; /* some of Math.random()'s, which are no decision points */
    uint32_t point_count;   /* may pass the limit of those that are kept */
} RunLog;

/* Sets a label that is still "" to one line of `text`. False if it was set before. */
bool label_set_once(char label[LABEL_SIZE], const char *text);

/* Whether every deviation of `schedule` was taken. */
bool run_log_follows(const RunLog *log, const Schedule *schedule);
/* How many went ahead of that deviation's delay, of those that its way counts. */
uint32_t run_log_count_passers(const RunLog *log, uint32_t index);
bool run_log_is_obstructed(const RunLog *log);

/* Appends a sentence that names the obstacle, and one that names the flag which lifts it. */
void obstacle_describe(Obstacle obstacle, const char *label, Bytes *text);

static inline Passer passer_counted_by(DecisionId id) {
    return id.kind == DECISION_EFFECT ? PASSER_CONFLICT : PASSER_STEP;
}

#endif
