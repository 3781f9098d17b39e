#include "loop/clock.h"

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
