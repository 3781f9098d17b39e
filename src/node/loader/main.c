/* Starts a program. A CommonJS file or a script that compiles is run from here. Anything else, a
 * failure included, is left to start.js. */
#include <string.h>
#include <sys/stat.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/modules/modules.h"
#include "node/loader/loader.h"
#include "node/node.h"

#define START "node/loader/start"
#define BUILTIN(name)                                                                              \
    { name, "node/modules/" name, NULL, false }

/* Text from the command line may use these without `require`. */
static const LazyProperty eval_builtins[] = {
    BUILTIN("assert"),
    BUILTIN("async_hooks"),
    BUILTIN("buffer"),
    BUILTIN("child_process"),
    BUILTIN("crypto"),
    BUILTIN("dns"),
    BUILTIN("events"),
    BUILTIN("fs"),
    BUILTIN("http"),
    BUILTIN("net"),
    BUILTIN("os"),
    BUILTIN("path"),
    BUILTIN("perf_hooks"),
    BUILTIN("querystring"),
    BUILTIN("readline"),
    BUILTIN("stream"),
    BUILTIN("timers"),
    BUILTIN("tty"),
    BUILTIN("url"),
    BUILTIN("util"),
    BUILTIN("v8"),
    BUILTIN("vm"),
    BUILTIN("worker_threads"),
    BUILTIN("zlib"),
};

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

/* False also when that cannot be told. */
static bool package_allows_commonjs(JSContext *ctx, const char *file) {
    Bytes path = {0};
    Bytes text = {0};
    bool allows = !package_json_find(files_of(ctx), file, &path);
    if (!allows && source_read(ctx, path.data, &text)) {
        JSValue package = JS_ParseJSON(ctx, bytes_text(&text), text.size, path.data);
        const char *type = JS_IsException(package) ? NULL : object_get_text(ctx, package, "type");
        allows = type && strcmp(type, "module") != 0;
        JS_FreeCString(ctx, type);
        JS_FreeValue(ctx, package);
    }
    bytes_free(&text);
    bytes_free(&path);
    return allows;
}

/* The body of a plain CommonJS file; otherwise JS_EXCEPTION, with or without one pending. */
static JSValue compile_if_plain(JSContext *ctx, const char *file) {
    if (!S_ISREG(files_type_of(files_of(ctx), file)) || has_extension(file, ".mjs") ||
        has_extension(file, ".json") ||
        (!has_extension(file, ".cjs") && !package_allows_commonjs(ctx, file)))
        return JS_EXCEPTION;
    Bytes text = {0};
    JSValue body = source_read(ctx, file, &text)
                       ? commonjs_compile(ctx, file, bytes_text(&text), text.size)
                       : JS_EXCEPTION;
    bytes_free(&text);
    return body;
}

static JSValue run_plain_file(JSContext *ctx, JSValueConst body, const char *file) {
    Loader *loader = loader_of(ctx);
    JSValue module = loader ? commonjs_module_new(ctx, ".", file) : JS_EXCEPTION;
    if (JS_IsException(module)) return module;
    value_replace(ctx, &loader->main, JS_DupValue(ctx, module));
    JSValue result = object_set(ctx, loader->cache, file, JS_DupValue(ctx, module))
                         ? commonjs_call(ctx, body, module, file)
                         : JS_EXCEPTION;
    if (!JS_IsException(result) && JS_SetPropertyStr(ctx, module, "loaded", JS_TRUE) < 0)
        value_replace(ctx, &result, JS_EXCEPTION);
    JS_FreeValue(ctx, module);
    return result;
}

static JSValue leave_to_script(JSContext *ctx, const char *function, JSValueConst *argv) {
    if (engine_has_stopped(engine_of(ctx))) return engine_stop(engine_of(ctx));
    discard_exception(ctx);
    return builtin_call(ctx, START, function, 2, argv);
}

