#ifndef GYRE_LOOP_CLOCK_H
#define GYRE_LOOP_CLOCK_H

#include <stdint.h>

/* Nanoseconds: a duration, or a moment on a monotonic clock. */
typedef int64_t Time;

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* The two extreme deadlines: do not wait at all, and wait for as long as it takes. */
#define TIME_AT_ONCE INT64_C(0)
#define TIME_NEVER INT64_MAX

/* The machine's own clocks. What a script can observe comes from loop_now() instead. */
Time clock_monotonic(void);
Time clock_since_epoch(void);

/* The monotonic clock in whole milliseconds, for a thread that asks many times in each. All zeroes
 * is one that has not been read. */
typedef struct MillisecondClock {
    Time time;
    uint64_t read_at_cycle, cycles_left;
} MillisecondClock;

Time clock_whole_milliseconds(MillisecondClock *clock);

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
