#include "engine/bind/builtins.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/accessors.h"
#include "engine/bind/values.h"

typedef struct Loaded {
    JSValue require;
    JSValue *modules; /* by index in the table: an object with `exports`, once loading has begun */
} Loaded;

static JSValue require_by_id(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *id = JS_ToCString(ctx, argv[0]);
    JSValue exports = id ? builtin_require_in_context(ctx, id) : JS_EXCEPTION;
    JS_FreeCString(ctx, id);
    return exports;
}

static bool init_loaded(JSContext *ctx, void *state) {
    Loaded *loaded = state;
    loaded->modules = js_mallocz(ctx, builtin_count * sizeof(JSValue));
    loaded->require = JS_NewCFunction(ctx, require_by_id, "require", 1);
    return loaded->modules && !JS_IsException(loaded->require);
}

static void close_loaded(JSContext *ctx, void *state) {
    Loaded *loaded = state;
    JSValue *modules = loaded->modules;
    loaded->modules = NULL;
    for (size_t i = 0; modules && i < builtin_count; i++)
        JS_FreeValue(ctx, modules[i]);
    js_free(ctx, modules);
    JS_FreeValue(ctx, loaded->require);
}

static const StateType loaded_type = {sizeof(Loaded), init_loaded, close_loaded};

static int compare_id(const void *id, const void *builtin) {
    return strcmp(id, ((const Builtin *)builtin)->id);
}

const Builtin *builtin_find(const char *id) {
    return bsearch(id, builtin_table, builtin_count, sizeof(Builtin), compare_id);
}

static bool run_builtin(JSContext *ctx, const Builtin *builtin, JSValueConst require,
                        JSValueConst module) {
    JSValue exports = builtin->bind ? builtin->bind(ctx) : JS_NewObject(ctx);
    if (JS_IsException(exports) || JS_SetPropertyStr(ctx, module, "exports", exports) < 0)
        return false;
    if (builtin->bind) return true;

    JSValue body =
        JS_ReadObject(ctx, (const uint8_t *)builtin->bytecode, builtin->size, JS_READ_OBJ_BYTECODE);
    if (!JS_IsException(body)) body = JS_EvalFunction(ctx, body);
    if (JS_IsException(body)) return false;
    JSValue arguments[] = {JS_DupValue(ctx, exports), require, module};
    JSValue result = JS_Call(ctx, body, exports, countof(arguments), arguments);
    JS_FreeValue(ctx, exports);
    JS_FreeValue(ctx, body);
    JS_FreeValue(ctx, result);
    return !JS_IsException(result);
}

JSValue builtin_require(JSContext *ctx, const char *id) {
    if (engine_of(ctx)->stopped) return engine_stop(engine_of(ctx));
    ctx = engine_of(ctx)->ctx; /* modules load in the main context, whichever one asks */
    const Builtin *builtin = builtin_find(id);
    if (!builtin) return JS_ThrowReferenceError(ctx, "gyre has no built-in module '%s'", id);
    Loaded *loaded = engine_state(ctx, &loaded_type);
    if (!loaded) return JS_EXCEPTION;

    JSValue *module = &loaded->modules[builtin - builtin_table];
    if (!JS_IsObject(*module)) {
        *module = JS_NewObject(ctx);
        if (JS_IsException(*module) || !run_builtin(ctx, builtin, loaded->require, *module)) {
            value_replace(ctx, module, JS_UNDEFINED);
            return JS_EXCEPTION;
        }
    }
    return JS_GetPropertyStr(ctx, *module, "exports");
}

/* The modules of a context other than the main one, by id. They are stored as the prototype of a
 * dummy class, since that is the one slot that the engine keeps for each context and frees with
 * it. */
static JSValue context_modules(JSContext *ctx) {
    static SharedClassId holder;
    static const JSClassDef definition = {"Modules"};
    JSRuntime *rt = JS_GetRuntime(ctx);
    if (JS_IsRegisteredClass(rt, class_id_assign(rt, &holder))) {
        JSValue modules = JS_GetClassProto(ctx, holder);
        if (JS_IsObject(modules)) return modules;
    }
    return class_define(ctx, &holder, &definition, NULL, 0) ? JS_GetClassProto(ctx, holder)
                                                            : JS_EXCEPTION;
}

static JSValue load_in_context(JSContext *ctx, const Builtin *builtin) {
    JSValue require = JS_NewCFunction(ctx, require_by_id, "require", 1);
    JSValue module = JS_IsException(require) ? JS_EXCEPTION : JS_NewObject(ctx);
    if (!JS_IsException(module) && !run_builtin(ctx, builtin, require, module))
        value_replace(ctx, &module, JS_EXCEPTION);
    JS_FreeValue(ctx, require);
    return module;
}

JSValue builtin_require_in_context(JSContext *ctx, const char *id) {
    const Builtin *builtin = ctx == engine_of(ctx)->ctx ? NULL : builtin_find(id);
    if (!builtin) return builtin_require(ctx, id);
    JSValue modules = context_modules(ctx);
    JSValue module = JS_IsException(modules) ? JS_EXCEPTION : JS_GetPropertyStr(ctx, modules, id);
    if (JS_IsUndefined(module)) {
        module = load_in_context(ctx, builtin);
        if (!object_define_hidden(ctx, modules, id, JS_DupValue(ctx, module)))
            value_replace(ctx, &module, JS_EXCEPTION);
    }
    JS_FreeValue(ctx, modules);
    if (!JS_IsException(module))
        value_replace(ctx, &module, JS_GetPropertyStr(ctx, module, "exports"));
    return module;
}

JSValue builtin_get(JSContext *ctx, const char *id, const char *name) {
    JSValue exports = builtin_require(ctx, id);
    if (JS_IsException(exports)) return exports;
    JSValue value = JS_GetPropertyStr(ctx, exports, name);
    JS_FreeValue(ctx, exports);
    return value;
}

JSValue builtin_call(JSContext *ctx, const char *id, const char *name, int argc,
                     JSValueConst *argv) {
    JSValue function = builtin_get(ctx, id, name);
    if (JS_IsException(function)) return function;
    JSValue result = JS_Call(ctx, function, JS_UNDEFINED, argc, argv);
    JS_FreeValue(ctx, function);
    return result;
}

static JSValue settle_property(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                               JSValueConst *given) {
    const LazyProperty *property = accessor->data;
    JSValue value = given                   ? JS_DupValue(ctx, *given)
                    : property->export_name ? builtin_get(ctx, property->id, property->export_name)
                                            : builtin_require(ctx, property->id);
    return accessor_settle(ctx, accessor, value);
}

bool lazy_properties_define(JSContext *ctx, JSValueConst object, const LazyProperty *properties,
                            size_t count) {
    for (const LazyProperty *property = properties; property < properties + count; property++) {
        int flags = JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE |
                    (property->enumerable ? JS_PROP_ENUMERABLE : 0);
        if (!accessor_define(ctx, object, property->name, settle_property, property, flags))
            return false;
    }
    return true;
}
