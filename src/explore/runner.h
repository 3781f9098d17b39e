/* Runs one schedule at a time, each in a process of its own, without blocking. */
#ifndef GYRE_EXPLORE_RUNNER_H
#define GYRE_EXPLORE_RUNNER_H

#include <poll.h>
#include <sys/types.h>

#include "explore/nursery.h"

enum {
    SIGNAL_EXIT_BASE = 128,         /* plus the signal, as shells have it */
    OUTPUT_LIMIT = 8 * 1024 * 1024, /* of each stream; the rest is dropped */
    RUNNER_DESCRIPTORS = 3          /* standard output, standard error, and the channel */
};

typedef struct Runner {
    Subject *subject;
    bool explains;
    Desk *desk;
    pid_t nursery; /* 0 if there is none */
    int descriptors[RUNNER_DESCRIPTORS];
    bool is_ready;         /* the nursery has got to where runs part */
    size_t common_size[2]; /* of the output until there */

    bool is_busy;
    Time began;
    /* Once a run has ended, these and the desk tell how. */
    int error; /* an errno, if it could not be run */
    int exit_code;
    Bytes output[2];
} Runner;

/* False when out of memory. */
bool runner_init(Runner *runner, Subject *subject, bool explains);
/* Takes a zeroed runner too. */
void runner_destroy(Runner *runner);

void runner_start(Runner *runner, const Plan *plan);
/* Fills RUNNER_DESCRIPTORS entries with what a busy runner waits for. */
void runner_watch(const Runner *runner, struct pollfd *entries);
/* Deals with what poll() has found in those. */
void runner_attend(Runner *runner, const struct pollfd *entries);
/* Ends a run with FATE_TIMEOUT, and the nursery. The next run starts a new one. */
void runner_stop(Runner *runner);

#endif
