#ifndef GYRE_CLI_EXPLORE_H
#define GYRE_CLI_EXPLORE_H

#include "cli/cli.h"

/* Runs and explains the invocation's own schedule. NULL if that is malformed. */
gyre_exploration *explain_schedule(Invocation *invocation);

/* Prints each outcome with the commands that replay it, and how far the search got. */
void print_exploration(const gyre_exploration *found, const Invocation *invocation);

/* Prints a command that runs the same program under a schedule. `command` ends in a space, or is
 * empty; `own_flags` begins with one, or is. */
void print_replay_command(const Invocation *invocation, const char *command, const char *schedule,
                          const char *own_flags);

#endif
