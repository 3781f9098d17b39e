#include <string.h>

#include "engine/bind/objects.h"
#include "engine/core/rejections.h"
#include "engine/core/stack.h"
#include "engine/modules/modules.h"

typedef struct Module {
    JSModuleDef *definition; /* the context owns it */
    JSValue object;          /* not a reference: the object owns this struct */
    bool is_linked;
    bool is_running; /* known only for a module without source */
    uint32_t request_count, requests_answered;
    struct Module *importer; /* while linking */
} Module;

static JSClassID module_class;

static JSValue module_value(const Module *module) {
    return JS_MKPTR(JS_TAG_MODULE, module->definition);
}

static void module_finalize(JSRuntime *rt, JSValue object) {
    js_free_rt(rt, JS_GetOpaque(object, module_class));
}

static JSValue module_new(JSContext *ctx, JSModuleDef *definition, JSValueConst requests,
                          JSValueConst meta) {
    Module *module = js_mallocz(ctx, sizeof *module);
    JSValue object = module ? JS_NewObjectClass(ctx, (int)module_class) : JS_EXCEPTION;
    if (JS_IsException(object)) {
        js_free(ctx, module);
        return object;
    }
    *module = (Module){.definition = definition, .object = object};
    JS_SetOpaque(object, module);
    if (array_length(ctx, requests, &module->request_count) &&
        object_set(ctx, object, "requests", JS_DupValue(ctx, requests)) &&
        object_set(ctx, object, "meta", JS_DupValue(ctx, meta)))
        return object;
    JS_FreeValue(ctx, object);
    return JS_EXCEPTION;
}

static JSValue parse_module(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue result = JS_EXCEPTION;
    JSValue requests = JS_NewArray(ctx);
    JSValue meta = JS_UNDEFINED;
    SourceText source = {.kind = SOURCE_MODULE};
    if (!JS_IsException(requests) && source_from_arguments(ctx, &source, argv)) {
        JSValue parsed = modules_parse(ctx, &source, requests, &meta);
        if (!JS_IsException(parsed))
            result = module_new(ctx, JS_VALUE_GET_PTR(parsed), requests, meta);
        JS_FreeValue(ctx, parsed);
    }
    source_free_arguments(ctx, &source);
    JS_FreeValue(ctx, meta);
    JS_FreeValue(ctx, requests);
    return result;
}

/* Declares the exports; or, given `values`, sets them. */
static bool export_each(JSContext *ctx, JSModuleDef *definition, JSValueConst names,
                        JSValueConst values) {
    uint32_t count;
    bool ok = array_length(ctx, names, &count);
    for (uint32_t i = 0; ok && i < count; i++) {
        JSValue element = JS_GetPropertyUint32(ctx, names, i);
        const char *name = JS_ToCString(ctx, element);
        if (!name) {
            ok = false;
        } else if (JS_IsUndefined(values)) {
            ok = JS_AddModuleExport(ctx, definition, name) == 0;
        } else {
            JSValue value = JS_GetPropertyStr(ctx, values, name);
            ok = !JS_IsException(value) && JS_SetModuleExport(ctx, definition, name, value) == 0;
        }
        JS_FreeCString(ctx, name);
        JS_FreeValue(ctx, element);
    }
    return ok;
}

static int made_module_run(JSContext *ctx, JSModuleDef *definition) {
    JSValue object = JS_GetModulePrivateValue(ctx, definition);
    Module *module = JS_GetOpaque(object, module_class);
    module->is_running = true;
    JSValue values = object_invoke(ctx, object, "run", 0, NULL);
    module->is_running = false;
    JSValue names = JS_GetPropertyStr(ctx, object, "names");
    bool ok = !JS_IsException(values) && export_each(ctx, definition, names, values);
    JS_FreeValue(ctx, names);
    JS_FreeValue(ctx, values);
    JS_FreeValue(ctx, object);
    return ok ? 0 : -1;
}

