/* What a language calls languages, regions, currencies and the like. */
#include <string.h>

#include "intl/call.h"

static JSValue open_names(IcuCall *call) {
    UDisplayContext settings[] = {
        call->arg[1].integer ? UDISPCTX_LENGTH_FULL : UDISPCTX_LENGTH_SHORT,
        call->arg[2].integer ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
        call->arg[3].integer ? UDISPCTX_SUBSTITUTE : UDISPCTX_NO_SUBSTITUTE,
        UDISPCTX_CAPITALIZATION_FOR_STANDALONE,
    };
    ULocaleDisplayNames *names = call->icu->uldn_openForContext(call->arg[0].name, settings,
                                                                countof(settings), &call->status);
    return ICU_OBJECT(call, names, call->icu->uldn_close);
}

/* ICU calls a code that has no name an illegal argument. */
static JSValue name_if_any(IcuCall *call) {
    if (call->status != U_ILLEGAL_ARGUMENT_ERROR) return icu_text(call);
    call->status = U_ZERO_ERROR;
    return JS_UNDEFINED;
}

static JSValue look_up(IcuCall *call, __typeof__(uldn_localeDisplayName) *name_of) {
    while (icu_wants_text(call))
        call->length = name_of(call->arg[0].object, call->arg[1].name, ICU_TEXT(call));
    return name_if_any(call);
}

static JSValue language(IcuCall *call) {
    return look_up(call, call->icu->uldn_localeDisplayName);
}

static JSValue region(IcuCall *call) {
    return look_up(call, call->icu->uldn_regionDisplayName);
}

static JSValue script(IcuCall *call) {
    return look_up(call, call->icu->uldn_scriptDisplayName);
}

static JSValue calendar(IcuCall *call) {
    while (icu_wants_text(call))
        call->length = call->icu->uldn_keyValueDisplayName(call->arg[0].object, "calendar",
                                                           call->arg[1].name, ICU_TEXT(call));
    return name_if_any(call);
}

static JSValue currency(IcuCall *call) {
    UChar code[4] = {0};
    call->icu->u_uastrncpy(code, call->arg[1].name, 3);
    int32_t length = 0;
    const UChar *name = call->icu->ucurr_getName(code, call->arg[0].name, UCURR_LONG_NAME, NULL,
                                                 &length, &call->status);
    return name == code ? JS_UNDEFINED : JS_NewStringUTF16(call->ctx, name, (size_t)length);
}

static JSValue date_field(IcuCall *call) {
    static const char *const fields[UDATPG_FIELD_COUNT] = {
        [UDATPG_ERA_FIELD] = "era",
        [UDATPG_YEAR_FIELD] = "year",
        [UDATPG_QUARTER_FIELD] = "quarter",
        [UDATPG_MONTH_FIELD] = "month",
        [UDATPG_WEEK_OF_YEAR_FIELD] = "weekOfYear",
        [UDATPG_WEEKDAY_FIELD] = "weekday",
        [UDATPG_DAY_FIELD] = "day",
        [UDATPG_DAYPERIOD_FIELD] = "dayPeriod",
        [UDATPG_HOUR_FIELD] = "hour",
        [UDATPG_MINUTE_FIELD] = "minute",
        [UDATPG_SECOND_FIELD] = "second",
        [UDATPG_ZONE_FIELD] = "timeZoneName",
    };
    static const UDateTimePGDisplayWidth widths[] = {UDATPG_WIDE, UDATPG_ABBREVIATED,
                                                     UDATPG_NARROW};
    for (UDateTimePatternField field = 0; field < countof(fields); field++) {
        if (!fields[field] || strcmp(fields[field], call->arg[1].name) != 0) continue;
        while (icu_wants_text(call))
            call->length = call->icu->udatpg_getFieldDisplayName(
                call->arg[0].object, field, widths[call->arg[2].integer], ICU_TEXT(call));
        return icu_text(call);
    }
    return JS_UNDEFINED;
}

static const IcuFunction names_functions[] = {
    {"openNames", "liii", open_names}, {"language", "ol", language}, {"region", "on", region},
    {"script", "on", script},          {"calendar", "on", calendar}, {"currency", "ln", currency},
    {"dateField", "oni", date_field},
};

JSValue names_binding(JSContext *ctx) {
    return icu_binding(ctx, names_functions, countof(names_functions));
}
