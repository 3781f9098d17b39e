#include "intl/collator.h"

#include <string.h>

#include "intl/call.h"

/* Canonically equivalent strings have to compare as equal. */
static UCollator *collator_open(const Icu *icu, const char *locale, UErrorCode *status) {
    UCollator *collator = icu->ucol_open(locale, status);
    icu->ucol_setAttribute(collator, UCOL_NORMALIZATION_MODE, UCOL_ON, status);
    return collator;
}

typedef struct DefaultCollator {
    const Icu *icu;
    UCollator *collator;
} DefaultCollator;

static bool open_default(JSContext *ctx, void *data) {
    DefaultCollator *state = data;
    state->icu = icu_load(ctx);
    if (!state->icu) return false;
    /* With no locale in the environment, ICU's choice would sort by code point. */
    const char *locale = state->icu->uloc_getDefault();
    UErrorCode status = U_ZERO_ERROR;
    state->collator = collator_open(state->icu, strstr(locale, "POSIX") ? "" : locale, &status);
    if (U_FAILURE(status)) JS_ThrowOutOfMemory(ctx);
    return U_SUCCESS(status);
}

static void close_default(JSContext *ctx, void *data) {
    DefaultCollator *state = data;
    if (state->collator) state->icu->ucol_close(state->collator);
}

JSValue collator_compare_by_default(JSContext *ctx, JSValueConst a, JSValueConst b) {
    static const StateType type = {sizeof(DefaultCollator), open_default, close_default};
    const DefaultCollator *state = engine_state(ctx, &type);
    size_t left_length, right_length;
    const UChar *left = state ? JS_ToCStringLenUTF16(ctx, &left_length, a) : NULL;
    const UChar *right = left ? JS_ToCStringLenUTF16(ctx, &right_length, b) : NULL;
    JSValue order = JS_EXCEPTION;
    if (right)
        order =
            JS_NewInt32(ctx, state->icu->ucol_strcoll(state->collator, left, (int32_t)left_length,
                                                      right, (int32_t)right_length));
    JS_FreeCStringUTF16(ctx, left);
    JS_FreeCStringUTF16(ctx, right);
    return order;
}

static JSValue open_collator(IcuCall *call) {
    UCollator *collator = collator_open(call->icu, call->arg[0].name, &call->status);
    return ICU_OBJECT(call, collator, call->icu->ucol_close);
}

static JSValue compare(IcuCall *call) {
    const IcuArgument *a = &call->arg[1], *b = &call->arg[2];
    return JS_NewInt32(call->ctx, call->icu->ucol_strcoll(call->arg[0].object, a->text, a->length,
                                                          b->text, b->length));
}

static JSValue ignores_punctuation(IcuCall *call) {
    return JS_NewBool(call->ctx,
                      call->icu->ucol_getAttribute(call->arg[0].object, UCOL_ALTERNATE_HANDLING,
                                                   &call->status) == UCOL_SHIFTED);
}

static JSValue case_first(IcuCall *call) {
    UColAttributeValue first =
        call->icu->ucol_getAttribute(call->arg[0].object, UCOL_CASE_FIRST, &call->status);
    return JS_NewString(call->ctx, first == UCOL_UPPER_FIRST   ? "upper"
                                   : first == UCOL_LOWER_FIRST ? "lower"
                                                               : "false");
}

static JSValue locales(IcuCall *call) {
    return icu_names(call, call->icu->ucol_openAvailableLocales(&call->status));
}

static JSValue all_collations(IcuCall *call) {
    return icu_names(call, call->icu->ucol_getKeywordValues("collation", &call->status));
}

static JSValue collations(IcuCall *call) {
    return icu_names(call, call->icu->ucol_getKeywordValuesForLocale("collation", call->arg[0].name,
                                                                     false, &call->status));
}

static const IcuFunction collator_functions[] = {
    {"openCollator", "l", open_collator},
    {"compare", "ott", compare},
    {"ignoresPunctuation", "o", ignores_punctuation},
    {"caseFirst", "o", case_first},
    {"locales", "", locales},
    {"allCollations", "", all_collations},
    {"collations", "l", collations},
};

JSValue collator_binding(JSContext *ctx) {
    return icu_binding(ctx, collator_functions, countof(collator_functions));
}
