/* The time zone of one engine's local dates. */
#ifndef GYRE_INTL_LOCAL_ZONE_H
#define GYRE_INTL_LOCAL_ZONE_H

#include "intl/icu.h"

/* Makes Date ask here. Nothing is read until it does. */
void local_zone_install(JSContext *ctx);

/* The zone as zone_rules_load() takes it. At first it is the environment's. NULL on failure. */
const char *local_zone_setting(JSContext *ctx);
/* `variable` is a value for TZ, or NULL for the system's zone. */
bool local_zone_set(JSContext *ctx, const char *variable);
/* ICU's name for the zone; undefined if it has none. */
JSValue local_zone_id(JSContext *ctx);

/* A calendar's offset from UTC at a time, to which it is set. */
int32_t calendar_offset(const Icu *icu, UCalendar *calendar, double time, UErrorCode *status);
/* Puts a calendar in a zone that has one offset, and no name. */
void calendar_fix_offset(const Icu *icu, UCalendar *calendar, int32_t offset, UErrorCode *status);

#endif
