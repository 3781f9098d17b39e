/* A nursery is a process that runs the program as far as all runs are the same, and from there
 * forks one child for each schedule. This is the inside of it; runner.h is the outside. */
#ifndef GYRE_EXPLORE_NURSERY_H
#define GYRE_EXPLORE_NURSERY_H

#include "explore/explainer.h"
#include "explore/pilot.h"

/* The program under test. Both functions are called in other processes than the search's own. */
typedef struct Subject {
    /* Makes a runtime that `strategy` steers, and gives its engine; NULL on failure. */
    Engine *(*create)(struct Subject *subject, Strategy *strategy);
    /* Runs the program in it to the end, and gives the exit code. */
    int (*run)(struct Subject *subject);
    Schedule usual; /* the limits of every run, and no deviation */
} Subject;

/* Memory that the search, a nursery and its child share. They take turns. */
typedef struct Desk {
    Plan plan;
    Logbook logbook;
    char explanation[EXPLANATION_SIZE];
    Junction junctions[JUNCTION_LIMIT];
} Desk;

/* The search sends one byte for each run. A nursery sends one of these when it is ready for the
 * first, and after each. */
typedef struct NurseryReport {
    int error; /* an errno, if there was no run */
    int exit_code, signal;
} NurseryReport;

/* In a process that was just forked, with its standard streams in place. SIGTERM ends it, and all
 * that it has started. */
_Noreturn void nursery_main(Subject *subject, Desk *desk, int channel, bool explains);

#endif
