/* Where scripts find the embedder's functions. */
#include <string.h>

#include "api/functions.h"
#include "engine/bind/objects.h"

/* It is kept in an ArrayBuffer that only the script's function holds. */
const Definition *definition_of(JSContext *ctx, JSValueConst *data) {
    size_t size;
    return (const Definition *)JS_GetArrayBuffer(ctx, &size, *data);
}

bool function_define(JSContext *ctx, JSValueConst owner, const char *name, JSCFunctionData *call,
                     const Definition *definition) {
    JSValue data = JS_NewArrayBufferCopy(ctx, (const uint8_t *)definition, sizeof *definition);
    bool defined = !JS_IsException(data) &&
                   object_set(ctx, owner, name, function_with_data(ctx, call, name, 0, data));
    JS_FreeValue(ctx, data);
    return defined;
}

static JSValue call_now(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int magic,
                        JSValue *data) {
    return function_call(ctx, definition_of(ctx, data), argc, argv);
}

static JSValue call_for_promise(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                                int magic, JSValue *data) {
    return function_call_async(ctx, definition_of(ctx, data), argc, argv);
}

/* The property, which becomes a new object if it is undefined. */
static JSValue get_or_add(JSContext *ctx, JSValueConst owner, const char *name, size_t length) {
    JSAtom key = JS_NewAtomLen(ctx, name, length);
    JSValue value =
        key == JS_ATOM_NULL ? JS_ThrowOutOfMemory(ctx) : JS_GetProperty(ctx, owner, key);
    if (JS_IsUndefined(value)) {
        value = JS_NewObject(ctx);
        if (!JS_IsException(value) && JS_SetProperty(ctx, owner, key, JS_DupValue(ctx, value)) < 0)
            value_replace(ctx, &value, JS_EXCEPTION);
    }
    JS_FreeAtom(ctx, key);
    return value;
}

static gyre_status set_path(gyre_runtime *runtime, const char *path, JSCFunctionData *call,
                            const Definition *definition) {
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue owner = JS_GetGlobalObject(ctx);
    const char *name = path;
    for (const char *dot; JS_IsObject(owner) && (dot = strchr(name, '.')); name = dot + 1)
        value_replace(ctx, &owner, get_or_add(ctx, owner, name, (size_t)(dot - name)));
    if (!JS_IsObject(owner) && !JS_IsException(owner))
        JS_ThrowTypeError(ctx, "globalThis.%.*s is not an object", (int)(name - path - 1), path);
    bool defined = JS_IsObject(owner) && function_define(ctx, owner, name, call, definition);
    JS_FreeValue(ctx, owner);
    return defined ? GYRE_OK : runtime_fail_with_exception(runtime);
}

static gyre_status define(gyre_runtime *runtime, const char *path, JSCFunctionData *call,
                          const Definition *definition) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (!path || !definition->function)
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "the name or the function is NULL");
    if (runtime->may_reenter) return set_path(runtime, path, call, definition);
    gyre_status status = runtime_enter(runtime);
    return status < 0 ? status : runtime_leave(runtime, set_path(runtime, path, call, definition));
}

gyre_status gyre_define(gyre_runtime *runtime, const char *path, gyre_function *function,
                        void *context) {
    return define(runtime, path, call_now, &(Definition){function, context});
}

gyre_status gyre_define_async(gyre_runtime *runtime, const char *path, gyre_function *function,
                              void *context) {
    return define(runtime, path, call_for_promise, &(Definition){function, context});
}
