#include "engine/bind/accessors.h"

#include "engine/bind/classes.h"
#include "engine/bind/values.h"

static SharedClassId accessor_class;

static void accessor_mark(JSRuntime *rt, JSValueConst function, JS_MarkFunc *mark) {
    Accessor *accessor = JS_GetOpaque(function, accessor_class);
    if (!accessor) return;
    JS_MarkValue(rt, accessor->holder, mark);
    JS_MarkValue(rt, accessor->make, mark);
}

static void accessor_finalize(JSRuntime *rt, JSValue function) {
    Accessor *accessor = JS_GetOpaque(function, accessor_class);
    if (!accessor) return;
    JS_FreeAtomRT(rt, accessor->name);
    JS_FreeValueRT(rt, accessor->holder);
    JS_FreeValueRT(rt, accessor->make);
    js_free_rt(rt, accessor);
}

static JSValue accessor_call(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                             JSValueConst *argv, int flags) {
    const Accessor *accessor = JS_GetOpaque(function, accessor_class);
    return accessor->call(ctx, accessor, self, argc > 0 ? argv : NULL);
}

static int settle_if_placeholder(JSContext *ctx, JSValueConst getter, JSValueConst *value) {
    const Accessor *accessor = JS_GetOpaque(getter, accessor_class);
    if (!accessor || !(accessor->flags & JS_PROP_WRITABLE)) return 0;
    JSValue function = JS_DupValue(ctx, getter); /* the property is about to drop it */
    JSValue result = accessor->call(ctx, accessor, accessor->holder, value);
    JS_FreeValue(ctx, function);
    JS_FreeValue(ctx, result);
    return JS_IsException(result) ? -1 : 0;
}

static bool accessors_init(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"Accessor", accessor_finalize, accessor_mark,
                                          accessor_call};
    JS_SetPlaceholderHook(JS_GetRuntime(ctx), settle_if_placeholder);
    return class_define(ctx, &accessor_class, &definition, NULL, 0);
}

/* A callable object with no `name` or `length` of its own. Leaving those two properties out is most
 * of what makes it cheaper than an ordinary function. */
static JSValue function_new(JSContext *ctx) {
    static const StateType registration = {1, accessors_init};
    if (!engine_state(ctx, &registration)) return JS_EXCEPTION;
    JSValue prototype = JS_GetClassProto(ctx, JS_CLASS_BYTECODE_FUNCTION);
    JSValue function = JS_NewObjectProtoClass(ctx, prototype, accessor_class);
    JS_FreeValue(ctx, prototype);
    return function;
}

/* Borrows what `model` holds. */
static bool define(JSContext *ctx, Accessor model) {
    JSValue function = function_new(ctx);
    Accessor *accessor = JS_IsException(function) ? NULL : js_malloc(ctx, sizeof *accessor);
    if (accessor) {
        *accessor = model;
        JS_DupValue(ctx, model.holder);
        JS_DupValue(ctx, model.make);
        JS_DupAtom(ctx, model.name);
        JS_SetOpaque(function, accessor);
    }
    int flags = (model.flags & ~JS_PROP_WRITABLE) | JS_PROP_HAS_GET | JS_PROP_HAS_SET |
                JS_PROP_HAS_CONFIGURABLE | JS_PROP_HAS_ENUMERABLE;
    bool defined = accessor && JS_DefineProperty(ctx, model.holder, model.name, JS_UNDEFINED,
                                                 function, function, flags) >= 0;
    JS_FreeValue(ctx, function);
    return defined;
}

bool accessor_define(JSContext *ctx, JSValueConst holder, const char *name, AccessorCall *call,
                     const void *data, int flags) {
    JSAtom atom = JS_NewAtom(ctx, name);
    bool defined = atom != JS_ATOM_NULL &&
                   define(ctx, (Accessor){call, data, holder, JS_UNDEFINED, atom, flags});
    JS_FreeAtom(ctx, atom);
    return defined;
}

static JSValue settle_made(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                           JSValueConst *given) {
    JSValue value =
        given ? JS_DupValue(ctx, *given) : JS_Call(ctx, accessor->make, JS_UNDEFINED, 0, NULL);
    return accessor_settle(ctx, accessor, value);
}

bool accessor_define_made(JSContext *ctx, JSValueConst holder, JSAtom name, JSValueConst make) {
    return define(ctx, (Accessor){settle_made, NULL, holder, make, name, JS_PROP_C_W_E});
}

JSValue accessor_settle(JSContext *ctx, const Accessor *accessor, JSValue value) {
    if (!JS_IsException(value) &&
        JS_DefinePropertyValue(ctx, accessor->holder, accessor->name, JS_DupValue(ctx, value),
                               accessor->flags | JS_PROP_WRITABLE) < 0)
        value_replace(ctx, &value, JS_EXCEPTION);
    return value;
}
