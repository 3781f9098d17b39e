/* What a process has from its parent: limits, descriptors, and the state of a pipe or a terminal
 * that the two share, which must be left as it was found. */
#ifndef GYRE_PLATFORM_POSIX_INHERITED_H
#define GYRE_PLATFORM_POSIX_INHERITED_H

#include <stdbool.h>

/* For the gyre program, and not for an embedder's process. Call it before any thread starts. As
 * Node does, it raises the limit on descriptors, and keeps children from inheriting those that this
 * process was given. It also makes the signals that end the process call inherited_restore()
 * first. */
void inherited_take_over(void);

/* Call it before making a descriptor non-blocking, or a terminal raw. */
void inherited_note_non_blocking(int fd);
void inherited_note_raw(int terminal);
/* Undoes both. */
void inherited_restore(int fd);

#endif
