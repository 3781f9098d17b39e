/* QuickJS asks for a module's imports while it compiles, and runs an import() at once. Its one
 * callback is answered here in three ways, so that hosts can choose when each step happens. */
#include "engine/modules/modules.h"

#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"

typedef struct Modules {
    const Importer *importer;
    JSModuleDef *stand_in;  /* what every import gets at first */
    JSValueConst *requests; /* while parsing */
    Linker *linker;         /* while linking */
    JSValue request;        /* the one that the engine is asking about */
    JSValue imports;        /* the import() calls on their way, by serial number */
    uint32_t imports_begun, imports_taken;
} Modules;

static JSModuleDef *on_load(JSContext *ctx, const char *name, void *opaque,
                            JSValueConst attributes);

/* Answers with a name that no module has, so that the engine's own cache never gets in the way. */
static char *on_normalize(JSContext *ctx, const char *referrer, const char *specifier,
                          void *opaque) {
    Modules *modules = opaque;
    value_replace(ctx, &modules->request, JS_NewObject(ctx));
    if (!object_set(ctx, modules->request, "specifier", JS_NewString(ctx, specifier)) ||
        !object_set(ctx, modules->request, "referrer", JS_NewString(ctx, referrer)))
        return NULL;
    return js_strdup(ctx, "gyre:unloaded");
}

static bool modules_init(JSContext *ctx, void *state) {
    Modules *modules = state;
    modules->request = JS_UNDEFINED;
    modules->imports = JS_NewObjectProto(ctx, JS_NULL);
    if (JS_IsException(modules->imports)) return false;
    JS_SetModuleLoaderFunc2(JS_GetRuntime(ctx), on_normalize, on_load, NULL, modules);
    return true;
}

static void modules_close(JSContext *ctx, void *state) {
    Modules *modules = state;
    value_replace(ctx, &modules->request, JS_UNDEFINED);
    value_replace(ctx, &modules->imports, JS_UNDEFINED);
}

static const StateType modules_state = {sizeof(Modules), modules_init, modules_close};

JSValue modules_import(JSContext *ctx, JSValueConst *arguments) {
    Modules *modules = engine_state(ctx, &modules_state);
    if (!modules) return JS_EXCEPTION;
    if (!modules->importer) return JS_ThrowTypeError(ctx, "import() is not available here");
    return builtin_call(ctx, modules->importer->id, "importDynamically", 3, arguments);
}

static JSValue import_next(JSContext *ctx, Modules *modules) {
    JSAtom serial = JS_NewAtomUInt32(ctx, modules->imports_taken++);
    JSValue request = JS_GetProperty(ctx, modules->imports, serial);
    JS_DeleteProperty(ctx, modules->imports, serial, 0);
    JS_FreeAtom(ctx, serial);

    JSValue arguments[] = {JS_GetPropertyStr(ctx, request, "specifier"),
                           JS_GetPropertyStr(ctx, request, "referrer"),
                           JS_GetPropertyStr(ctx, request, "attributes")};
    JSValue promise = modules_import(ctx, arguments);
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
    JS_FreeValue(ctx, request);
    return promise;
}

/* The stand-in exports `then`, so an import() of it hands over its own resolving functions. That
 * takes three jobs each time, so the calls arrive here in the order in which they were made. */
static JSValue stand_in_then(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Modules *modules = engine_state(ctx, &modules_state);
    JSValue promise = modules ? import_next(ctx, modules) : JS_EXCEPTION;
    if (JS_IsException(promise)) return promise;
    JSValue result = object_invoke(ctx, promise, "then", 2, argv);
    JS_FreeValue(ctx, promise);
    return result;
}

static int stand_in_run(JSContext *ctx, JSModuleDef *module) {
    JSValue then = JS_NewCFunction(engine_of(ctx)->ctx, stand_in_then, "then", 2);
    return JS_IsException(then) ? -1 : JS_SetModuleExport(ctx, module, "then", then);
}

static JSModuleDef *stand_in_get(JSContext *ctx, Modules *modules) {
    if (modules->stand_in) return modules->stand_in;
    JSModuleDef *module = JS_NewCModule(engine_of(ctx)->ctx, "gyre:stand-in", stand_in_run);
    if (module && JS_AddModuleExport(ctx, module, "then") == 0) modules->stand_in = module;
    return modules->stand_in;
}

static bool request_note(JSContext *ctx, Modules *modules, JSValueConst attributes) {
    JSValue given = JS_IsObject(attributes) ? JS_DupValue(ctx, attributes) : JS_NewObject(ctx);
    if (!object_set(ctx, modules->request, "attributes", given)) return false;
    JSValue request = JS_DupValue(ctx, modules->request);
    if (modules->requests) return array_append(ctx, *modules->requests, request);
    if (JS_SetPropertyUint32(ctx, modules->imports, modules->imports_begun, request) < 0)
        return false;
    modules->imports_begun++;
    return true;
}

static JSModuleDef *on_load(JSContext *ctx, const char *name, void *opaque,
                            JSValueConst attributes) {
    Modules *modules = opaque;
    if (modules->linker) return modules->linker->next(ctx, modules->linker);
    JSModuleDef *stand_in = stand_in_get(ctx, modules);
    return stand_in && request_note(ctx, modules, attributes) ? stand_in : NULL;
}

bool modules_set_importer(JSContext *ctx, const Importer *importer) {
    Modules *modules = engine_state(ctx, &modules_state);
    if (modules) modules->importer = importer;
    return modules != NULL;
}

bool modules_import_at_once(JSContext *ctx) {
    Modules *modules = engine_state(ctx, &modules_state);
    if (!modules) discard_exception(ctx);
    return modules && modules->importer && modules->importer->at_once;
}

/* A copy that goes through bytecode has forgotten that its imports were the stand-in. */
static JSValue module_unlinked_copy(JSContext *ctx, JSValueConst module) {
    size_t size;
    uint8_t *bytecode = JS_WriteObject(ctx, &size, module, JS_WRITE_OBJ_BYTECODE);
    if (!bytecode) return JS_EXCEPTION;
    JSValue copy = JS_ReadObject(ctx, bytecode, size, JS_READ_OBJ_BYTECODE);
    js_free(ctx, bytecode);
    return copy;
}

JSValue modules_parse(JSContext *ctx, const SourceText *source, JSValueConst requests,
                      JSValue *meta) {
    Modules *modules = engine_state(ctx, &modules_state);
    if (!modules) return JS_EXCEPTION;
    value_replace(ctx, &modules->request, JS_UNDEFINED);
    modules->requests = &requests;
    JSValue module = source_compile(ctx, source);
    modules->requests = NULL;
    if (JS_IsException(module)) return module;

    /* The engine looks import.meta up by name, and will find this module before its copy. */
    *meta = JS_GetImportMeta(ctx, JS_VALUE_GET_PTR(module));
    bool has_imports = !JS_IsUndefined(modules->request);
    if (has_imports) value_replace(ctx, &module, module_unlinked_copy(ctx, module));
    return module;
}

bool modules_link(JSContext *ctx, JSValueConst module, Linker *linker) {
    Modules *modules = engine_state(ctx, &modules_state);
    if (!modules) return false;
    modules->linker = linker;
    int status = JS_ResolveModule(ctx, module);
    modules->linker = NULL;
    return status == 0;
}
