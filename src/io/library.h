/* Large libraries are loaded on first use, to keep start-up short. */
#ifndef GYRE_IO_LIBRARY_H
#define GYRE_IO_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

/* For a list of functions X(name): a struct's members, and then their names. */
#define LIBRARY_POINTER(name) __typeof__(name) *(name);
#define LIBRARY_NAME(name) #name,

/* Fills `pointers`, a struct that begins with them, with the functions of these names. The list
 * ends with NULL. The library is never unloaded: it may keep state for each thread. If false, see
 * dlerror().
 */
bool library_load(const char *file, const char *const *names, void *pointers);

#endif
