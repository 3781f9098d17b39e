/* One use of gyre.h, from beginning to end. */
#ifndef GYRE_TESTS_SCENARIO_H
#define GYRE_TESTS_SCENARIO_H

#include <gyre.h>
#include <stdatomic.h>

typedef enum Mode {
    REAL,
    VIRTUAL,
    OBSERVED,
    TRACED,
    EXAMINED,
    HOSTING,
    EXPLORED
} Mode;

typedef struct Scenario {
    const char *file;
    gyre_host host;
    Mode mode;
    const char *schedule;
} Scenario;

typedef struct Outcome {
    char output[1024];
    size_t size;
    atomic_bool has_error; /* gyre has said that something went wrong */
} Outcome;

/* Aborts if one of the explorer's processes crashes. */
void scenario_run(const Scenario *scenario, Outcome *outcome);

/* hosting.c: what HOSTING does after the load. False if a call fails. */
bool scenario_host(gyre_runtime *runtime, Outcome *outcome);

#endif
