/* A claim is a run's right to a path under the temporary folder, where nothing was before. While it
 * lasts, other runs do not see what is there, and wait if they need the same path. When the run
 * ends, what is there is removed.
 *
 * Each claim is a lock on one byte of the folder itself, so it leaves nothing on the disk. */
#ifndef GYRE_PLATFORM_FILES_SHARING_CLAIMS_H
#define GYRE_PLATFORM_FILES_SHARING_CLAIMS_H

#include "base/table.h"
#include "platform/files/files.h"
#include "platform/files/sharing/cleaner.h"

/* Paths are real paths. */
typedef struct Claims {
    Bytes folder;       /* the temporary folder; empty if there is none */
    Bytes folder_alias; /* the same as os.tmpdir() gives it, which may be through a link */
    Bytes project;      /* its subfolder that holds the current folder, if any; never claimed */
    Table own;          /* of paths, by their hash */
    Table inherited;    /* the same, of the processes that this one is a fork of */
    pid_t owner;        /* of `own`, `locks` and `cleaner`; 0 before the first claim */
    pid_t forked_from;  /* the `owner` before the last fork */
    int locks;
    Cleaner cleaner;
} Claims;

/* False when out of memory. Free them even then. */
bool claims_init(Claims *claims);
void claims_free(Claims *claims);
/* False if the path is not under the temporary folder, exists, or stays another run's for too long.
 */
bool claims_take(Claims *claims, const char *path);
/* Whether the path is one that this run has claimed, or lies under one. */
bool claims_cover(Claims *claims, const char *path);
/* Whether a file that was just found at the path is another run's. */
bool claims_hide(Claims *claims, const char *path);

#endif
