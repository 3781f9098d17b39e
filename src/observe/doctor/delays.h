/* Loop delay: how long something that became ready at a random moment of the run had to wait for
 * the thread. It follows from the lengths of the stretches for which the thread was busy. */
#ifndef GYRE_OBSERVE_DOCTOR_DELAYS_H
#define GYRE_OBSERVE_DOCTOR_DELAYS_H

#include "base/time.h"

/* All zeroes is a run that was never busy. */
typedef struct Delays {
    struct {
        Time total;
        int64_t count;
    } by_magnitude[64];
    Time longest;
} Delays;

static inline void delays_add(Delays *delays, Time stretch) {
    if (stretch <= 0) return;
    int magnitude = __builtin_clzll((unsigned long long)stretch);
    delays->by_magnitude[magnitude].total += stretch;
    delays->by_magnitude[magnitude].count++;
    delays->longest = time_max(delays->longest, stretch);
}

/* The delay that was not exceeded in `percent` of a run of that `duration`. */
Time delays_percentile(const Delays *delays, Time duration, int percent);

#endif
