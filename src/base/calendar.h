/* The Gregorian calendar. */
#ifndef GYRE_BASE_CALENDAR_H
#define GYRE_BASE_CALENDAR_H

#include <stdint.h>

enum {
    MEAN_YEAR_SECONDS = 31556952
};

static inline int64_t floor_divide(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

/* The days from the start of 1970 to that of a month. Months count from 1, and may go up to 13. */
static inline int64_t days_before_month(int64_t year, int64_t month) {
    enum {
        MARCH = 3,
        DAYS_IN_FIVE_MONTHS = 153, /* from March on, the lengths of the months repeat after five */
        DAYS_BEFORE_1970 = 719468  /* from March of the year 0 */
    };
    /* In years that begin with March, the leap day comes last. */
    if (month < MARCH) {
        year--;
        month += 12;
    }
    int64_t leap_days = floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
    int64_t days_in_year = (DAYS_IN_FIVE_MONTHS * (month - MARCH) + 2) / 5;
    return year * 365 + leap_days + days_in_year - DAYS_BEFORE_1970;
}

#endif
