#ifndef GYRE_BASE_MACROS_H
#define GYRE_BASE_MACROS_H

#include <stddef.h>

#define countof(array) (sizeof(array) / sizeof((array)[0]))
#define container_of(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

/* What seldom happens is kept out of the way of the code around it. */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
/* For what one caller skips and another calls all the time: COLD would compile it for size. */
#define OUT_OF_LINE __attribute__((noinline))
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define FLATTEN __attribute__((flatten)) /* inlines all that it calls */

#endif
