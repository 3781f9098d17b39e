/* Error.captureStackTrace, and error constructors that give V8's `stack`. Each one calls the
 * engine's own, and shares its prototype with the errors that the engine throws. */
#include "engine/bind/objects.h"
#include "engine/core/stack.h"
#include "engine/repairs/repairs.h"

enum {
    DEFAULT_STACK_TRACE_LIMIT = 10
};

static const char *const subclass_names[] = {
    "AggregateError", "EvalError", "RangeError", "ReferenceError",
    "SyntaxError",    "TypeError", "URIError",
};

static JSClassID constructor_class;

static JSValue original_of(JSValueConst constructor) {
    return JS_MKPTR(JS_TAG_OBJECT, JS_GetOpaque(constructor, constructor_class));
}

static void constructor_finalize(JSRuntime *rt, JSValue constructor) {
    JS_FreeValueRT(rt, original_of(constructor));
}

static void constructor_mark(JSRuntime *rt, JSValueConst constructor, JS_MarkFunc *mark) {
    JS_MarkValue(rt, original_of(constructor), mark);
}

/* Unlike a C function, a callable object adds no frame of its own. */
static JSValue constructor_call(JSContext *ctx, JSValueConst constructor, JSValueConst new_target,
                                int argc, JSValueConst *argv, int flags) {
    bool is_subclass =
        (flags & JS_CALL_FLAG_CONSTRUCTOR) && !JS_IsSameValue(ctx, new_target, constructor);
    JSValue error = JS_CallConstructor2(ctx, original_of(constructor),
                                        is_subclass ? new_target : constructor, argc, argv);
    if (JS_IsException(error)) return error;
    const char *backtrace = object_get_text(ctx, error, "stack");
    if (!backtrace ||
        !error_stack_define(ctx, error, backtrace, is_subclass ? new_target : JS_UNDEFINED))
        value_replace(ctx, &error, JS_EXCEPTION);
    JS_FreeCString(ctx, backtrace);
    return error;
}

static JSValue capture_stack_trace(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    if (!JS_IsObject(argv[0])) return JS_ThrowTypeError(ctx, "Invalid argument");
    const char *backtrace = stack_capture(ctx);
    if (!backtrace) return JS_EXCEPTION;
    const char *callers = backtrace;
    StackFrame own_frame;
    stack_next_frame(&callers, &own_frame);
    bool defined = error_stack_define(ctx, argv[0], callers, argv[1]);
    JS_FreeCString(ctx, backtrace);
    return defined ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue is_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, JS_IsError(argv[0]));
}

static const JSCFunctionListEntry error_statics[] = {
    JS_CFUNC_DEF("captureStackTrace", 2, capture_stack_trace),
    JS_CFUNC_DEF("isError", 1, is_error),
    JS_PROP_INT32_DEF("stackTraceLimit", DEFAULT_STACK_TRACE_LIMIT, JS_PROP_C_W_E),
};

static bool property_copy(JSContext *ctx, JSValueConst to, JSValueConst from, const char *name) {
    JSValue value = JS_GetPropertyStr(ctx, from, name);
    return !JS_IsException(value) &&
           JS_DefinePropertyValueStr(ctx, to, name, value, JS_PROP_CONFIGURABLE) >= 0;
}

/* Replaces a global constructor with one that inherits from `parent`, and returns that. */
static JSValue constructor_replace(JSContext *ctx, JSValueConst global, const char *name,
                                   JSValueConst parent) {
    JSValue original = JS_GetPropertyStr(ctx, global, name);
    JSValue constructor = JS_IsException(original)
                              ? JS_EXCEPTION
                              : JS_NewObjectProtoClass(ctx, parent, constructor_class);
    if (JS_IsException(constructor)) {
        JS_FreeValue(ctx, original);
        return constructor;
    }
    JS_SetOpaque(constructor, JS_VALUE_GET_PTR(original));
    JS_SetConstructorBit(ctx, constructor, true);

    JSValue prototype = JS_GetPropertyStr(ctx, original, "prototype");
    if (!property_copy(ctx, constructor, original, "length") ||
        !property_copy(ctx, constructor, original, "name") ||
        JS_SetConstructor(ctx, constructor, prototype) < 0 ||
        !object_define_hidden(ctx, global, name, JS_DupValue(ctx, constructor)))
        value_replace(ctx, &constructor, JS_EXCEPTION);
    JS_FreeValue(ctx, prototype);
    return constructor;
}

bool error_constructors_repair(JSContext *ctx, JSValueConst global) {
    static const JSClassDef definition = {"Function", constructor_finalize, constructor_mark,
                                          constructor_call};
    if (!class_define(ctx, &constructor_class, &definition, NULL, 0)) return false;

    JSValue function_prototype = global_prototype(ctx, "Function");
    JSValue error = constructor_replace(ctx, global, "Error", function_prototype);
    bool ok = !JS_IsException(error) && stack_init(ctx, original_of(error)) &&
              error_stack_init(ctx, error) &&
              JS_SetPropertyFunctionList(ctx, error, error_statics, countof(error_statics)) == 0;
    for (size_t i = 0; ok && i < countof(subclass_names); i++) {
        JSValue subclass = constructor_replace(ctx, global, subclass_names[i], error);
        ok = !JS_IsException(subclass);
        JS_FreeValue(ctx, subclass);
    }
    JS_FreeValue(ctx, error);
    JS_FreeValue(ctx, function_prototype);
    return ok;
}
