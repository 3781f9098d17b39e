/* What a CommonJS module is given: `module` and `require`. */
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "node/loader/loader.h"

static const LazyProperty early_module_members[] = {
    {"constructor", COMMONJS_ID, "Module", false},
    {"require", COMMONJS_ID, "requireFromThis", false},
};

static const LazyProperty require_members[] = {
    {"extensions", COMMONJS_ID, "extensions", true},
};

static void loader_close(JSContext *ctx, void *state) {
    Loader *loader = state;
    value_replace(ctx, &loader->cache, JS_UNDEFINED);
    value_replace(ctx, &loader->packages, JS_UNDEFINED);
    value_replace(ctx, &loader->main, JS_UNDEFINED);
    value_replace(ctx, &loader->early_prototype, JS_UNDEFINED);
}

static bool loader_init(JSContext *ctx, void *state) {
    Loader *loader = state;
    loader->cache = JS_NewObjectProto(ctx, JS_NULL);
    loader->packages = JS_NewObjectProto(ctx, JS_NULL);
    loader->main = JS_UNDEFINED;
    loader->early_prototype = JS_NewObject(ctx);
    return !JS_IsException(loader->cache) && !JS_IsException(loader->packages) &&
           object_set(ctx, loader->early_prototype, "parent", JS_NULL) &&
           lazy_properties_define(ctx, loader->early_prototype, early_module_members,
                                  countof(early_module_members));
}

Loader *loader_of(JSContext *ctx) {
    static const StateType type = {sizeof(Loader), loader_init, loader_close};
    return engine_state(ctx, &type);
}

static JSValue folder_of(JSContext *ctx, const char *path) {
    size_t size = folder_size_of(path, strlen(path));
    if (size == 0) return JS_NewString(ctx, path[0] == '/' ? "/" : ".");
    return JS_NewStringLen(ctx, path, size);
}

bool commonjs_module_init(JSContext *ctx, JSValueConst module, const char *id) {
    return object_set(ctx, module, "id", JS_NewString(ctx, id)) &&
           object_set(ctx, module, "path", folder_of(ctx, id)) &&
           object_set(ctx, module, "exports", JS_NewObject(ctx)) &&
           object_set(ctx, module, "filename", JS_NULL) &&
           object_set(ctx, module, "loaded", JS_FALSE) &&
           object_set(ctx, module, "children", JS_NewArray(ctx));
}

JSValue commonjs_module_new(JSContext *ctx, const char *id, const char *filename) {
    Loader *loader = loader_of(ctx);
    JSValue module = loader ? JS_NewObjectProto(ctx, loader->early_prototype) : JS_EXCEPTION;
    size_t folder_size = folder_size_of(filename, strlen(filename));
    if (commonjs_module_init(ctx, module, id) &&
        object_set(ctx, module, "filename", JS_NewString(ctx, filename)) &&
        object_set(ctx, module, "paths", node_modules_paths(ctx, filename, folder_size)))
        return module;
    JS_FreeValue(ctx, module);
    return JS_EXCEPTION;
}

static JSValue require_call(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int magic, JSValue *module) {
    Loader *loader = loader_of(ctx);
    if (!loader) return JS_EXCEPTION;
    if (!loader->has_module_class && JS_IsString(argv[0])) {
        const char *request = JS_ToCString(ctx, argv[0]);
        if (!request) return JS_EXCEPTION;
        const char *id = public_builtin_id(request);
        JS_FreeCString(ctx, request);
        if (id) return builtin_require(ctx, id);
    }
    return object_invoke(ctx, *module, "require", 1, argv);
}

static JSValue require_resolve(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                               int magic, JSValue *module) {
    JSValue arguments[] = {*module, argv[0], argv[1]};
    return builtin_call(ctx, COMMONJS_ID, "resolveFrom", countof(arguments), arguments);
}

static JSValue require_paths(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int magic, JSValue *module) {
    JSValue arguments[] = {*module, argv[0]};
    return builtin_call(ctx, COMMONJS_ID, "lookupPathsFrom", countof(arguments), arguments);
}

JSValue commonjs_require_new(JSContext *ctx, JSValueConst module) {
    Loader *loader = loader_of(ctx);
    if (!loader) return JS_EXCEPTION;
    JSValue require = function_with_data(ctx, require_call, "require", 1, module);
    JSValue resolve = function_with_data(ctx, require_resolve, "resolve", 2, module);
    bool made = object_set(ctx, resolve, "paths",
                           function_with_data(ctx, require_paths, "paths", 1, module)) &&
                object_set(ctx, require, "resolve", JS_DupValue(ctx, resolve)) &&
                object_set(ctx, require, "main", JS_DupValue(ctx, loader->main)) &&
                lazy_properties_define(ctx, require, require_members, countof(require_members)) &&
                object_set(ctx, require, "cache", JS_DupValue(ctx, loader->cache));
    JS_FreeValue(ctx, resolve);
    if (!made) value_replace(ctx, &require, JS_EXCEPTION);
    return require;
}

JSValue commonjs_compile(JSContext *ctx, const char *filename, const char *text, size_t size) {
    JSValue compiled = source_compile(ctx, &(SourceText){filename, text, size, SOURCE_COMMONJS, 0});
    return JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled);
}

JSValue commonjs_call(JSContext *ctx, JSValueConst body, JSValueConst module,
                      const char *filename) {
    JSValue arguments[] = {JS_GetPropertyStr(ctx, module, "exports"),
                           commonjs_require_new(ctx, module), JS_DupValue(ctx, module),
                           JS_NewString(ctx, filename), folder_of(ctx, filename)};
    bool ready = true;
    for (size_t i = 0; i < countof(arguments); i++)
        ready = ready && !JS_IsException(arguments[i]);
    JSValue result =
        ready ? JS_Call(ctx, body, arguments[0], countof(arguments), arguments) : JS_EXCEPTION;
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
    return result;
}
