/* A time zone's offsets from UTC, by the system's time zone database.
 *
 * The C library reads the same files, but for one zone at a time, which the whole process shares.
 * ICU has a copy of the database, which systems do not keep up to date. */
#ifndef GYRE_INTL_ZONE_RULES_H
#define GYRE_INTL_ZONE_RULES_H

#include <stdint.h>

#include "base/bytes.h"

/* The moment of each year at which the clocks change. */
typedef struct YearlyChange {
    int month;    /* 1 to 12 */
    int week;     /* 1 to 5; the fifth is the last */
    int weekday;  /* 0 is Sunday */
    int32_t time; /* seconds from that day's local midnight */
} YearlyChange;

/* All zeroes is UTC. Offsets are seconds ahead of it. */
typedef struct ZoneRules {
    Bytes file;
    size_t change_count;
    const uint8_t *change_times, *change_types, *types; /* in `file` */

    /* From the last listed change on. */
    int32_t standard, daylight;
    YearlyChange daylight_start, daylight_end;
} ZoneRules;

/* `zone` is as the variable TZ has it: a name such as Europe/Paris, the path of a zone's file, or
 * a POSIX rule such as EST5EDT,M3.2.0,M11.1.0. If it is none of them, the rules are UTC's, and the
 * result is false. */
bool zone_rules_load(ZoneRules *rules, const char *zone);
void zone_rules_free(ZoneRules *rules);

/* Both the time, since 1970, and the offset are in milliseconds. */
int32_t zone_rules_offset(const ZoneRules *rules, int64_t time);

#endif
