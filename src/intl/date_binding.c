/* Dates and ranges of them, and the patterns, calendars and zones that they are shown in. */
#include <float.h>
#include <stdlib.h>

#include "engine/bind/objects.h"
#include "intl/local_zone.h"
#include "intl/parts.h"
#include "intl/zone_rules.h"

static JSValue open_patterns(IcuCall *call) {
    UDateTimePatternGenerator *patterns = call->icu->udatpg_open(call->arg[0].name, &call->status);
    return ICU_OBJECT(call, patterns, call->icu->udatpg_close);
}

static JSValue hour_cycle(IcuCall *call) {
    static const char *const names[] = {[UDAT_HOUR_CYCLE_11] = "h11",
                                        [UDAT_HOUR_CYCLE_12] = "h12",
                                        [UDAT_HOUR_CYCLE_23] = "h23",
                                        [UDAT_HOUR_CYCLE_24] = "h24"};
    return JS_NewString(
        call->ctx,
        names[call->icu->udatpg_getDefaultHourCycle(call->arg[0].object, &call->status)]);
}

static JSValue pattern_for_skeleton(IcuCall *call) {
    while (icu_wants_text(call))
        call->length = call->icu->udatpg_getBestPatternWithOptions(
            call->arg[0].object, call->arg[1].text, call->arg[1].length,
            UDATPG_MATCH_HOUR_FIELD_LENGTH, ICU_TEXT(call));
    return icu_text(call);
}

static JSValue skeleton_of(IcuCall *call) {
    while (icu_wants_text(call))
        call->length = call->icu->udatpg_getSkeleton(NULL, call->arg[0].text, call->arg[0].length,
                                                     ICU_TEXT(call));
    return icu_text(call);
}

static JSValue open_styled(IcuCall *call) {
    UDateFormat *format =
        call->icu->udat_open(call->arg[2].integer, call->arg[1].integer, call->arg[0].name, u"UTC",
                             -1, NULL, 0, &call->status);
    return ICU_OBJECT(call, format, call->icu->udat_close);
}

static JSValue open_date(IcuCall *call) {
    UDateFormat *format =
        call->icu->udat_open(UDAT_PATTERN, UDAT_PATTERN, call->arg[0].name, u"UTC", -1,
                             call->arg[1].text, call->arg[1].length, &call->status);
    return ICU_OBJECT(call, format, call->icu->udat_close);
}

static JSValue pattern_of(IcuCall *call) {
    while (icu_wants_text(call))
        call->length = call->icu->udat_toPattern(call->arg[0].object, false, ICU_TEXT(call));
    return icu_text(call);
}

static JSValue open_range(IcuCall *call) {
    UDateIntervalFormat *format = call->icu->udtitvfmt_open(
        call->arg[0].name, call->arg[1].text, call->arg[1].length, u"UTC", -1, &call->status);
    return ICU_OBJECT(call, format, call->icu->udtitvfmt_close);
}

/* A calendar in a time zone. */
typedef struct Calendar {
    const Icu *icu;
    UCalendar *calendar;
    bool has_rules;
    ZoneRules rules;
} Calendar;

static void close_calendar(void *object) {
    Calendar *calendar = object;
    calendar->icu->ucal_close(calendar->calendar);
    zone_rules_free(&calendar->rules);
    free(calendar);
}

static JSValue open_calendar(IcuCall *call) {
    const Icu *icu = call->icu;
    Calendar *calendar = calloc(1, sizeof *calendar);
    if (!calendar) return JS_ThrowOutOfMemory(call->ctx);
    calendar->icu = icu;
    calendar->calendar = icu->ucal_open(call->arg[1].text, call->arg[1].length, call->arg[0].name,
                                        UCAL_DEFAULT, &call->status);
    calendar->has_rules = zone_rules_load(&calendar->rules, call->arg[2].name);
    /* In JavaScript the Gregorian calendar holds for all dates, also before 1582. Other calendars
     * refuse this call, which does no harm. */
    UErrorCode ignored = call->status;
    icu->ucal_setGregorianChange(calendar->calendar, -DBL_MAX, &ignored);
    return icu_object(call, calendar, close_calendar);
}

/* A copy that is set to `time`, for the caller to close. Where the system's offset differs from
 * ICU's, it is used: its rules are newer, and Date goes by them. */
