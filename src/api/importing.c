/* Modules that the embedder supplies. supplied_modules.js loads them. */
#include "api/call.h"
#include "api/handles.h"
#include "engine/bind/builtins.h"
#include "engine/modules/modules.h"

#define SUPPLIED_MODULES "api/supplied_modules"

gyre_status gyre_set_loader(gyre_runtime *runtime, gyre_function *loader, void *context) {
    if (!loader) return call_refuse_null(runtime, "gyre_set_loader", NULL);
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    if (!modules_set_first_importer(runtime->agent->engine.ctx, SUPPLIED_MODULES))
        return runtime_leave(runtime, runtime_fail_for_memory(runtime));
    runtime->loader = (Definition){loader, context, .answers_bytes = true};
    return runtime_leave(runtime, GYRE_OK);
}

static JSValue call_export(JSContext *ctx, const char *function, const char *module) {
    JSValue name = JS_NewString(ctx, module);
    if (JS_IsException(name)) return name;
    JSValue exports = builtin_call(ctx, SUPPLIED_MODULES, function, 1, &name);
    JS_FreeValue(ctx, name);
    return exports;
}

static JSValue import_module(JSContext *ctx, Call *call) {
    return call_export(ctx, "importModule", call->text);
}

static JSValue reload_module(JSContext *ctx, Call *call) {
    return call_export(ctx, "reloadModule", call->text);
}

static gyre_status load(gyre_runtime *runtime, const CallType *type, const char *name,
                        gyre_value *result) {
    if (!name) return call_refuse_null(runtime, type->task.label, result);
    gyre_status status = handles_require(runtime);
    if (status == GYRE_OK && !runtime->loader.function)
        status =
            runtime_fail(runtime, GYRE_ERROR_MISUSE, "gyre_set_loader() has to be called first");
    return status < 0 ? call_abandon(status, result)
                      : call_make(&(Call){runtime, NULL, name}, type, result);
}

gyre_status gyre_import(gyre_runtime *runtime, const char *name, gyre_value *result) {
    static const CallType type = {{"gyre_import", call_run}, import_module};
    return load(runtime, &type, name, result);
}

gyre_status gyre_reload(gyre_runtime *runtime, const char *name, gyre_value *result) {
    static const CallType type = {{"gyre_reload", call_run}, reload_module};
    return load(runtime, &type, name, result);
}
