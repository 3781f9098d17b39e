#ifndef GYRE_BASE_TIME_H
#define GYRE_BASE_TIME_H

#include <stdint.h>

/* Nanoseconds: a duration, or a moment on a monotonic clock. */
typedef int64_t Time;

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* The two extreme deadlines: do not wait at all, and wait for as long as it takes. */
#define TIME_AT_ONCE INT64_C(0)
#define TIME_NEVER INT64_MAX

static inline Time time_min(Time a, Time b) {
    return a < b ? a : b;
}

static inline Time time_max(Time a, Time b) {
    return a > b ? a : b;
}

static inline double time_to_ms(Time time) {
    return (double)time / (double)MILLISECOND;
}

#endif
