/* Ctrl-C and time limits, for the commands that still have work to do after them. */
#ifndef GYRE_CLI_STOPPING_H
#define GYRE_CLI_STOPPING_H

#include <sys/types.h>

#include "cli/cli.h"

/* From now on SIGINT, SIGTERM and SIGHUP do not end the process. */
void catch_stop_signals(void);
void release_stop_signals(void);
/* The last of those that has come, or 0. */
int stop_signal(void);

/* invocation_run(), interrupted at one of those signals, or after `seconds` unless that is 0.
 * A script that listens for the signal gets it, as in a plain run. */
int run_stoppably(const Invocation *invocation, gyre_runtime *runtime, double seconds);
/* After catch_stop_signals(): waits for a child to end, and leaves it unreaped. False at one of
 * those signals, or after `seconds`. */
bool wait_stoppably(pid_t child, double seconds);

#endif
