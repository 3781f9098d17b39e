#include "engine/bind/objects.h"
#include "engine/errors/throw_site.h"

static JSValue site_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Site *site = throw_site_find(ctx, argv[0]);
    if (!site) return JS_UNDEFINED;
    JSValue found = JS_NewObject(ctx);
    if (!object_set(ctx, found, "file", JS_AtomToString(ctx, site->file)) ||
        !object_set(ctx, found, "line", JS_NewInt32(ctx, site->place.line)) ||
        !object_set(ctx, found, "column", JS_NewInt32(ctx, site->place.column)) ||
        !object_set(ctx, found, "size", JS_NewInt32(ctx, site->place.length)))
        value_replace(ctx, &found, JS_EXCEPTION);
    return found;
}

static const JSCFunctionListEntry errors_functions[] = {
    JS_CFUNC_DEF("siteOf", 1, site_of),
};

JSValue errors_binding(JSContext *ctx) {
    return object_with(ctx, errors_functions, countof(errors_functions));
}
