#include "browser/dom/forms/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "browser/dom/attributes.h"

#define DAY_MS 86400000.0

#define FLOAT "-?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][+\\-]?\\d+)?"
#define MONTH "\\d{4,6}-(?:0[1-9]|1[0-2])"
#define DATE MONTH "-(?:0[1-9]|[12]\\d|3[01])"
#define TIME "(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,3})?)?"

static const struct {
    const char *pattern;
    double unit, default_step; /* the `step` attribute counts in units */
} formats[] = {
    [INPUT_NUMBER] = {FLOAT, 1, 1},
    [INPUT_RANGE] = {FLOAT, 1, 1},
    [INPUT_DATE] = {DATE, DAY_MS, 1},
    [INPUT_MONTH] = {MONTH, 1, 1},
    [INPUT_WEEK] = {"\\d{4,6}-W(?:0[1-9]|[1-4]\\d|5[0-3])", 7 * DAY_MS, 1},
    [INPUT_TIME] = {TIME, 1000, 60},
    [INPUT_DATE_TIME] = {DATE "[T ]" TIME, 1000, 60},
};

static bool is_numeric(InputType type) {
    return type < countof(formats) && formats[type].pattern;
}

/* Reads digits, and skips the separator after them. */
static long read_field(const char **at) {
    char *end;
    long number = strtol(*at, &end, 10);
    *at = end + strspn(end, "-:.TW ");
    return number;
}

static double read_time(const char *at) {
    long minutes = read_field(&at) * 60;
    minutes += read_field(&at);
    long seconds = minutes * 60 + read_field(&at);
    double scale = pow(10, 3 - (double)strlen(at));
    return (double)seconds * 1000 + (double)read_field(&at) * scale;
}

/* The first week is the one that holds the year's first Thursday. */
static double week_start(long year, long week) {
    int64_t first = days_before_month(year, 1);
    int64_t thursday = first + (7 - first % 7) % 7 + 7 * (week - 1);
    return thursday < days_before_month(year + 1, 1) ? (double)(thursday - 3) * DAY_MS : NAN;
}

static double read_date(InputType type, const char *at) {
    long year = read_field(&at), month = read_field(&at), day = read_field(&at);
    if (year == 0) return NAN;
    if (type == INPUT_MONTH) return (double)((year - 1970) * 12 + month - 1);
    if (type == INPUT_WEEK) return week_start(year, month);
    int64_t days = days_before_month(year, month) + day - 1;
    return days < days_before_month(year, month + 1) ? (double)days * DAY_MS + read_time(at) : NAN;
}

double number_from_value(JSContext *ctx, InputType type, JSValueConst text) {
    double number = NAN;
    if (!is_numeric(type) || !JS_IsString(text) ||
        !string_matches(ctx, text, formats[type].pattern))
        return NAN;
    if (type == INPUT_NUMBER || type == INPUT_RANGE) {
        JS_ToFloat64(ctx, &number, text);
        return isfinite(number) ? number : NAN;
    }
    const char *bytes = JS_ToCString(ctx, text);
    if (bytes) number = type == INPUT_TIME ? read_time(bytes) : read_date(type, bytes);
    JS_FreeCString(ctx, bytes);
    return number;
}

static double number_of(JSContext *ctx, const DomNode *input, InputType type, const char *name) {
    return number_from_value(ctx, type, attribute_named(ctx, input, name));
}

static double or_else(double number, double fallback) {
    return isnan(number) ? fallback : number;
}

Limits input_limits(JSContext *ctx, const DomNode *input) {
    InputType type = input_type(ctx, input);
    if (!is_numeric(type)) return (Limits){NAN, NAN, NAN, NAN};
    Limits limits = {number_of(ctx, input, type, "min"), number_of(ctx, input, type, "max")};
    double step = number_of(ctx, input, INPUT_NUMBER, "step");
    limits.step = attribute_is(ctx, input, "step", "any")
                      ? NAN
                      : formats[type].unit * (step > 0 ? step : formats[type].default_step);
    double origin = type == INPUT_WEEK ? week_start(1970, 1) : 0;
    limits.base = or_else(limits.min, or_else(number_of(ctx, input, type, "value"), origin));
    if (type == INPUT_RANGE) {
        limits.min = or_else(limits.min, 0);
        limits.max = fmax(or_else(limits.max, 100), limits.min);
    }
    return limits;
}

bool is_on_a_step(const Limits *limits, double number) {
    double steps = (number - limits->base) / limits->step;
    return !(fabs(steps - round(steps)) > 1e-7);
}

JSValue range_value(JSContext *ctx, const DomNode *input, JSValueConst text) {
    Limits limits = input_limits(ctx, input);
    double number =
        or_else(number_from_value(ctx, INPUT_RANGE, text), (limits.min + limits.max) / 2);
    number = fmin(fmax(number, limits.min), limits.max);
    if (!is_on_a_step(&limits, number)) {
        double nearest = limits.base + round((number - limits.base) / limits.step) * limits.step;
        nearest += limits.step * ((nearest < limits.min) - (nearest > limits.max));
        /* Steps are decimal: three of 0.1 make 0.3. */
        if (nearest >= limits.min && nearest <= limits.max) number = round(nearest * 1e9) / 1e9;
    }
    return JS_ToString(ctx, JS_NewFloat64(ctx, number));
}
