#include "engine/core/made_up.h"

#include "engine/bind/objects.h"

static JSValue random_fraction(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint64_t bits;
    loop_random(loop_of(ctx), &bits, sizeof bits);
    return JS_NewFloat64(ctx, (double)(bits >> 11) * 0x1p-53);
}

static JSValue date_now(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, loop_since_epoch(loop_of(ctx)) / MILLISECOND);
}

/* The traps of a proxy around the engine's Date. Their first argument is that constructor. */
static JSValue call_date(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue now = date_now(ctx, self, 0, NULL);
    JSValue date = JS_CallConstructor(ctx, argv[0], 1, &now);
    JSValue text = JS_IsException(date) ? JS_EXCEPTION : JS_ToString(ctx, date);
    JS_FreeValue(ctx, date);
    return text;
}

static JSValue construct_date(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue fields[7];
    uint32_t count = 0;
    if (!array_length(ctx, argv[1], &count)) return JS_EXCEPTION;
    if (count > countof(fields)) count = countof(fields);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = JS_GetPropertyUint32(ctx, argv[1], i);
    if (count == 0) fields[count++] = date_now(ctx, self, 0, NULL);

    JSValue date = JS_CallConstructor2(ctx, argv[0], argv[2], (int)count, fields);
    for (uint32_t i = 0; i < count; i++)
        JS_FreeValue(ctx, fields[i]);
    return date;
}

static const JSCFunctionListEntry date_traps[] = {
    JS_CFUNC_DEF("apply", 3, call_date),
    JS_CFUNC_DEF("construct", 3, construct_date),
};

static bool replace_date(JSContext *ctx, JSValueConst global) {
    JSValue date = JS_GetPropertyStr(ctx, global, "Date");
    JSValue prototype = JS_GetPropertyStr(ctx, date, "prototype");
    JSValue proxy_class = JS_GetPropertyStr(ctx, global, "Proxy");
    JSValue parts[] = {date, object_with(ctx, date_traps, countof(date_traps))};
    JSValue proxy = JS_CallConstructor(ctx, proxy_class, countof(parts), parts);
    bool replaced =
        !JS_IsException(proxy) &&
        object_define_hidden(ctx, date, "now", JS_NewCFunction(ctx, date_now, "now", 0)) &&
        object_define_hidden(ctx, prototype, "constructor", JS_DupValue(ctx, proxy)) &&
        object_define_hidden(ctx, global, "Date", JS_DupValue(ctx, proxy));
    JS_FreeValue(ctx, proxy);
    JS_FreeValue(ctx, parts[1]);
    JS_FreeValue(ctx, proxy_class);
    JS_FreeValue(ctx, prototype);
    JS_FreeValue(ctx, date);
    return replaced;
}

bool made_up_install(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    JSValue math = JS_GetPropertyStr(ctx, global, "Math");
    bool installed = object_define_hidden(ctx, math, "random",
                                          JS_NewCFunction(ctx, random_fraction, "random", 0)) &&
                     replace_date(ctx, global);
    JS_FreeValue(ctx, math);
    JS_FreeValue(ctx, global);
    return installed;
}
