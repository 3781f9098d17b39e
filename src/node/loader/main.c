/* Starts a program: a file, or text in place of one, or a script. What needs a search or is an ES
 * module goes on in start.js or esm.js. */
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/modules/modules.h"
#include "engine/source_maps/source_maps.h"
#include "node/loader/loader.h"
#include "node/node.h"

#define ESM "node/loader/esm"
#define START "node/loader/start"
#define BUILTIN(name)                                                                              \
    { name, "node/modules/" name, NULL, false }

/* Text from the command line may use these without `require`. */
static const LazyProperty eval_builtins[] = {
    BUILTIN("assert"),
    BUILTIN("async_hooks"),
    BUILTIN("buffer"),
    BUILTIN("child_process"),
    BUILTIN("cluster"),
    BUILTIN("constants"),
    BUILTIN("crypto"),
    BUILTIN("diagnostics_channel"),
    BUILTIN("dns"),
    BUILTIN("domain"),
    BUILTIN("events"),
    BUILTIN("fs"),
    BUILTIN("http"),
    BUILTIN("https"),
    BUILTIN("net"),
    BUILTIN("os"),
    BUILTIN("path"),
    BUILTIN("perf_hooks"),
    BUILTIN("punycode"),
    BUILTIN("querystring"),
    BUILTIN("readline"),
    BUILTIN("stream"),
    BUILTIN("string_decoder"),
    BUILTIN("timers"),
    BUILTIN("tls"),
    BUILTIN("tty"),
    BUILTIN("url"),
    BUILTIN("util"),
    BUILTIN("v8"),
    BUILTIN("vm"),
    BUILTIN("worker_threads"),
    BUILTIN("zlib"),
};

static bool has_extension(const char *path, const char *extension) {
    return strcmp(extension_of(path), extension) == 0;
}

static JSValue run_commonjs(JSContext *ctx, JSValueConst body, const char *file) {
    Loader *loader = loader_of(ctx);
    JSValue module = loader ? commonjs_module_new(ctx, file, file) : JS_EXCEPTION;
    if (JS_IsException(module)) return module;
    value_replace(ctx, &loader->main, JS_DupValue(ctx, module));
    bool is_ready = object_set(ctx, module, "id", JS_NewString(ctx, ".")) &&
                    object_set(ctx, loader->cache, file, JS_DupValue(ctx, module));
    JSValue result = is_ready ? commonjs_call(ctx, body, module, file) : JS_EXCEPTION;
    if (!JS_IsException(result) && JS_SetPropertyStr(ctx, module, "loaded", JS_TRUE) < 0)
        value_replace(ctx, &result, JS_EXCEPTION);
    if (!JS_IsException(result) && loader->has_module_class)
        value_replace(ctx, &result, builtin_call(ctx, COMMONJS_ID, "endCycle", 1, &module));
    JS_FreeValue(ctx, module);
    return result;
}

/* Calls a built-in's function with (file, text, error). Consumes `error`. */
static JSValue run_through(JSContext *ctx, const char *id, const char *name,
                           const SourceText *source, JSValue error) {
    JSValue arguments[] = {JS_NewString(ctx, source->name),
                           JS_NewStringLen(ctx, source->text, source->size), error};
    JSValue result = JS_IsException(arguments[0]) || JS_IsException(arguments[1])
                         ? JS_EXCEPTION
                         : builtin_call(ctx, id, name, countof(arguments), arguments);
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
    return result;
}

/* `was_tried` says that the text did not compile as anything else, for the reason that is pending.
 */
static JSValue run_module(JSContext *ctx, const SourceText *source, bool was_tried) {
    if (engine_has_stopped(engine_of(ctx))) return engine_stop(engine_of(ctx));
    return run_through(ctx, ESM, "runTextAsMain", source,
                       was_tried ? JS_GetException(ctx) : JS_UNDEFINED);
}

