#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/repairs/repairs.h"

static JSValue complete_stack(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    error_complete_stack(ctx, argv[0]);
    return JS_DupValue(ctx, argv[0]);
}

static const JSCFunctionListEntry repairs_functions[] = {
    JS_CFUNC_DEF("completeStack", 1, complete_stack),
};

JSValue repairs_binding(JSContext *ctx) {
    return object_with(ctx, repairs_functions, countof(repairs_functions));
}
