#ifndef GYRE_PLATFORM_POSIX_ENTROPY_H
#define GYRE_PLATFORM_POSIX_ENTROPY_H

#include <stddef.h>

/* The machine's random bytes, which are fit for secrets. */
void entropy_fill(void *bytes, size_t size);

#endif