/* (path, text): the text, if there is one, stands in for the file's. */
static JSValue run_file(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *path = JS_ToCString(ctx, argv[0]);
    if (!path) return JS_EXCEPTION;
    Files *files = files_of(ctx);
    Bytes file = {0};
    bool is_on_disk = JS_IsUndefined(argv[1]) && files->realpath(files, path, &file) == 0;
    JS_FreeCString(ctx, path);

    JSValue body = is_on_disk ? compile_if_plain(ctx, file.data) : JS_EXCEPTION;
    JSValue result = JS_IsException(body) ? leave_to_script(ctx, "runFile", argv)
                                          : run_plain_file(ctx, body, file.data);
    bytes_free(&file);
    JS_FreeValue(ctx, body);
    return result;
}

static bool eval_globals_define(JSContext *ctx, const char *name) {
    Bytes file = {0};
    if (files_absolute_path(files_of(ctx), name, &file) < 0) bytes_printf(&file, "/%s", name);
    JSValue global = JS_GetGlobalObject(ctx);
    JSValue module = commonjs_module_new(ctx, name, bytes_text(&file));
    bool defined = object_set(ctx, global, "module", JS_DupValue(ctx, module)) &&
                   object_set(ctx, global, "exports", JS_GetPropertyStr(ctx, module, "exports")) &&
                   object_set(ctx, global, "require", commonjs_require_new(ctx, module)) &&
                   object_set(ctx, global, "__filename", JS_NewString(ctx, name)) &&
                   object_set(ctx, global, "__dirname", JS_NewString(ctx, ".")) &&
                   (strcmp(name, "[eval]") != 0 ||
                    lazy_properties_define(ctx, global, eval_builtins, countof(eval_builtins)));
    JS_FreeValue(ctx, module);
    JS_FreeValue(ctx, global);
    bytes_free(&file);
    return defined;
}

/* (name, text): a script, for which what a module is given are globals. */
static JSValue run_eval(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue result = JS_EXCEPTION;
    SourceText source = {.kind = SOURCE_SCRIPT};
    if (source_from_arguments(ctx, &source, argv)) {
        JSValue script = source_compile(ctx, &source);
        if (JS_IsException(script))
            result = leave_to_script(ctx, "runEval", argv);
        else if (eval_globals_define(ctx, source.name))
            result = JS_EvalFunction(ctx, JS_DupValue(ctx, script));
        JS_FreeValue(ctx, script);
    }
    source_free_arguments(ctx, &source);
    return result;
}

static JSValue program_text(JSContext *ctx, const Program *program) {
    if (!program->text) return JS_UNDEFINED;
    Bytes text = {0};
    bytes_append(&text, program->text, program->size);
    JSValue string =
        source_decode(ctx, program->path, &text) ? string_from_bytes(ctx, &text) : JS_EXCEPTION;
    bytes_free(&text);
    return string;
}

void node_load_main(Agent *agent, const Program *program, bool has_options) {
    JSContext *ctx = agent->engine.ctx;
    bool is_eval = program->text && !has_extension(program->path, ".mjs") &&
                   !has_extension(program->path, ".cjs");
    JSValue direct = JS_NewCFunction(ctx, is_eval ? run_eval : run_file, "", 2);
    JSValue run =
        has_options ? builtin_get(ctx, START, "runWithOptions") : JS_DupValue(ctx, direct);
    JSValue arguments[] = {JS_NewString(ctx, program->path), program_text(ctx, program),
                           is_eval ? direct : JS_UNDEFINED};
    if (JS_IsException(direct) || JS_IsException(run) || JS_IsException(arguments[0]) ||
        JS_IsException(arguments[1]) || !modules_set_importer(ctx, "node/loader/esm"))
        engine_report_exception(&agent->engine);
    else
        engine_call(&agent->engine, run, JS_UNDEFINED, countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, run);
    JS_FreeValue(ctx, direct);
}