static UCalendar *calendar_at(IcuCall *call, const Calendar *calendar, double time) {
    UCalendar *copy = call->icu->ucal_clone(calendar->calendar, &call->status);
    if (U_FAILURE(call->status)) return copy;
    int32_t offset = calendar_offset(call->icu, copy, time, &call->status);
    int32_t right =
        calendar->has_rules ? zone_rules_offset(&calendar->rules, (int64_t)time) : offset;
    if (offset != right) calendar_fix_offset(call->icu, copy, right, &call->status);
    return copy;
}

static JSValue format_date(IcuCall *call) {
    const Icu *icu = call->icu;
    UCalendar *date = calendar_at(call, call->arg[1].object, call->arg[2].number);
    UFieldPositionIterator *fields =
        call->arg[3].integer == FORM_TEXT ? NULL : icu->ufieldpositer_open(&call->status);
    while (icu_wants_text(call))
        call->length = icu->udat_formatCalendarForFields(call->arg[0].object, date, call->text,
                                                         call->capacity, fields, &call->status);
    JSValue shown = fields ? parts_of_date(call, fields) : icu_text(call);
    icu->ufieldpositer_close(fields);
    icu->ucal_close(date);
    return shown;
}

static JSValue format_range(IcuCall *call) {
    const Icu *icu = call->icu;
    UCalendar *start = calendar_at(call, call->arg[1].object, call->arg[2].number);
    UCalendar *end = calendar_at(call, call->arg[1].object, call->arg[3].number);
    UFormattedDateInterval *result = icu->udtitvfmt_openResult(&call->status);
    icu->udtitvfmt_formatCalendarToResult(call->arg[0].object, start, end, result, &call->status);
    JSValue parts =
        parts_of_value(call, icu->udtitvfmt_resultAsValue(result, &call->status), FORM_RANGE_PARTS);
    icu->udtitvfmt_closeResult(result);
    icu->ucal_close(start);
    icu->ucal_close(end);
    return parts;
}

static JSValue week_of(IcuCall *call) {
    const UCalendar *calendar = ((const Calendar *)call->arg[0].object)->calendar;
    JSContext *ctx = call->ctx;
    JSValue week = JS_NewArray(ctx);
    array_put(ctx, &week, 0,
              JS_NewInt32(ctx, call->icu->ucal_getAttribute(calendar, UCAL_FIRST_DAY_OF_WEEK)));
    for (UCalendarDaysOfWeek day = UCAL_SUNDAY; day <= UCAL_SATURDAY; day++)
        array_put(ctx, &week, day,
                  JS_NewBool(ctx, call->icu->ucal_getDayOfWeekType(calendar, day, &call->status) !=
                                      UCAL_WEEKDAY));
    return week;
}

static JSValue calendars(IcuCall *call) {
    return icu_names(call, call->icu->ucal_getKeywordValuesForLocale("calendar", call->arg[0].name,
                                                                     call->arg[1].integer != 0,
                                                                     &call->status));
}

static JSValue zones(IcuCall *call) {
    USystemTimeZoneType type =
        call->arg[1].integer ? UCAL_ZONE_TYPE_CANONICAL_LOCATION : UCAL_ZONE_TYPE_ANY;
    const char *region = *call->arg[0].name ? call->arg[0].name : NULL;
    return icu_names(call,
                     call->icu->ucal_openTimeZoneIDEnumeration(type, region, NULL, &call->status));
}

static JSValue canonical_zone(IcuCall *call) {
    UBool known = false;
    while (icu_wants_text(call))
        call->length = call->icu->ucal_getCanonicalTimeZoneID(
            call->arg[0].text, call->arg[0].length, call->text, call->capacity, &known,
            &call->status);
    if (call->status == U_ILLEGAL_ARGUMENT_ERROR) call->status = U_ZERO_ERROR;
    return known ? icu_text(call) : JS_UNDEFINED;
}

static const IcuFunction date_functions[] = {
    {"openPatterns", "l", open_patterns},
    {"hourCycle", "o", hour_cycle},
    {"patternForSkeleton", "ot", pattern_for_skeleton},
    {"skeletonOf", "t", skeleton_of},
    {"openStyled", "lii", open_styled},
    {"openDate", "lt", open_date},
    {"patternOf", "o", pattern_of},
    {"openRange", "lt", open_range},
    {"openCalendar", "ltn", open_calendar},
    {"formatDate", "oodi", format_date},
    {"formatRange", "oodd", format_range},
    {"weekOf", "o", week_of},
    {"calendars", "li", calendars},
    {"zones", "ni", zones},
    {"canonicalZone", "t", canonical_zone},
};

JSValue date_binding(JSContext *ctx) {
    return icu_binding(ctx, date_functions, countof(date_functions));
}
