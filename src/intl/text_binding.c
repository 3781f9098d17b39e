/* Case, boundaries, lists and relative times. */
#include "engine/bind/objects.h"
#include "intl/parts.h"

static JSValue change_case(IcuCall *call) {
    __typeof__(u_strToUpper) *change =
        call->arg[2].integer ? call->icu->u_strToUpper : call->icu->u_strToLower;
    while (icu_wants_text(call))
        call->length = change(call->text, call->capacity, call->arg[1].text, call->arg[1].length,
                              call->arg[0].name, &call->status);
    return icu_text(call);
}

static JSValue open_segmenter(IcuCall *call) {
    static const UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_SENTENCE};
    UBreakIterator *iterator = call->icu->ubrk_open(types[call->arg[1].integer], call->arg[0].name,
                                                    NULL, 0, &call->status);
    return ICU_OBJECT(call, iterator, call->icu->ubrk_close);
}

static JSValue segment_ends(IcuCall *call) {
    const Icu *icu = call->icu;
    UBreakIterator *iterator = call->arg[0].object;
    JSValue ends = JS_NewArray(call->ctx);
    icu->ubrk_setText(iterator, call->arg[1].text, call->arg[1].length, &call->status);
    int32_t end;
    for (uint32_t i = 0; U_SUCCESS(call->status) && (end = icu->ubrk_next(iterator)) != UBRK_DONE;
         i++) {
        bool is_word = icu->ubrk_getRuleStatus(iterator) >= UBRK_WORD_NONE_LIMIT;
        array_put(call->ctx, &ends, i, JS_NewInt64(call->ctx, (int64_t)end * 2 + is_word));
    }
    icu->ubrk_setText(iterator, u"", 0, &call->status); /* the text was only lent */
    return ends;
}

static JSValue open_list(IcuCall *call) {
    static const UListFormatterType types[] = {ULISTFMT_TYPE_AND, ULISTFMT_TYPE_OR,
                                               ULISTFMT_TYPE_UNITS};
    static const UListFormatterWidth widths[] = {ULISTFMT_WIDTH_WIDE, ULISTFMT_WIDTH_SHORT,
                                                 ULISTFMT_WIDTH_NARROW};
    UListFormatter *formatter =
        call->icu->ulistfmt_openForType(call->arg[0].name, types[call->arg[1].integer],
                                        widths[call->arg[2].integer], &call->status);
    return ICU_OBJECT(call, formatter, call->icu->ulistfmt_close);
}

/* The items come joined, with an Int32Array of their lengths. */
static JSValue format_list(IcuCall *call) {
    const Icu *icu = call->icu;
    size_t size;
    const int32_t *lengths = (void *)typed_array_bytes(call->ctx, call->arg[2].value, &size);
    size_t count = lengths ? size / sizeof *lengths : 0;
    const UChar **items = lengths ? js_malloc(call->ctx, (count + 1) * sizeof *items) : NULL;
    if (!items) return JS_EXCEPTION;
    items[0] = call->arg[1].text;
    for (size_t i = 0; i < count; i++)
        items[i + 1] = items[i] + lengths[i];

    UFormattedList *result = icu->ulistfmt_openResult(&call->status);
    icu->ulistfmt_formatStringsToResult(call->arg[0].object, items, lengths, (int32_t)count, result,
                                        &call->status);
    JSValue shown = parts_of_value(call, icu->ulistfmt_resultAsValue(result, &call->status),
                                   call->arg[3].integer);
    icu->ulistfmt_closeResult(result);
    js_free(call->ctx, (void *)items);
    return shown;
}

static JSValue open_relative(IcuCall *call) {
    static const UDateRelativeDateTimeFormatterStyle styles[] = {UDAT_STYLE_LONG, UDAT_STYLE_SHORT,
                                                                 UDAT_STYLE_NARROW};
    const Icu *icu = call->icu;
    const char *locale = call->arg[0].name;
    UNumberFormat *numbers = icu->unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &call->status);
    if (U_FAILURE(call->status)) return JS_UNDEFINED;
    icu->unum_setAttribute(numbers, UNUM_MINIMUM_GROUPING_DIGITS,
                           UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
    URelativeDateTimeFormatter *formatter = icu->ureldatefmt_open(
        locale, numbers, styles[call->arg[1].integer], UDISPCTX_CAPITALIZATION_NONE, &call->status);
    return ICU_OBJECT(call, formatter, icu->ureldatefmt_close);
}

static JSValue format_relative(IcuCall *call) {
    static const URelativeDateTimeUnit units[] = {
        UDAT_REL_UNIT_YEAR, UDAT_REL_UNIT_QUARTER, UDAT_REL_UNIT_MONTH,  UDAT_REL_UNIT_WEEK,
        UDAT_REL_UNIT_DAY,  UDAT_REL_UNIT_HOUR,    UDAT_REL_UNIT_MINUTE, UDAT_REL_UNIT_SECOND};
    const Icu *icu = call->icu;
    __typeof__(ureldatefmt_formatToResult) *format = call->arg[3].integer
                                                         ? icu->ureldatefmt_formatNumericToResult
                                                         : icu->ureldatefmt_formatToResult;
    UFormattedRelativeDateTime *result = icu->ureldatefmt_openResult(&call->status);
    format(call->arg[0].object, call->arg[1].number, units[call->arg[2].integer], result,
           &call->status);
    JSValue shown = parts_of_value(call, icu->ureldatefmt_resultAsValue(result, &call->status),
                                   call->arg[4].integer);
    icu->ureldatefmt_closeResult(result);
    return shown;
}

static const IcuFunction text_functions[] = {
    {"changeCase", "lti", change_case},           {"openSegmenter", "li", open_segmenter},
    {"segmentEnds", "ot", segment_ends},          {"openList", "lii", open_list},
    {"formatList", "otvi", format_list},          {"openRelative", "li", open_relative},
    {"formatRelative", "odiii", format_relative},
};

JSValue text_binding(JSContext *ctx) {
    return icu_binding(ctx, text_functions, countof(text_functions));
}
