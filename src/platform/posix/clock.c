#include "platform/posix/clock.h"

#include <time.h>

static Time read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

Time clock_monotonic(void) {
    return read_clock(CLOCK_MONOTONIC);
}

Time clock_since_epoch(void) {
    return read_clock(CLOCK_REALTIME);
}

Time clock_monotonic_coarse(void) {
    return read_clock(CLOCK_MONOTONIC_COARSE);
}

Time clock_thread_processor(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

/* Reading the clock is slow, and reading the processor's cycle counter is quick. The counter goes
 * up at least once in two nanoseconds. So if it has gone up little enough, the millisecond that was
 * last read cannot have ended. */
Time clock_whole_milliseconds(MillisecondClock *clock) {
#ifdef __x86_64__
    uint64_t cycle = __builtin_ia32_rdtsc();
    if (cycle - clock->read_at_cycle < clock->cycles_left) return clock->time;
    clock->read_at_cycle = cycle;
#endif
    Time now = clock_monotonic();
    clock->time = now - now % MILLISECOND;
    clock->cycles_left = (uint64_t)(clock->time + MILLISECOND - now) / 2;
    return clock->time;
}
