/* The bytes of a file that has been written to. Only the pages that were written are in memory: the
 * rest is still the original's, or zeroes. A zeroed Contents is a file with no original. */
#ifndef GYRE_PLATFORM_FILES_SIMULATED_CONTENTS_H
#define GYRE_PLATFORM_FILES_SIMULATED_CONTENTS_H

#include "base/table.h"
#include "platform/files/files.h"

enum {
    CONTENTS_PAGE_SIZE = 4096
};

typedef struct Contents {
    Table pages;            /* by their number */
    uint64_t original_size; /* how much of the original has outlasted truncation */
} Contents;

typedef struct Original {
    Files *files;
    int fd; /* or the negative errno with which opening it failed */
} Original;

/* Both transfer all `size` bytes, or fail. The size of the file is the caller's business. */
int contents_read(const Contents *contents, Original original, char *data, size_t size,
                  uint64_t position);
int contents_write(Contents *contents, Original original, const char *data, size_t size,
                   uint64_t position);
/* What lies beyond `size` becomes zeroes. */
void contents_truncate(Contents *contents, uint64_t size);

#endif
