/* A process that removes what a run has put on the disk, once the run has ended in whatever way.
 * It ignores signals, and has a session of its own. */
#ifndef GYRE_PLATFORM_FILES_SHARING_CLEANER_H
#define GYRE_PLATFORM_FILES_SHARING_CLEANER_H

#include <stdbool.h>
#include <sys/types.h>

/* Whoever kills what a run has left behind must wait for a process of this name instead. */
#define CLEANER_NAME "gyre-cleaner"

typedef struct Cleaner {
    pid_t process; /* 0 if there is none */
    int channel;
} Cleaner;

/* It keeps the descriptor `held` open until it is done. Both give 0 or a negative errno. */
int cleaner_start(Cleaner *cleaner, int held);
int cleaner_add(const Cleaner *cleaner, const char *path);
/* Has it do its work now, and waits for that. */
void cleaner_finish(Cleaner *cleaner);

#endif
