/* Runs a program that may have to be stopped, for the commands that still have work after it. */
#ifndef GYRE_CLI_WATCH_H
#define GYRE_CLI_WATCH_H

#include "cli/cli.h"

typedef struct WatchedRun {
    int exit_code;
    int signal; /* the one that stopped it, or 0 */
} WatchedRun;

/* Exits with a message if there is no such program, so that no result is made of nothing. */
void require_program(const Invocation *invocation);

/* invocation_run(), interrupted at SIGINT, SIGTERM or SIGHUP, or after `seconds` unless that is 0.
 * A script that listens for one of those signals gets it, as in a plain run. */
WatchedRun watched_run(const Invocation *invocation, gyre_runtime *runtime, double seconds);

#endif
