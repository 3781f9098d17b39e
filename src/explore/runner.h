/* Runs one plan at a time through a fork server, without blocking. */
#ifndef GYRE_EXPLORE_RUNNER_H
#define GYRE_EXPLORE_RUNNER_H

#include "explore/explainer.h"
#include "explore/schedule_player.h"
#include "platform/process/fork_server.h"

enum {
    SIGNAL_EXIT_BASE = 128 /* plus the signal, as shells have it */
};

/* Both functions are called in a fork server, and not in the search's own process. */
typedef struct SearchedProgram {
    /* Makes a runtime that `strategy` steers, and gives its engine; NULL on failure. */
    Engine *(*create)(struct SearchedProgram *program, Strategy *strategy);
    /* Runs the program in it to the end, and gives the exit code. */
    int (*run)(struct SearchedProgram *program);
    Schedule usual; /* the limits of every run, and no deviation */
} SearchedProgram;

/* Memory that the search, a fork server and its run share. They take turns. */
typedef struct SharedRun {
    Plan plan;
    RunLog log;
    DecisionPoint points[POINT_LIMIT];
} SharedRun;

typedef struct Runner {
    ForkServer server;
    SearchedProgram *program;
    SharedRun *shared;
    Recording *recording; /* of the last run; NULL unless it explains */
    Time began;           /* the last run */
} Runner;

/* False when out of memory. */
bool runner_init(Runner *runner, SearchedProgram *program, bool explains);
/* Takes a zeroed runner too. */
void runner_destroy(Runner *runner);
void runner_start(Runner *runner, const Plan *plan);

/* These are of a run that has ended. */
Fate runner_fate(const Runner *runner);
int runner_exit_code(const Runner *runner);
/* An errno, if it could not be run. */
static inline int runner_error(const Runner *runner) {
    return runner->server.ending.error;
}

#endif