static JSValue run_text(JSContext *ctx, const char *file, const Bytes *text) {
    const SourceText source = {file, bytes_text(text), text->size};
    if (source_needs_transform(file))
        return run_through(ctx, "node/loader/typescript", "runAsMain", &source, JS_UNDEFINED);
    Format format = declared_format(ctx, file);
    if (format == FORMAT_FAILED) return JS_EXCEPTION;
    if (format == FORMAT_MODULE) return run_module(ctx, &source, false);
    JSValue body = commonjs_compile(ctx, file, source.text, source.size);
    if (JS_IsException(body))
        return format == FORMAT_COMMONJS ? body : run_module(ctx, &source, true);
    JSValue result = run_commonjs(ctx, body, file);
    JS_FreeValue(ctx, body);
    return result;
}

/* Text may stand in for a file that does not exist. */
static bool append_resolved(JSContext *ctx, Bytes *file, JSValueConst *path) {
    return bytes_append_value(ctx, file,
                              builtin_call(ctx, "node/modules/path", "resolve", 1, path));
}

JSValue main_run_file(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *path = JS_ToCString(ctx, argv[0]);
    if (!path) return JS_EXCEPTION;
    Files *files = files_of(ctx);
    Bytes file = {0}, text = {0};
    bool exists = files->realpath(files, path, &file) == 0;
    JS_FreeCString(ctx, path);

    JSValue result = JS_EXCEPTION;
    if (!JS_IsUndefined(argv[1])) {
        if ((exists || append_resolved(ctx, &file, argv)) &&
            bytes_append_value(ctx, &text, JS_DupValue(ctx, argv[1])))
            result = run_text(ctx, file.data, &text);
    } else if (!exists || !S_ISREG(files_type_of(files, file.data)) ||
               has_extension(file.data, ".json")) {
        result = builtin_call(ctx, START, "findAndRun", 1, argv);
    } else if (source_read(ctx, file.data, &text)) {
        result = run_text(ctx, file.data, &text);
    }
    bytes_free(&file);
    bytes_free(&text);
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

/* (name, text, lineOffset, onlyAsScript): runs a script, with `require` and its kin as globals.
 */
static JSValue run_eval(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue result = JS_EXCEPTION;
    SourceText source = {.kind = SOURCE_SCRIPT};
    if (source_from_arguments(ctx, &source, argv)) {
        JSValue script = source_compile(ctx, &source);
        if (JS_IsException(script) && !JS_ToBool(ctx, argv[3]))
            result = run_module(ctx, &source, true);
        else if (!JS_IsException(script) && eval_globals_define(ctx, source.name))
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

/* A source map or its original. A pipe or a device might never end. */
static bool read_regular_file(JSContext *ctx, const char *path, Bytes *contents) {
    Files *files = files_of(ctx);
    return (agent_of(ctx)->settings->access & ACCESS_FILES) &&
           S_ISREG(files_type_of(files, path)) && files_read_all(files, path, contents) == 0;
}

void node_load_main(Agent *agent, const Program *program, bool has_options) {
    JSContext *ctx = agent->engine.ctx;
    SourceMapOptions *maps = source_maps_options(ctx);
    if (maps) maps->read = read_regular_file;
    bool is_eval = program->text && !has_extension(program->path, ".mjs") &&
                   !has_extension(program->path, ".cjs") && !source_needs_transform(program->path);
    JSValue direct = JS_NewCFunction(ctx, is_eval ? run_eval : main_run_file, "", 4);
    JSValue run =
        has_options ? builtin_get(ctx, START, "runWithOptions") : JS_DupValue(ctx, direct);
    if (agent->worker && !JS_IsException(run))
        value_replace(ctx, &run, builtin_call(ctx, "node/worker/thread", "deferErrors", 1, &run));
    JSValue arguments[] = {JS_NewString(ctx, program->path), program_text(ctx, program),
                           is_eval ? direct : JS_UNDEFINED};
    if (!maps || JS_IsException(direct) || JS_IsException(run) || JS_IsException(arguments[0]) ||
        JS_IsException(arguments[1]) || !modules_set_importer(ctx, ESM))
        engine_report_exception(&agent->engine);
    else
        engine_call(&agent->engine, run, JS_UNDEFINED, countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, run);
    JS_FreeValue(ctx, direct);
}
