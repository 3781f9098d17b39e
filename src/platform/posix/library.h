/* Large libraries are loaded on first use, to keep start-up short. */
#ifndef GYRE_PLATFORM_POSIX_LIBRARY_H
#define GYRE_PLATFORM_POSIX_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

/* Apply these to an X-macro list of functions. The first declares a struct's member for each, and
 * the second lists their names. */
#define LIBRARY_POINTER(name) __typeof__(name) *(name);
#define LIBRARY_NAME(name) #name,

/* Loads `file`, and looks up each of `names`, a list that ends with NULL. `pointers` is a struct
 * that begins with a pointer for each, in the same order. The library is never unloaded, since it
 * may keep state for each thread. */
bool library_load(const char *file, const char *const *names, void *pointers);
/* Why the last load on this thread has failed. A second call gives NULL, as dlerror() does. */
const char *library_failure(void);

#endif
