#include "browser/dom/interest.h"

#include "engine/bind/values.h"

static const char *const watch_names[] = {
    "attributeFilter",       "attributeOldValue", "attributes", "characterData",
    "characterDataOldValue", "childList",         "subtree",
};

static JSValue filter_new(JSContext *ctx, JSValueConst iterable) {
    uint32_t count = 0;
    JSValue names = sequence_from(ctx, iterable, &count);
    JSValue filter = JS_IsException(names) ? names : JS_NewObjectProto(ctx, JS_NULL);
    for (uint32_t i = 0; i < count && !JS_IsException(filter); i++) {
        JSValue name = JS_GetPropertyUint32(ctx, names, i);
        JSAtom atom = atom_from_string(ctx, name);
        if (atom == JS_ATOM_NULL || JS_SetProperty(ctx, filter, atom, JS_TRUE) < 0)
            value_replace(ctx, &filter, JS_EXCEPTION);
        JS_FreeAtom(ctx, atom);
        JS_FreeValue(ctx, name);
    }
    JS_FreeValue(ctx, names);
    return filter;
}

static const char *watches_problem(unsigned watches) {
    if (!(watches & (WATCH_CHILDREN | WATCH_ATTRIBUTES | WATCH_DATA)))
        return "set at least one of 'attributes', 'characterData', or 'childList' to true";
    if (watches & (WATCH_OLD_ATTRIBUTES | WATCH_ATTRIBUTE_FILTER) && !(watches & WATCH_ATTRIBUTES))
        return "not ask for old values or filter attributes while 'attributes' is false";
    if (watches & WATCH_OLD_DATA && !(watches & WATCH_DATA))
        return "not ask for old values while 'characterData' is false";
    return NULL;
}

bool interest_read(JSContext *ctx, Interest *interest, JSValueConst options) {
    *interest = (Interest){.filter = JS_UNDEFINED};
    unsigned given = 0;
    for (size_t i = 0; i < countof(watch_names); i++) {
        unsigned watch = 1U << i;
        JSValue value = dictionary_get(ctx, options, watch_names[i]);
        if (JS_IsException(value)) return false;
        if (!JS_IsUndefined(value)) given |= watch;
        if (JS_ToBool(ctx, value)) interest->watches |= watch;
        if (watch & given & WATCH_ATTRIBUTE_FILTER) interest->filter = filter_new(ctx, value);
        JS_FreeValue(ctx, value);
        if (JS_IsException(interest->filter)) return false;
    }
    if (given & (WATCH_OLD_ATTRIBUTES | WATCH_ATTRIBUTE_FILTER))
        interest->watches |= WATCH_ATTRIBUTES & ~given;
    if (given & WATCH_OLD_DATA) interest->watches |= WATCH_DATA & ~given;
    const char *problem = watches_problem(interest->watches);
    if (problem) JS_ThrowTypeError(ctx, "The options object must %s.", problem);
    return !problem;
}
