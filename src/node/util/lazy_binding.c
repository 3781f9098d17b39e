#include "engine/bind/accessors.h"
#include "engine/bind/objects.h"

static JSValue with_lazy(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSPropertyEnum *names;
    uint32_t count;
    if (JS_GetOwnPropertyNames(ctx, &names, &count, argv[1], JS_GPN_STRING_MASK))
        return JS_EXCEPTION;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        JSValue make = JS_GetProperty(ctx, argv[1], names[i].atom);
        ok = accessor_define_made(ctx, argv[0], names[i].atom, make);
        JS_FreeValue(ctx, make);
    }
    JS_FreePropertyEnum(ctx, names, count);
    return ok ? JS_DupValue(ctx, argv[0]) : JS_EXCEPTION;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("withLazy", 2, with_lazy),
};

JSValue lazy_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
