#include <string.h>

#include "engine/bind/objects.h"
#include "node/loader/loader.h"
#include "node/node.h"

static JSValue builtin_id_of(JSContext *ctx, const char *request) {
    const char *id = public_builtin_id(request);
    return id ? JS_NewString(ctx, id) : JS_UNDEFINED;
}

static JSValue is_file(JSContext *ctx, const char *path) {
    uint32_t type = files_type_of(files_of(ctx), path);
    return JS_NewBool(ctx, type && !S_ISDIR(type));
}

static JSValue is_folder(JSContext *ctx, const char *path) {
    return JS_NewBool(ctx, S_ISDIR(files_type_of(files_of(ctx), path)));
}

/* A pipe has no real path, and keeps the one it came by. */
static JSValue real_path(JSContext *ctx, const char *path) {
    Files *files = files_of(ctx);
    Bytes real = {0};
    JSValue string = JS_NewString(ctx, files->realpath(files, path, &real) < 0 ? path : real.data);
    bytes_free(&real);
    return string;
}

static JSValue read_source(JSContext *ctx, const char *path) {
    Bytes text = {0};
    JSValue string = source_read(ctx, path, &text) ? string_from_bytes(ctx, &text) : JS_EXCEPTION;
    bytes_free(&text);
    return string;
}

static JSValue find_package_json(JSContext *ctx, const char *file) {
    Bytes path = {0};
    JSValue found = package_json_find(files_of(ctx), file, &path) ? string_from_bytes(ctx, &path)
                                                                  : JS_UNDEFINED;
    bytes_free(&path);
    return found;
}

static JSValue format_of(JSContext *ctx, const char *file) {
    Format format = declared_format(ctx, file);
    if (format == FORMAT_FAILED) return JS_EXCEPTION;
    if (format == FORMAT_UNDECLARED) return JS_UNDEFINED;
    return JS_NewString(ctx, format == FORMAT_MODULE ? "module" : "commonjs");
}

static JSValue paths_from(JSContext *ctx, const char *folder) {
    return node_modules_paths(ctx, folder, strlen(folder));
}

static const struct {
    const char *name;
    JSValue (*function)(JSContext *ctx, const char *text);
} lookups[] = {
    {"builtinIdOf", builtin_id_of},   {"isFile", is_file},
    {"isFolder", is_folder},          {"realPath", real_path},
    {"readSource", read_source},      {"findPackageJson", find_package_json},
    {"nodeModulesPaths", paths_from}, {"readPackage", package_read},
    {"declaredFormat", format_of},
};

static JSValue look_up(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int index) {
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, argv[0]);
    if (!text) return JS_EXCEPTION;
    /* A name with a NUL in it names nothing. */
    JSValue result = lookups[index].function(ctx, strlen(text) == size ? text : "");
    JS_FreeCString(ctx, text);
    return result;
}

static JSValue compile(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SourceText source = {0};
    JSValue body = source_from_arguments(ctx, &source, argv)
                       ? commonjs_compile(ctx, source.name, source.text, source.size)
                       : JS_EXCEPTION;
    source_free_arguments(ctx, &source);
    return body;
}

static JSValue call_body(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *filename = JS_ToCString(ctx, argv[2]);
    JSValue result = filename ? commonjs_call(ctx, argv[0], argv[1], filename) : JS_EXCEPTION;
    JS_FreeCString(ctx, filename);
    return result;
}

static JSValue init_module(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *id = JS_ToCString(ctx, argv[1]);
    bool is_done = id && commonjs_module_init(ctx, argv[0], id);
    JS_FreeCString(ctx, id);
    return is_done ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue make_require(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return commonjs_require_new(ctx, argv[0]);
}

static JSValue adopt_early_modules(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    Loader *loader = loader_of(ctx);
    if (!loader || JS_SetPrototype(ctx, loader->early_prototype, argv[0]) < 0) return JS_EXCEPTION;
    loader->has_module_class = true;
    return JS_DupValue(ctx, loader->cache);
}

static JSValue main_get(JSContext *ctx, JSValueConst self) {
    Loader *loader = loader_of(ctx);
    return loader ? JS_DupValue(ctx, loader->main) : JS_EXCEPTION;
}

static JSValue set_main(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Loader *loader = loader_of(ctx);
    if (!loader) return JS_EXCEPTION;
    value_replace(ctx, &loader->main, JS_DupValue(ctx, argv[0]));
    return JS_UNDEFINED;
}

static JSValue set_main_unsettled(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    node_set_main_unsettled(agent_of(ctx), JS_ToBool(ctx, argv[0]));
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry loader_members[] = {
    JS_CFUNC_DEF("compile", 3, compile),
    JS_CFUNC_DEF("callBody", 3, call_body),
    JS_CFUNC_DEF("initModule", 2, init_module),
    JS_CFUNC_DEF("runFile", 2, main_run_file),
    JS_CFUNC_DEF("makeRequire", 1, make_require),
    JS_CFUNC_DEF("adoptEarlyModules", 1, adopt_early_modules),
    JS_CGETSET_DEF("main", main_get, NULL),
    JS_CFUNC_DEF("setMain", 1, set_main),
    JS_CFUNC_DEF("setMainUnsettled", 1, set_main_unsettled),
};

JSValue loader_binding(JSContext *ctx) {
    JSValue binding = object_with(ctx, loader_members, countof(loader_members));
    for (int i = 0; i < (int)countof(lookups) && !JS_IsException(binding); i++) {
        const char *name = lookups[i].name;
        JSValue function = JS_NewCFunctionMagic(ctx, look_up, name, 1, JS_CFUNC_generic_magic, i);
        if (!object_set(ctx, binding, name, function)) value_replace(ctx, &binding, JS_EXCEPTION);
    }
    return binding;
}
