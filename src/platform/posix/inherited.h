/* What a process has from its parent: limits, descriptors, and the state of a pipe or a terminal
 * that the two share, which must be left as it was found. */
#ifndef GYRE_PLATFORM_POSIX_INHERITED_H
#define GYRE_PLATFORM_POSIX_INHERITED_H

#include <stdbool.h>

/* For a process that is gyre's own, before it starts a thread. As Node does, it raises the limit on
 * descriptors, keeps those that it was given from its own children, and lets the signals that end
 * it put the shared state back first. */
void inherited_take_over(void);

/* Call it before making a descriptor non-blocking, or a terminal raw. */
void inherited_note_non_blocking(int fd);
void inherited_note_raw(int terminal);
/* Undoes both. */
void inherited_restore(int fd);

#endif
