#include "engine/bind/direct.h"

#include "engine/bind/values.h"

static bool describe(JSContext *ctx, JSValueConst function, const char *key, JSValue value) {
    return !JS_IsException(value) &&
           JS_DefinePropertyValueStr(ctx, function, key, value, JS_PROP_CONFIGURABLE) >= 0;
}

static JSValue new_function(JSContext *ctx, DirectFunction *direct, JSValueConst prototype) {
    JSRuntime *rt = JS_GetRuntime(ctx);
    JSClassID id = class_id_assign(rt, &direct->class_id);
    JSClassDef definition = {"Function", .call = direct->call};
    if (!JS_IsRegisteredClass(rt, id) && JS_NewClass(rt, id, &definition) < 0)
        return JS_ThrowOutOfMemory(ctx);

    JSValue function = JS_NewObjectProtoClass(ctx, prototype, id);
    if (!JS_IsException(function) &&
        !(describe(ctx, function, "length", JS_NewInt32(ctx, direct->length)) &&
          describe(ctx, function, "name", JS_NewString(ctx, direct->name))))
        value_replace(ctx, &function, JS_EXCEPTION);
    return function;
}

bool direct_functions_define(JSContext *ctx, JSValueConst object, DirectFunction *functions,
                             size_t count) {
    JSValue prototype = JS_GetFunctionProto(ctx);
    bool defined = true;
    for (size_t i = 0; defined && i < count; i++) {
        JSValue function = new_function(ctx, &functions[i], prototype);
        defined = !JS_IsException(function) &&
                  object_define_hidden(ctx, object, functions[i].name, function);
    }
    JS_FreeValue(ctx, prototype);
    return defined;
}
