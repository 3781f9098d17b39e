/* Large libraries are loaded on first use, to keep start-up short. */
#ifndef GYRE_PLATFORM_POSIX_LIBRARY_H
#define GYRE_PLATFORM_POSIX_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

/* For a list of functions X(name): a struct's members, and then their names. */
#define LIBRARY_POINTER(name) __typeof__(name) *(name);
#define LIBRARY_NAME(name) #name,

/* Fills `pointers`, a struct that begins with them, with the functions of these names. The list
 * ends with NULL. The library is never unloaded: it may keep state for each thread. */
bool library_load(const char *file, const char *const *names, void *pointers);
/* Why the last load on this thread has failed. Ask once. */
const char *library_failure(void);

#endif
