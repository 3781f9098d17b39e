#include "engine/bind/values.h"
#include "intl/local_zone.h"

static JSValue get_zone(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *setting = local_zone_setting(ctx);
    return setting ? JS_NewString(ctx, setting) : JS_EXCEPTION;
}

static JSValue set_zone(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *variable = NULL;
    if (!JS_IsUndefined(argv[0]) && !(variable = JS_ToCString(ctx, argv[0]))) return JS_EXCEPTION;
    bool set = local_zone_set(ctx, variable);
    JS_FreeCString(ctx, variable);
    return set ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue zone_id(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return local_zone_id(ctx);
}

static JSValue now(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, loop_since_epoch(loop_of(ctx)) / MILLISECOND);
}

static const JSCFunctionListEntry zone_functions[] = {
    JS_CFUNC_DEF("getZone", 0, get_zone),
    JS_CFUNC_DEF("setZone", 1, set_zone),
    JS_CFUNC_DEF("zoneId", 0, zone_id),
    JS_CFUNC_DEF("now", 0, now),
};

JSValue zone_binding(JSContext *ctx) {
    return object_with(ctx, zone_functions, countof(zone_functions));
}
