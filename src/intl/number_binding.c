/* Numbers, ranges of them, and their plural forms. A number comes as a double or, to keep all its
 * digits, as a decimal string. */
#include "intl/parts.h"

static JSValue open_number(IcuCall *call) {
    const IcuArgument *skeleton = &call->arg[1];
    UNumberFormatter *formatter = call->icu->unumf_openForSkeletonAndLocale(
        skeleton->text, skeleton->length, call->arg[0].name, &call->status);
    return ICU_OBJECT(call, formatter, call->icu->unumf_close);
}

static JSValue open_range(IcuCall *call) {
    const IcuArgument *skeleton = &call->arg[1];
    UNumberRangeFormatter *formatter =
        call->icu->unumrf_openForSkeletonWithCollapseAndIdentityFallback(
            skeleton->text, skeleton->length, UNUM_RANGE_COLLAPSE_AUTO,
            UNUM_IDENTITY_FALLBACK_APPROXIMATELY, call->arg[0].name, NULL, &call->status);
    return ICU_OBJECT(call, formatter, call->icu->unumrf_close);
}

/* The first two arguments are a formatter and a number. */
static UFormattedNumber *format_number(IcuCall *call, bool decimal) {
    const Icu *icu = call->icu;
    const IcuArgument *arg = call->arg;
    UFormattedNumber *result = icu->unumf_openResult(&call->status);
    if (decimal)
        icu->unumf_formatDecimal(arg[0].object, arg[1].name, -1, result, &call->status);
    else
        icu->unumf_formatDouble(arg[0].object, arg[1].number, result, &call->status);
    return result;
}

/* The first three are a formatter and two numbers. */
static UFormattedNumberRange *format_range(IcuCall *call, bool decimal) {
    const Icu *icu = call->icu;
    const IcuArgument *arg = call->arg;
    UFormattedNumberRange *result = icu->unumrf_openResult(&call->status);
    if (decimal)
        icu->unumrf_formatDecimalRange(arg[0].object, arg[1].name, -1, arg[2].name, -1, result,
                                       &call->status);
    else
        icu->unumrf_formatDoubleRange(arg[0].object, arg[1].number, arg[2].number, result,
                                      &call->status);
    return result;
}

static JSValue show_number(IcuCall *call) {
    UFormattedNumber *result = format_number(call, JS_IsString(call->arg[1].value));
    JSValue shown = parts_of_value(call, call->icu->unumf_resultAsValue(result, &call->status),
                                   call->arg[2].integer);
    call->icu->unumf_closeResult(result);
    return shown;
}

static JSValue show_range(IcuCall *call) {
    UFormattedNumberRange *result = format_range(call, JS_IsString(call->arg[1].value));
    JSValue shown = parts_of_value(call, call->icu->unumrf_resultAsValue(result, &call->status),
                                   call->arg[3].integer);
    call->icu->unumrf_closeResult(result);
    return shown;
}

static JSValue open_plurals(IcuCall *call) {
    UPluralType type = call->arg[1].integer ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL;
    UPluralRules *rules = call->icu->uplrules_openForType(call->arg[0].name, type, &call->status);
    return ICU_OBJECT(call, rules, call->icu->uplrules_close);
}

static JSValue plural_forms(IcuCall *call) {
    return icu_names(call, call->icu->uplrules_getKeywords(call->arg[0].object, &call->status));
}

static JSValue plural_of(IcuCall *call) {
    UFormattedNumber *number = format_number(call, false);
    while (icu_wants_text(call))
        call->length =
            call->icu->uplrules_selectFormatted(call->arg[2].object, number, ICU_TEXT(call));
    call->icu->unumf_closeResult(number);
    return icu_text(call);
}

static JSValue plural_of_range(IcuCall *call) {
    UFormattedNumberRange *range = format_range(call, false);
    while (icu_wants_text(call))
        call->length =
            call->icu->uplrules_selectForRange(call->arg[3].object, range, ICU_TEXT(call));
    call->icu->unumrf_closeResult(range);
    return icu_text(call);
}

static JSValue currency_digits(IcuCall *call) {
    UChar code[4] = {0};
    call->icu->u_uastrncpy(code, call->arg[0].name, 3);
    return JS_NewInt32(call->ctx, call->icu->ucurr_getDefaultFractionDigits(code, &call->status));
}

static JSValue currencies(IcuCall *call) {
    return icu_names(call, call->icu->ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED,
                                                              &call->status));
}

static JSValue numbering_systems(IcuCall *call) {
    return icu_names(call, call->icu->unumsys_openAvailableNames(&call->status));
}

static JSValue numbering_system(IcuCall *call) {
    const Icu *icu = call->icu;
    UErrorCode status = U_ZERO_ERROR;
    UNumberingSystem *system = icu->unumsys_open(call->arg[0].name, &status);
    bool has_digits = U_SUCCESS(status) && !icu->unumsys_isAlgorithmic(system);
    JSValue name =
        has_digits ? JS_NewString(call->ctx, icu->unumsys_getName(system)) : JS_UNDEFINED;
    icu->unumsys_close(system);
    return name;
}

static const IcuFunction number_functions[] = {
    {"openNumber", "lt", open_number},
    {"openRange", "lt", open_range},
    {"formatDouble", "odi", show_number},
    {"formatDecimal", "oni", show_number},
    {"formatDoubleRange", "oddi", show_range},
    {"formatDecimalRange", "onni", show_range},
    {"openPlurals", "li", open_plurals},
    {"pluralForms", "o", plural_forms},
    {"pluralOf", "odo", plural_of},
    {"pluralOfRange", "oddo", plural_of_range},
    {"currencyDigits", "n", currency_digits},
    {"currencies", "", currencies},
    {"numberingSystems", "", numbering_systems},
    {"numberingSystem", "l", numbering_system},
};

JSValue number_binding(JSContext *ctx) {
    return icu_binding(ctx, number_functions, countof(number_functions));
}
