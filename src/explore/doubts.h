/* What keeps a search from being complete, other than its budget. */
#ifndef GYRE_EXPLORE_DOUBTS_H
#define GYRE_EXPLORE_DOUBTS_H

#include "explore/run_log.h"

/* All zeroes is none. */
typedef struct Doubts {
    char outside[LABEL_SIZE];  /* something that no schedule controls */
    char unvaried[LABEL_SIZE]; /* something whose other values are not tried */
    char obstacles[OBSTACLE_COUNT][LABEL_SIZE];
    bool unsteady_output; /* under one schedule */
    bool unsteady_ending; /* likewise; such an outcome is not reported */
    bool jobs_interfere;  /* so that the search went on with one */
    bool too_many_outcomes;
    uint64_t abandoned_runs; /* which waited in real time for too long */
} Doubts;

void doubts_note_run(Doubts *doubts, const RunLog *log);
bool doubts_are_none(const Doubts *doubts);
bool doubts_have_obstacle(const Doubts *doubts);
/* Whether a schedule can be expected to give the same outcome again. */
bool doubts_allow_replay(const Doubts *doubts);
/* Appends a line for each. */
void doubts_describe(const Doubts *doubts, Bytes *notes);

#endif
