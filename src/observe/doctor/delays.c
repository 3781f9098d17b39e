#include "observe/doctor/delays.h"

#include "base/macros.h"

/* For how long in all something that became ready would have had to wait more than `delay`. */
static Time time_above(const Delays *delays, Time delay) {
    Time time = 0;
    for (size_t i = 0; i < countof(delays->by_magnitude); i++) {
        int64_t count = delays->by_magnitude[i].count;
        if (count) time += count * time_max(delays->by_magnitude[i].total / count - delay, 0);
    }
    return time;
}

Time delays_percentile(const Delays *delays, Time duration, int percent) {
    Time allowed = duration / 100 * (100 - percent);
    Time low = 0, high = delays->longest;
    while (low < high) {
        Time middle = low + (high - low) / 2;
        if (time_above(delays, middle) <= allowed)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}
