#include "intl/intl.h"

#include "engine/bind/accessors.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "intl/collator.h"
#include "intl/local_zone.h"

typedef struct LocaleMethod {
    JSClassID class;
    const char *name;
    int length;
    const char *export_name; /* in methods.js */
} LocaleMethod;

enum {
    LOCALE_COMPARE
};

static const LocaleMethod methods[] = {
    [LOCALE_COMPARE] = {JS_CLASS_STRING, "localeCompare", 1, "compare"},
    {JS_CLASS_STRING, "toLocaleLowerCase", 0, "lowerCase"},
    {JS_CLASS_STRING, "toLocaleUpperCase", 0, "upperCase"},
    {JS_CLASS_NUMBER, "toLocaleString", 0, "number"},
    {JS_CLASS_BIG_INT, "toLocaleString", 0, "bigint"},
    {JS_CLASS_DATE, "toLocaleString", 0, "dateAndTime"},
    {JS_CLASS_DATE, "toLocaleDateString", 0, "date"},
    {JS_CLASS_DATE, "toLocaleTimeString", 0, "time"},
};

static JSValue call_method(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int index) {
    if (index == LOCALE_COMPARE && argc == 1 && JS_IsString(self) && JS_IsString(argv[0]))
        return collator_compare_by_default(ctx, self, argv[0]);

    JSValue exports = builtin_require_in_context(ctx, "intl/methods");
    if (JS_IsException(exports)) return exports;
    JSValue method = JS_GetPropertyStr(ctx, exports, methods[index].export_name);
    JSValue result = JS_IsException(method) ? method : JS_Call(ctx, method, self, argc, argv);
    JS_FreeValue(ctx, method);
    JS_FreeValue(ctx, exports);
    return result;
}

/* An accessor runs in the context that reads it, which need not be its own. */
static JSValue load_namespace(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                              JSValueConst *given) {
    JSContext *own = (JSContext *)accessor->data;
    return accessor_settle(ctx, accessor,
                           given ? JS_DupValue(ctx, *given)
                                 : builtin_require_in_context(own, "intl/namespace"));
}

bool intl_install(JSContext *ctx) {
    local_zone_install(ctx);
    JSValue global = JS_GetGlobalObject(ctx);
    bool installed = accessor_define(ctx, global, "Intl", load_namespace, ctx,
                                     JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE);
    JS_FreeValue(ctx, global);

    for (int i = 0; installed && i < (int)countof(methods); i++) {
        const LocaleMethod *method = &methods[i];
        JSValue prototype = JS_GetClassProto(ctx, method->class);
        installed =
            object_define_hidden(ctx, prototype, method->name,
                                 JS_NewCFunctionMagic(ctx, call_method, method->name,
                                                      method->length, JS_CFUNC_generic_magic, i));
        JS_FreeValue(ctx, prototype);
    }
    return installed;
}
