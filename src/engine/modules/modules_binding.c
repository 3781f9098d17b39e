#include "engine/bind/objects.h"
#include "engine/modules/source.h"

/* A Module's opaque pointer is its JSModuleDef, which the context owns. */
static SharedClassId module_class;

static JSValue request_at(JSContext *ctx, JSModuleDef *definition, int index) {
    JSValue request = JS_NewObject(ctx);
    JSValue attributes = JS_GetModuleRequestAttributes(ctx, definition, index);
    if (JS_IsUndefined(attributes)) attributes = JS_NewObject(ctx);
    JSPlace place = JS_GetModuleRequestPlace(definition, index);
    if (!object_set(ctx, request, "attributes", attributes) ||
        !object_set(ctx, request, "line", JS_NewInt32(ctx, place.line)) ||
        !object_set(ctx, request, "column", JS_NewInt32(ctx, place.column)) ||
        !object_set(ctx, request, "specifier",
                    JS_GetModuleRequestSpecifier(ctx, definition, index)))
        value_replace(ctx, &request, JS_EXCEPTION);
    return request;
}

static JSValue module_new(JSContext *ctx, JSModuleDef *definition) {
    JSValue requests = JS_NewArray(ctx);
    for (int i = 0; i < JS_GetModuleRequestCount(definition); i++)
        array_put(ctx, &requests, (uint32_t)i, request_at(ctx, definition, i));
    JSValue object = JS_NewObjectClass(ctx, module_class);
    JS_SetOpaque(object, definition);
    bool awaits = JS_ModuleHasTopLevelAwait(definition);
    if (!object_set(ctx, object, "requests", requests) ||
        !object_set(ctx, object, "hasTopLevelAwait", JS_NewBool(ctx, awaits)))
        value_replace(ctx, &object, JS_EXCEPTION);
    return object;
}

static JSValue parse_module(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue parsed = source_compile_arguments(ctx, (SourceText){.kind = SOURCE_MODULE}, argv);
    if (JS_IsException(parsed)) return parsed;

    JSModuleDef *definition = JS_VALUE_GET_PTR(parsed);
    JSValue object = module_new(ctx, definition);
    if (!object_set(ctx, object, "name", JS_DupValue(ctx, argv[0])) ||
        !object_set(ctx, object, "meta", JS_GetImportMeta(ctx, definition)))
        value_replace(ctx, &object, JS_EXCEPTION);
    JS_FreeValue(ctx, parsed);
    return object;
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
    JSValue values = object_invoke(ctx, object, "run", 0, NULL);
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

    JSValue object = module_new(ctx, definition);
    if (!object_set(ctx, object, "names", JS_DupValue(ctx, argv[1])) ||
        !object_set(ctx, object, "run", JS_DupValue(ctx, argv[2]))) {
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    JS_SetModulePrivateValue(ctx, definition, JS_DupValue(ctx, object));
    return object;
}

static JSValue module_link(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    if (!definition) return JS_EXCEPTION;
    for (int i = 0; i < JS_GetModuleRequestCount(definition); i++) {
        JSValue object = JS_GetPropertyUint32(ctx, argv[0], (uint32_t)i);
        JSModuleDef *dependency = JS_GetOpaque2(ctx, object, module_class);
        JS_FreeValue(ctx, object);
        if (!dependency) return JS_EXCEPTION;
        JS_SetModuleDependency(definition, i, dependency);
    }
    bool linked = object_set(ctx, self, "dependencies", JS_DupValue(ctx, argv[0]));
    return linked ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue module_evaluate(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    if (!definition) return JS_EXCEPTION;
    JSValue promise = JS_EvalFunction(ctx, JS_DupValue(ctx, JS_MKPTR(JS_TAG_MODULE, definition)));
    if (engine_of(ctx)->stopped) value_replace(ctx, &promise, engine_stop(engine_of(ctx)));
    return promise;
}

static JSValue module_namespace(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    return definition ? JS_GetModuleNamespace(ctx, definition) : JS_EXCEPTION;
}

static JSValue module_is_running(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    return definition ? JS_NewBool(ctx, JS_IsModuleEvaluating(definition)) : JS_EXCEPTION;
}

static JSValue module_has_begun(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    return definition ? JS_NewBool(ctx, JS_HasModuleBegun(definition)) : JS_EXCEPTION;
}

static JSValue module_failure(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    if (!definition) return JS_EXCEPTION;
    JSValue error = JS_GetModuleException(definition);
    if (JS_IsUninitialized(error)) return JS_UNDEFINED;
    JSValue failure = JS_NewObject(ctx);
    if (!object_set(ctx, failure, "error", error)) value_replace(ctx, &failure, JS_EXCEPTION);
    return failure;
}

static JSValue module_bind(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    return definition && JS_LinkModule(ctx, definition) == 0 ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue module_set_exports(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSModuleDef *definition = JS_GetOpaque2(ctx, self, module_class);
    return definition && export_each(ctx, definition, argv[0], argv[1]) ? JS_UNDEFINED
                                                                        : JS_EXCEPTION;
}

static const JSCFunctionListEntry module_members[] = {
    JS_CFUNC_DEF("link", 1, module_link),
    JS_CFUNC_DEF("evaluate", 0, module_evaluate),
    JS_CFUNC_DEF("namespace", 0, module_namespace),
    JS_CFUNC_DEF("isRunning", 0, module_is_running),
    JS_CFUNC_DEF("hasBegun", 0, module_has_begun),
    JS_CFUNC_DEF("failure", 0, module_failure),
    JS_CFUNC_DEF("bind", 0, module_bind),
    JS_CFUNC_DEF("setExports", 2, module_set_exports),
};

static const JSCFunctionListEntry modules_functions[] = {
    JS_CFUNC_DEF("parseModule", 5, parse_module),
    JS_CFUNC_DEF("makeModule", 3, make_module),
};

JSValue modules_binding(JSContext *ctx) {
    static const JSClassDef definition = {"Module"};
    if (!class_define(ctx, &module_class, &definition, module_members, countof(module_members)))
        return JS_EXCEPTION;
    return object_with(ctx, modules_functions, countof(modules_functions));
}
