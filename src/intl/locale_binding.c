/* Language tags, and what ICU's data says of them. */
#include "engine/bind/objects.h"
#include "intl/call.h"

static JSValue tag_of(IcuCall *call, const char *locale) {
    char tag[sizeof call->locale];
    int32_t length = call->icu->uloc_toLanguageTag(locale, tag, sizeof tag, false, &call->status);
    return U_SUCCESS(call->status) ? JS_NewStringLen(call->ctx, tag, (size_t)length) : JS_UNDEFINED;
}

static JSValue default_tag(IcuCall *call) {
    return tag_of(call, call->icu->uloc_getDefault());
}

static JSValue change_subtags(IcuCall *call, __typeof__(uloc_addLikelySubtags) *change) {
    char locale[sizeof call->locale] = "";
    change(call->arg[0].name, locale, sizeof locale - 1, &call->status);
    return tag_of(call, locale);
}

static JSValue maximize(IcuCall *call) {
    return change_subtags(call, call->icu->uloc_addLikelySubtags);
}

static JSValue minimize(IcuCall *call) {
    return change_subtags(call, call->icu->uloc_minimizeSubtags);
}

static JSValue locales(IcuCall *call) {
    return icu_names(call, call->icu->uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES,
                                                               &call->status));
}

static JSValue keyword_value(IcuCall *call) {
    const char *value = call->icu->uloc_toUnicodeLocaleType(call->arg[0].name, call->arg[1].name);
    return value ? JS_NewString(call->ctx, value) : JS_UNDEFINED;
}

static JSValue is_right_to_left(IcuCall *call) {
    ULayoutType layout = call->icu->uloc_getCharacterOrientation(call->arg[0].name, &call->status);
    return JS_NewBool(call->ctx, layout == ULOC_LAYOUT_RTL);
}

/* The entry of `table` with this key, or NULL. Closes `table`, which may be NULL. */
static UResourceBundle *descend(const Icu *icu, UResourceBundle *table, const char *key) {
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *entry = table ? icu->ures_getByKey(table, key, NULL, &status) : NULL;
    icu->ures_close(table);
    return entry;
}

static UResourceBundle *open_table(IcuCall *call, const char *file, const char *key) {
    return descend(call->icu, call->icu->ures_openDirect(NULL, file, &call->status), key);
}

static JSValue alias(IcuCall *call) {
    const Icu *icu = call->icu;
    UResourceBundle *entry = descend(icu, open_table(call, "metadata", "alias"), call->arg[0].name);
    entry = descend(icu, descend(icu, entry, call->arg[1].name), "replacement");
    if (!entry) return JS_UNDEFINED;
    int32_t length = 0;
    const UChar *text = icu->ures_getString(entry, &length, &call->status);
    JSValue replacement = JS_NewStringUTF16(call->ctx, text, (size_t)length);
    icu->ures_close(entry);
    return replacement;
}

static JSValue plural_locales(IcuCall *call) {
    const Icu *icu = call->icu;
    UResourceBundle *table = open_table(call, "plurals", "locales"), *entry = NULL;
    JSValue names = JS_NewArray(call->ctx);
    for (int32_t i = 0; i < icu->ures_getSize(table); i++) {
        entry = icu->ures_getByIndex(table, i, entry, &call->status);
        if (U_FAILURE(call->status)) break;
        array_put(call->ctx, &names, (uint32_t)i, JS_NewString(call->ctx, icu->ures_getKey(entry)));
    }
    icu->ures_close(entry);
    icu->ures_close(table);
    return names;
}

static const IcuFunction locale_functions[] = {
    {"defaultTag", "", default_tag},
    {"maximize", "l", maximize},
    {"minimize", "l", minimize},
    {"locales", "", locales},
    {"pluralLocales", "", plural_locales},
    {"keywordValue", "nn", keyword_value},
    {"isRightToLeft", "l", is_right_to_left},
    {"alias", "nn", alias},
};

JSValue locale_binding(JSContext *ctx) {
    return icu_binding(ctx, locale_functions, countof(locale_functions));
}
