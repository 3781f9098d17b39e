/* A file that takes its name only once it is whole, so that a failure leaves the earlier one alone.
 * Until then the traced program cannot see it, and a process that is killed leaves nothing behind.
 * A pipe or a device is written in place. */
#ifndef GYRE_PLATFORM_POSIX_DRAFT_H
#define GYRE_PLATFORM_POSIX_DRAFT_H

#include <stdbool.h>

typedef struct Draft {
    int descriptor;
    char *path;      /* absolute; NULL if it is written in place */
    char *temporary; /* a name beside it */
    bool is_named;   /* it has that name now */
} Draft;

/* `path` may be NULL, for descriptor 1. Gives 0 or an errno; call draft_close() either way. */
int draft_open(Draft *draft, const char *path);
/* Gives the file its name unless there was an `error`. Returns that, or its own errno, or 0. */
int draft_close(Draft *draft, int error);

#endif
