#include "engine/bind/classes.h"

JSValue class_member(JSContext *ctx, JSClassID class, const char *name) {
    JSValue prototype = JS_GetClassProto(ctx, class);
    JSValue member = JS_GetPropertyStr(ctx, prototype, name);
    JS_FreeValue(ctx, prototype);
    return member;
}

JSValue class_invoke(JSContext *ctx, JSValueConst object, const char *name, int argc,
                     JSValueConst *argv) {
    JSValue method = class_member(ctx, JS_GetClassID(object), name);
    if (JS_IsException(method)) return method;
    JSValue result = JS_Call(ctx, method, object, argc, argv);
    JS_FreeValue(ctx, method);
    return result;
}

JSValue class_get(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom atom = JS_NewAtom(ctx, name);
    if (atom == JS_ATOM_NULL) return JS_EXCEPTION;
    JSValue prototype = JS_GetClassProto(ctx, JS_GetClassID(object));
    JSValue value = JS_GetPropertyFor(ctx, prototype, atom, object);
    JS_FreeValue(ctx, prototype);
    JS_FreeAtom(ctx, atom);
    return value;
}

JSValue class_call(JSContext *ctx, JSClassID class, bool with_new, int argc, JSValueConst *argv) {
    JSValue constructor = class_member(ctx, class, "constructor");
    if (JS_IsException(constructor)) return constructor;
    JSValue result = with_new ? JS_CallConstructor(ctx, constructor, argc, argv)
                              : JS_Call(ctx, constructor, JS_UNDEFINED, argc, argv);
    JS_FreeValue(ctx, constructor);
    return result;
}
