#include "engine/bind/objects.h"
#include "engine/modules/source.h"
#include "intl/intl.h"

/* The new context lives for as long as anything that was made in it. */
static JSValue create_realm(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSContext *inner = engine_new_context(engine_of(ctx));
    if (!inner) return JS_EXCEPTION;

    JSValue realm = JS_NewObject(ctx);
    if (!intl_install(inner) || !object_set(ctx, realm, "global", JS_GetGlobalObject(inner)) ||
        !object_set(ctx, realm, "runScript",
                    JS_NewCFunction(inner, source_run_script, "runScript", 3)))
        value_replace(ctx, &realm, JS_EXCEPTION);
    JS_FreeContext(inner);
    return realm;
}

static const JSCFunctionListEntry vm_functions[] = {
    JS_CFUNC_DEF("createRealm", 0, create_realm),
};

JSValue vm_binding(JSContext *ctx) {
    return object_with(ctx, vm_functions, countof(vm_functions));
}
