/* The platform of a run in virtual time. Connections between the program's own sockets are in
 * memory, where they have one order on every run, and where a fork copies them.
 *
 * Threads take turns under the virtual scheduler, so nothing here takes a lock. */
#ifndef GYRE_PLATFORM_SIMULATED_SIMULATED_H
#define GYRE_PLATFORM_SIMULATED_SIMULATED_H

#include "platform/platform.h"

/* `machine` is borrowed for children, threads, signals, facts and other programs' sockets. It may
 * be NULL: those then fail with ENOSYS. Without `real_network`, a connection or a lookup that would
 * leave the machine fails with ERROR_LEAVES_MACHINE.
 *
 * Takes over `files`, also on failure. NULL when out of memory, as it is if `files` is NULL. */
Platform *simulated_platform_new(Platform *machine, Files *files, bool real_network);
/* A port that is the same on every run and always free, since other programs cannot see it. */
int simulated_reserve_port(Platform *platform);

#endif
