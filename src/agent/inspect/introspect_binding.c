/* What inspect() needs to know and JavaScript cannot ask, such as a promise's state. */
#include "engine/bind/objects.h"

/* Consumes the values. */
static JSValue array_of(JSContext *ctx, JSValue *values, uint32_t count) {
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0; i < count; i++)
        array_put(ctx, &array, i, values[i]);
    return array;
}

static JSValue class_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewUint32(ctx, JS_GetClassID(argv[0]));
}

static JSValue former_class_name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_GetFormerClassName(ctx, argv[0]);
}

static JSValue promise_details(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue details[] = {JS_NewInt32(ctx, (int)JS_PromiseState(ctx, argv[0])),
                         JS_PromiseResult(ctx, argv[0])};
    return array_of(ctx, details, countof(details));
}

static JSValue proxy_details(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue details[] = {JS_GetProxyTarget(ctx, argv[0]), JS_GetProxyHandler(ctx, argv[0])};
    if (JS_IsException(details[0])) { /* it has been revoked */
        discard_exception(ctx);
        details[0] = details[1] = JS_NULL;
    }
    return array_of(ctx, details, countof(details));
}

static JSValue copy_iterator(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    bool of_entries;
    JSValue copy = JS_CopyCollectionIterator(ctx, argv[0], &of_entries);
    if (JS_IsException(copy)) return copy;
    JSValue details[] = {copy, JS_NewBool(ctx, of_entries)};
    return array_of(ctx, details, countof(details));
}

/* 1 or 0; -1 on failure. */
static int is_index(JSContext *ctx, JSAtom key) {
    JSValue name = JS_AtomToValue(ctx, key);
    uint32_t index = UINT32_MAX;
    bool failed = JS_IsException(name) || (JS_IsString(name) && JS_ToUint32(ctx, &index, name));
    JS_FreeValue(ctx, name);
    if (failed) return -1;
    if (index == UINT32_MAX) return 0;
    JSAtom canonical = JS_NewAtomUInt32(ctx, index);
    JS_FreeAtom(ctx, canonical);
    return canonical == key;
}

/* An object's keys other than its array indices. The indices come first among the keys, so a search
 * from the end avoids making a string for each element of a long array. */
static JSValue non_index_keys(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int flags = JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK;
    if (JS_ToBool(ctx, argv[1])) flags |= JS_GPN_ENUM_ONLY;
    JSPropertyEnum *keys;
    uint32_t count;
    if (JS_GetOwnPropertyNames(ctx, &keys, &count, argv[0], flags)) return JS_EXCEPTION;

    uint32_t first = count;
    int found = 0;
    while (first > 0 && (found = is_index(ctx, keys[first - 1].atom)) == 0)
        first--;

    JSValue result = found < 0 ? JS_EXCEPTION : JS_NewArray(ctx);
    for (uint32_t i = first; i < count; i++)
        array_put(ctx, &result, i - first, JS_AtomToValue(ctx, keys[i].atom));
    JS_FreePropertyEnum(ctx, keys, count);
    return result;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("classOf", 1, class_of),
    JS_CFUNC_DEF("formerClassName", 1, former_class_name),
    JS_PROP_INT32_DEF("PROMISE_CLASS", JS_CLASS_PROMISE, 0),
    JS_PROP_INT32_DEF("ARGUMENTS_CLASS", JS_CLASS_ARGUMENTS, 0),
    JS_PROP_INT32_DEF("MAPPED_ARGUMENTS_CLASS", JS_CLASS_MAPPED_ARGUMENTS, 0),
    JS_CFUNC_DEF("promiseDetails", 1, promise_details),
    JS_CFUNC_DEF("proxyDetails", 1, proxy_details),
    JS_CFUNC_DEF("copyIterator", 1, copy_iterator),
    JS_CFUNC_DEF("nonIndexKeys", 2, non_index_keys),
};

JSValue introspect_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