static JSValue make_module(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *name = JS_ToCString(ctx, argv[0]);
    JSModuleDef *definition = name ? JS_NewCModule(ctx, name, made_module_run) : NULL;
    JS_FreeCString(ctx, name);
    if (!definition || !export_each(ctx, definition, argv[1], JS_UNDEFINED)) return JS_EXCEPTION;

    JSValue requests = JS_NewArray(ctx);
    JSValue object =
        JS_IsException(requests) ? requests : module_new(ctx, definition, requests, JS_UNDEFINED);
    JS_FreeValue(ctx, requests);
    if (!object_set(ctx, object, "names", JS_DupValue(ctx, argv[1])) ||
        !object_set(ctx, object, "run", JS_DupValue(ctx, argv[2]))) {
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    JS_SetModulePrivateValue(ctx, definition, JS_DupValue(ctx, object));
    return object;
}

/* Follows the engine's own walk over the graph. */
typedef struct Walk {
    Linker linker;
    Module *current;
} Walk;

static JSModuleDef *walk_next(JSContext *ctx, Linker *linker) {
    Walk *walk = container_of(linker, Walk, linker);
    Module *importer = walk->current;
    while (importer->requests_answered == importer->request_count)
        importer = importer->importer;

    JSValue dependencies = JS_GetPropertyStr(ctx, importer->object, "dependencies");
    JSValue object = JS_GetPropertyUint32(ctx, dependencies, importer->requests_answered++);
    Module *module = JS_GetOpaque2(ctx, object, module_class);
    JS_FreeValue(ctx, object);
    JS_FreeValue(ctx, dependencies);
    if (!module) return NULL;

    walk->current = importer;
    if (!module->is_linked) {
        module->is_linked = true;
        module->importer = importer;
        walk->current = module;
    }
    return module->definition;
}

/* What a module throws also rejects a promise of the engine's own, which nobody can handle. */
static JSValue forget_reason(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    rejections_forget_reason(engine_of(ctx), argv[0]);
    return JS_UNDEFINED;
}

static JSValue module_evaluate(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Module *module = JS_GetOpaque2(ctx, self, module_class);
    if (!module) return JS_EXCEPTION;
    module->is_linked = true;
    Walk walk = {{walk_next}, module};
    if (!modules_link(ctx, module_value(module), &walk.linker)) return JS_EXCEPTION;

    JSValue promise = JS_EvalFunction(ctx, JS_DupValue(ctx, module_value(module)));
    if (engine_of(ctx)->stopped) value_replace(ctx, &promise, engine_stop(engine_of(ctx)));
    if (JS_IsException(promise) || JS_PromiseState(ctx, promise) == JS_PROMISE_FULFILLED)
        return promise;

    JSValue forget = JS_NewCFunction(ctx, forget_reason, "", 1);
    JSValue watched = object_invoke(ctx, promise, "catch", 1, &forget);
    if (JS_IsException(watched)) value_replace(ctx, &promise, JS_EXCEPTION);
    JS_FreeValue(ctx, watched);
    JS_FreeValue(ctx, forget);
    return promise;
}

static JSValue module_namespace(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Module *module = JS_GetOpaque2(ctx, self, module_class);
    return module ? JS_GetModuleNamespace(ctx, module->definition) : JS_EXCEPTION;
}

/* A module's top level is the frame that `evaluate` called. */
static bool top_level_is_in(const char *backtrace, const char *name) {
    StackFrame callee = {.file = ""};
    for (StackFrame frame; stack_next_frame(&backtrace, &frame); callee = frame) {
        if (frame.file_size > 0 || !frame_is_named(&frame, "evaluate")) continue;
        size_t size = (size_t)callee.file_size;
        if (strlen(name) == size && memcmp(callee.file, name, size) == 0) return true;
    }
    return false;
}

static JSValue module_is_running(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Module *module = JS_GetOpaque2(ctx, self, module_class);
    if (!module) return JS_EXCEPTION;
    if (module->is_running || !module->is_linked) return JS_NewBool(ctx, module->is_running);

    JSAtom atom = JS_GetModuleName(ctx, module->definition);
    const char *name = JS_AtomToCString(ctx, atom);
    const char *backtrace = name ? stack_capture(ctx) : NULL;
    JSValue result = backtrace ? JS_NewBool(ctx, top_level_is_in(backtrace, name)) : JS_EXCEPTION;
    JS_FreeCString(ctx, backtrace);
    JS_FreeCString(ctx, name);
    JS_FreeAtom(ctx, atom);
    return result;
}

static JSValue import_at_once(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    /* Options that are no object go on as they are, for the importer to reject. */
    JSValue attributes =
        JS_IsObject(argv[1]) ? JS_GetPropertyStr(ctx, argv[1], "with") : JS_DupValue(ctx, argv[1]);
    JSAtom caller = JS_GetScriptOrModuleName(ctx, 1);
    JSValue arguments[] = {argv[0], JS_AtomToString(ctx, caller), attributes};
    JSValue promise = JS_HasException(ctx) ? JS_EXCEPTION : modules_import(ctx, arguments);
    JS_FreeValue(ctx, arguments[1]);
    JS_FreeAtom(ctx, caller);
    JS_FreeValue(ctx, attributes);
    return promise;
}

static const JSCFunctionListEntry module_members[] = {
    JS_CFUNC_DEF("evaluate", 0, module_evaluate),
    JS_CFUNC_DEF("namespace", 0, module_namespace),
    JS_CFUNC_DEF("isRunning", 0, module_is_running),
};

static const JSCFunctionListEntry modules_functions[] = {
    JS_CFUNC_DEF("parseModule", 3, parse_module),
    JS_CFUNC_DEF("makeModule", 3, make_module),
    JS_CFUNC_DEF("importAtOnce", 2, import_at_once),
};

JSValue modules_binding(JSContext *ctx) {
    static const JSClassDef definition = {"Module", .finalizer = module_finalize};
    if (!class_define(ctx, &module_class, &definition, module_members, countof(module_members)))
        return JS_EXCEPTION;
    return object_with(ctx, modules_functions, countof(modules_functions));
}
