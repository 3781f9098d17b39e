/* The inputs whose values stand for numbers: numbers, ranges, dates and times. */
#ifndef GYRE_BROWSER_DOM_FORMS_NUMBERS_H
#define GYRE_BROWSER_DOM_FORMS_NUMBERS_H

#include "browser/dom/controls.h"

/* The values that an input allows. Any may be NaN, for no such limit. */
typedef struct Limits {
    double min, max, step, base; /* steps are counted from the base */
} Limits;

/* A time in milliseconds, but a month in months. NaN if `text` is null or not of this type. */
double number_from_value(JSContext *ctx, InputType type, JSValueConst text);
Limits input_limits(JSContext *ctx, const DomNode *input);
bool is_on_a_step(const Limits *limits, double number);
/* The allowed value that is nearest to `text`, as a string. */
JSValue range_value(JSContext *ctx, const DomNode *input, JSValueConst text);

#endif
