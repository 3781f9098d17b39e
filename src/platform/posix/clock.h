#ifndef GYRE_PLATFORM_POSIX_CLOCK_H
#define GYRE_PLATFORM_POSIX_CLOCK_H

#include "base/time.h"

/* The machine's own clocks. What a script can observe comes from loop_now() instead. */
Time clock_monotonic(void);
Time clock_since_epoch(void);
/* The monotonic clock as of the kernel's last tick, which is much quicker to read. */
Time clock_monotonic_coarse(void);
/* How long the calling thread has had a processor. */
Time clock_thread_processor(void);

/* The monotonic clock in whole milliseconds, for a thread that asks many times in each. All zeroes
 * is one that has not been read. */
typedef struct MillisecondClock {
    Time time;
    uint64_t read_at_cycle, cycles_left;
} MillisecondClock;

Time clock_whole_milliseconds(MillisecondClock *clock);

#endif
