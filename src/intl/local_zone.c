#include "intl/local_zone.h"

#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "engine/bind/values.h"
#include "intl/zone_rules.h"
#include "platform/posix/zone.h"

typedef struct LocalZone {
    Bytes setting;
    bool loaded, has_rules;
    ZoneRules rules;

    /* ICU knows the zone's names, and stands in where the system has no file for it. */
    const Icu *icu;
    UCalendar *calendar;
    UChar id[64];
    int32_t id_length; /* 0 if ICU does not know the zone */
} LocalZone;

static void close_zone(JSContext *ctx, void *state) {
    LocalZone *zone = state;
    bytes_free(&zone->setting);
    zone_rules_free(&zone->rules);
    if (zone->calendar) zone->icu->ucal_close(zone->calendar);
    *zone = (LocalZone){0};
}

static bool set_zone(JSContext *ctx, LocalZone *zone, const char *variable) {
    close_zone(ctx, zone);
    bytes_append_text(&zone->setting, variable ? variable + (*variable == ':') : SYSTEM_ZONE_FILE);
    if (zone->setting.failed) JS_ThrowOutOfMemory(ctx);
    return !zone->setting.failed;
}

static bool init_zone(JSContext *ctx, void *zone) {
    return set_zone(ctx, zone, getenv("TZ"));
}

static LocalZone *zone_of(JSContext *ctx) {
    static const StateType type = {sizeof(LocalZone), init_zone, close_zone};
    return engine_state(ctx, &type);
}

const char *local_zone_setting(JSContext *ctx) {
    const LocalZone *zone = zone_of(ctx);
    return zone ? bytes_text(&zone->setting) : NULL;
}

bool local_zone_set(JSContext *ctx, const char *variable) {
    LocalZone *zone = zone_of(ctx);
    return zone && set_zone(ctx, zone, variable);
}

/* A zone's file is named after it, or is a link to one that is. A system without one is on UTC. */
static void find_id(LocalZone *zone) {
    static const char folder[] = "/zoneinfo/";
    const char *name = bytes_text(&zone->setting);
    char *path = *name == '/' ? zone_file_behind(name) : NULL;
    const char *in_database = path ? strstr(path, folder) : NULL;
    if (*name == '/' && !path) name = "UTC";
    if (in_database) name = in_database + strlen(folder);

    UChar given[countof(zone->id)] = {0};
    zone->icu->u_uastrncpy(given, name, countof(given) - 1);
    free(path);
    UBool known = false;
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = zone->icu->ucal_getCanonicalTimeZoneID(given, -1, zone->id, countof(zone->id),
                                                            &known, &status);
    zone->id_length = U_SUCCESS(status) && known ? length : 0;
}

/* False with an exception pending. */
static bool open_calendar(JSContext *ctx, LocalZone *zone) {
    if (zone->calendar) return true;
    zone->icu = icu_load(ctx);
    if (!zone->icu) return false;
    find_id(zone);
    UErrorCode status = U_ZERO_ERROR;
    zone->calendar = zone->icu->ucal_open(zone->id, zone->id_length, "", UCAL_GREGORIAN, &status);
    if (!zone->calendar) JS_ThrowOutOfMemory(ctx);
    return zone->calendar != NULL;
}

JSValue local_zone_id(JSContext *ctx) {
    LocalZone *zone = zone_of(ctx);
    if (!zone || !open_calendar(ctx, zone)) return JS_EXCEPTION;
    return zone->id_length ? JS_NewStringUTF16(ctx, zone->id, (size_t)zone->id_length)
                           : JS_UNDEFINED;
}

int32_t calendar_offset(const Icu *icu, UCalendar *calendar, double time, UErrorCode *status) {
    icu->ucal_setMillis(calendar, time, status);
    return icu->ucal_get(calendar, UCAL_ZONE_OFFSET, status) +
           icu->ucal_get(calendar, UCAL_DST_OFFSET, status);
}

void calendar_fix_offset(const Icu *icu, UCalendar *calendar, int32_t offset, UErrorCode *status) {
    int seconds = abs(offset / 1000);
    char name[32];
    UChar id[sizeof name];
    snprintf(name, sizeof name, "GMT%c%02d:%02d:%02d", offset < 0 ? '-' : '+', seconds / 3600,
             seconds / 60 % 60, seconds % 60);
    icu->ucal_setTimeZone(calendar, icu->u_uastrncpy(id, name, countof(id)), -1, status);
}

static void load_zone(JSContext *ctx, LocalZone *zone) {
    const char *setting = bytes_text(&zone->setting);
    zone->loaded = true;
    zone->has_rules = zone_rules_load(&zone->rules, setting) || *setting == '/';
    if (zone->has_rules || open_calendar(ctx, zone)) return;
    discard_exception(ctx);
    zone->has_rules = true; /* those of UTC, as for any zone that nobody knows */
}

static int32_t offset_at(JSContext *ctx, int64_t time) {
    LocalZone *zone = zone_of(ctx);
    if (!zone) {
        engine_halt_for_memory(engine_of(ctx));
        return 0;
    }
    if (!zone->loaded) load_zone(ctx, zone);
    if (zone->has_rules) return zone_rules_offset(&zone->rules, time);
    UErrorCode status = U_ZERO_ERROR;
    return calendar_offset(zone->icu, zone->calendar, (double)time, &status);
}

/* V8 names the zone at a time outside 1970 to 2038 as at that season of a recent year. */
static int64_t time_for_name(int64_t time) {
    const int64_t year = (int64_t)MEAN_YEAR_SECONDS * 1000, recent_year = (2025 - 1970) * year;
    return time >= 0 && time / 1000 <= INT32_MAX ? time : time % year + recent_year;
}

static JSValue name_at(JSContext *ctx, int64_t time) {
    LocalZone *zone = zone_of(ctx);
    if (!zone) return JS_EXCEPTION;
    if (!open_calendar(ctx, zone)) {
        discard_exception(ctx); /* the name is optional, and Date works without ICU */
        return JS_UNDEFINED;
    }
    const Icu *icu = zone->icu;
    UErrorCode status = U_ZERO_ERROR;
    time = time_for_name(time);
    int32_t offset = offset_at(ctx, time);
    if (!zone->id_length) calendar_fix_offset(icu, zone->calendar, offset, &status);
    icu->ucal_setMillis(zone->calendar, (double)time, &status);
    bool daylight = offset > icu->ucal_get(zone->calendar, UCAL_ZONE_OFFSET, &status);

    UChar name[128];
    int32_t length = icu->ucal_getTimeZoneDisplayName(
        zone->calendar, daylight ? UCAL_DST : UCAL_STANDARD, NULL, name, countof(name), &status);
    return U_SUCCESS(status) ? JS_NewStringUTF16(ctx, name, (size_t)length) : JS_UNDEFINED;
}

void local_zone_install(JSContext *ctx) {
    static const JSTimeZone hooks = {offset_at, name_at};
    JS_SetTimeZone(JS_GetRuntime(ctx), &hooks);
}
