#include "intl/parts.h"

#include "engine/bind/objects.h"

/* number_format.js refines "sign" and "integer", whose names depend on the number. */
static const char *const number_fields[] = {
    [UNUM_INTEGER_FIELD] = "integer",
    [UNUM_FRACTION_FIELD] = "fraction",
    [UNUM_DECIMAL_SEPARATOR_FIELD] = "decimal",
    [UNUM_EXPONENT_SYMBOL_FIELD] = "exponentSeparator",
    [UNUM_EXPONENT_SIGN_FIELD] = "exponentMinusSign",
    [UNUM_EXPONENT_FIELD] = "exponentInteger",
    [UNUM_GROUPING_SEPARATOR_FIELD] = "group",
    [UNUM_CURRENCY_FIELD] = "currency",
    [UNUM_PERCENT_FIELD] = "percentSign",
    [UNUM_SIGN_FIELD] = "sign",
    [UNUM_MEASURE_UNIT_FIELD] = "unit",
    [UNUM_COMPACT_FIELD] = "compact",
    "approximatelySign", /* has no name in C before ICU 73 */
};

static const char *const date_fields[] = {
    [UDAT_ERA_FIELD] = "era",
    [UDAT_YEAR_FIELD] = "year",
    [UDAT_EXTENDED_YEAR_FIELD] = "year",
    [UDAT_YEAR_WOY_FIELD] = "year",
    [UDAT_YEAR_NAME_FIELD] = "yearName",
    [UDAT_RELATED_YEAR_FIELD] = "relatedYear",
    [UDAT_MONTH_FIELD] = "month",
    [UDAT_STANDALONE_MONTH_FIELD] = "month",
    [UDAT_DATE_FIELD] = "day",
    [UDAT_DAY_OF_WEEK_FIELD] = "weekday",
    [UDAT_DOW_LOCAL_FIELD] = "weekday",
    [UDAT_STANDALONE_DAY_FIELD] = "weekday",
    [UDAT_AM_PM_FIELD] = "dayPeriod",
    [UDAT_AM_PM_MIDNIGHT_NOON_FIELD] = "dayPeriod",
    [UDAT_FLEXIBLE_DAY_PERIOD_FIELD] = "dayPeriod",
    [UDAT_HOUR_OF_DAY0_FIELD] = "hour",
    [UDAT_HOUR_OF_DAY1_FIELD] = "hour",
    [UDAT_HOUR0_FIELD] = "hour",
    [UDAT_HOUR1_FIELD] = "hour",
    [UDAT_MINUTE_FIELD] = "minute",
    [UDAT_SECOND_FIELD] = "second",
    [UDAT_FRACTIONAL_SECOND_FIELD] = "fractionalSecond",
    [UDAT_TIMEZONE_FIELD] = "timeZoneName",
    [UDAT_TIMEZONE_GENERIC_FIELD] = "timeZoneName",
    [UDAT_TIMEZONE_LOCALIZED_GMT_OFFSET_FIELD] = "timeZoneName",
};

/* NULL for a field that is shown as a literal. */
static const char *type_of(int32_t category, int32_t field) {
    size_t index = (size_t)field;
    if (category == UFIELD_CATEGORY_NUMBER && index < countof(number_fields))
        return number_fields[index];
    if (category == UFIELD_CATEGORY_DATE && index < countof(date_fields)) return date_fields[index];
    if (category == UFIELD_CATEGORY_LIST && field == ULISTFMT_ELEMENT_FIELD) return "element";
    return NULL;
}

/* What one unit of the text belongs to. Fields nest, as a separator does in an integer, and the
 * narrowest one counts. */
typedef struct Mark {
    const char *type, *source;
    int32_t start, width;
} Mark;

static Mark *marks_new(IcuCall *call, int32_t length) {
    return js_mallocz(call->ctx, ((size_t)length + 1) * sizeof(Mark));
}

static void mark_field(Mark *marks, int32_t category, int32_t field, int32_t start, int32_t end) {
    bool is_source = category == UFIELD_CATEGORY_DATE_INTERVAL_SPAN ||
                     category == UFIELD_CATEGORY_NUMBER_RANGE_SPAN;
    const char *type = type_of(category, field);
    for (Mark *mark = marks + start; mark < marks + end; mark++) {
        if (is_source)
            mark->source = field == 0 ? "startRange" : "endRange";
        else if (type && (!mark->type || end - start <= mark->width))
            *mark = (Mark){type, mark->source, start, end - start};
    }
}

static bool same_part(const Mark *a, const Mark *b) {
    return a->type == b->type && a->start == b->start && a->source == b->source;
}

static JSValue part_new(JSContext *ctx, const Mark *mark, const UChar *text, size_t length,
                        Form form) {
    JSValue part = JS_NewObject(ctx);
    if (!object_set(ctx, part, "type", JS_NewString(ctx, mark->type ? mark->type : "literal")) ||
        !object_set(ctx, part, "value", JS_NewStringUTF16(ctx, text, length)) ||
        (form == FORM_RANGE_PARTS &&
         !object_set(ctx, part, "source",
                     JS_NewString(ctx, mark->source ? mark->source : "shared"))))
        value_replace(ctx, &part, JS_EXCEPTION);
    return part;
}

/* Frees `marks`. */
static JSValue split(JSContext *ctx, const UChar *text, int32_t length, Mark *marks, Form form) {
    JSValue parts = JS_NewArray(ctx);
    uint32_t count = 0;
    for (int32_t start = 0, end = 1; end <= length; end++) {
        if (end < length && same_part(&marks[start], &marks[end])) continue;
        array_put(ctx, &parts, count++,
                  part_new(ctx, &marks[start], text + start, (size_t)(end - start), form));
        start = end;
    }
    js_free(ctx, marks);
    return parts;
}

JSValue parts_of_value(IcuCall *call, const UFormattedValue *value, Form form) {
    const Icu *icu = call->icu;
    UErrorCode *status = &call->status;
    int32_t length = 0;
    const UChar *text = icu->ufmtval_getString(value, &length, status);
    if (U_FAILURE(*status)) return JS_UNDEFINED;
    if (form == FORM_TEXT) return JS_NewStringUTF16(call->ctx, text, (size_t)length);

    Mark *marks = marks_new(call, length);
    if (!marks) return JS_EXCEPTION;
    UConstrainedFieldPosition *position = icu->ucfpos_open(status);
    while (icu->ufmtval_nextPosition(value, position, status)) {
        int32_t start = 0, end = 0;
        icu->ucfpos_getIndexes(position, &start, &end, status);
        mark_field(marks, icu->ucfpos_getCategory(position, status),
                   icu->ucfpos_getField(position, status), start, end);
    }
    icu->ucfpos_close(position);
    return split(call->ctx, text, length, marks, form);
}

JSValue parts_of_date(IcuCall *call, UFieldPositionIterator *fields) {
    if (U_FAILURE(call->status)) return JS_UNDEFINED;
    Mark *marks = marks_new(call, call->length);
    if (!marks) return JS_EXCEPTION;
    int32_t field, start, end;
    while ((field = call->icu->ufieldpositer_next(fields, &start, &end)) >= 0)
        mark_field(marks, UFIELD_CATEGORY_DATE, field, start, end);
    return split(call->ctx, call->text, call->length, marks, FORM_PARTS);
}
