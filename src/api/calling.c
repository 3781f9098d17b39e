/* Calling script and using its objects: from the global scope, or through a handle. */
#include <string.h>

#include "api/call.h"
#include "api/value.h"
#include "engine/bind/values.h"
#include "engine/modules/source.h"

/* The value at a dotted path from the global object, and in `owner` the object that has it. */
static JSValue follow_path(JSContext *ctx, const char *path, JSValue *owner) {
    JSValue value = JS_GetGlobalObject(ctx);
    for (;; path++) {
        size_t length = strcspn(path, ".");
        value_replace(ctx, owner, value);
        JSAtom key = JS_NewAtomLen(ctx, path, length);
        value = key == JS_ATOM_NULL ? JS_ThrowOutOfMemory(ctx) : JS_GetProperty(ctx, *owner, key);
        JS_FreeAtom(ctx, key);
        path += length;
        if (!*path || JS_IsException(value) || JS_IsUndefined(value)) return value;
    }
}

static JSValue call_function(JSContext *ctx, Call *call) {
    JSValue self = JS_UNDEFINED, result = JS_EXCEPTION;
    JSValue function = follow_path(ctx, call->text, &self);
    if (JS_IsFunction(ctx, function))
        result = call_with_arguments(ctx, function, self, call);
    else if (!JS_IsException(function))
        JS_ThrowTypeError(ctx, "globalThis.%s is not a function", call->text);
    JS_FreeValue(ctx, function);
    JS_FreeValue(ctx, self);
    return result;
}

static JSValue evaluate_code(JSContext *ctx, Call *call) {
    SourceText source = {"[gyre_eval]", call->text, strlen(call->text), SOURCE_SCRIPT};
    JSValue compiled = source_compile(ctx, &source);
    return JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled);
}

gyre_status gyre_call(gyre_runtime *runtime, const char *path, const gyre_value *arguments,
                      size_t count, gyre_value *result) {
    static const CallType type = {{"gyre_call", call_run}, call_function};
    if (!path) return call_refuse_null(runtime, type.task.label, result);
    return call_make(&(Call){runtime, NULL, path, arguments, count}, &type, result);
}

gyre_status gyre_eval(gyre_runtime *runtime, const char *code, gyre_value *result) {
    static const CallType type = {{"gyre_eval", call_run}, evaluate_code};
    if (!code) return call_refuse_null(runtime, type.task.label, result);
    return call_make(&(Call){runtime, NULL, code}, &type, result);
}

/* Each of these holds the object itself, since a callback may release the handle meanwhile. */

static JSValue invoke_method(JSContext *ctx, JSValueConst object, const Call *call) {
    JSValue method = JS_GetPropertyStr(ctx, object, call->text), result = JS_EXCEPTION;
    if (JS_IsFunction(ctx, method))
        result = call_with_arguments(ctx, method, object, call);
    else if (!JS_IsException(method))
        JS_ThrowTypeError(ctx, "%s is not a function", call->text);
    JS_FreeValue(ctx, method);
    return result;
}

FLATTEN static JSValue invoke(JSContext *ctx, Call *call) {
    JSValue object = JS_DupValue(ctx, call->object);
    JSValue result = call->text ? invoke_method(ctx, object, call)
                                : call_with_arguments(ctx, object, JS_UNDEFINED, call);
    JS_FreeValue(ctx, object);
    return result;
}

static JSValue get_property(JSContext *ctx, Call *call) {
    JSValue object = JS_DupValue(ctx, call->object);
    JSValue value = JS_GetPropertyStr(ctx, object, call->text);
    JS_FreeValue(ctx, object);
    return value;
}

static JSValue set_property(JSContext *ctx, Call *call) {
    JSValue object = JS_DupValue(ctx, call->object);
    JSValue value = value_to_script(ctx, call->arguments);
    bool is_set = !JS_IsException(value) && JS_SetPropertyStr(ctx, object, call->text, value) >= 0;
    JS_FreeValue(ctx, object);
    return is_set ? JS_UNDEFINED : JS_EXCEPTION;
}

FLATTEN gyre_status gyre_invoke(gyre_runtime *runtime, gyre_value handle, const char *method,
                                const gyre_value *arguments, size_t count, gyre_value *result) {
    static const CallType type = {{"gyre_invoke", call_run}, invoke};
    return call_make(&(Call){runtime, &handle, method, arguments, count}, &type, result);
}

gyre_status gyre_get(gyre_runtime *runtime, gyre_value handle, const char *name,
                     gyre_value *result) {
    static const CallType type = {{"gyre_get", call_run}, get_property};
    if (!name) return call_refuse_null(runtime, type.task.label, result);
    return call_make(&(Call){runtime, &handle, name}, &type, result);
}

gyre_status gyre_set(gyre_runtime *runtime, gyre_value handle, const char *name, gyre_value value) {
    static const CallType type = {{"gyre_set", call_run}, set_property};
    if (!name) return call_refuse_null(runtime, type.task.label, NULL);
    return call_make(&(Call){runtime, &handle, name, &value, 1}, &type, NULL);
}
