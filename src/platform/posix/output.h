/* Writing to a descriptor that gyre was given, such as the standard output. */
#ifndef GYRE_PLATFORM_POSIX_OUTPUT_H
#define GYRE_PLATFORM_POSIX_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Blocks until all is written, even if another process has made the descriptor non-blocking.
 * Returns 0 or a negative code. */
int output_write(int descriptor, const void *bytes, size_t size);
bool output_is_terminal(int descriptor);

#endif
