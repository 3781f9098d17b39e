#include "node/timers/scheduled.h"

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "node/async/scope.h"

static JSValueConst object_of(const Scheduled *scheduled) {
    return JS_MKPTR(JS_TAG_OBJECT, scheduled->object);
}

static Scheduled *scheduled_of(JSValueConst object) {
    JSClassID class_id;
    return JS_GetAnyOpaque(object, &class_id);
}

static JSValue *arguments_of(Scheduled *scheduled) {
    return (JSValue *)((char *)scheduled + scheduled->size);
}

void *scheduled_new(Engine *engine, JSClassID id, size_t size, JSValueConst callback, int argc,
                    JSValueConst *argv, JSValue *object) {
    JSContext *ctx = engine->ctx;
    if (argc < 0) argc = 0;
    void *data;
    *object = JS_NewObjectWithData(ctx, id, size + (size_t)argc * sizeof(JSValue), &data);
    if (JS_IsException(*object)) return NULL;
    Scheduled *scheduled = data;
    *scheduled = (Scheduled){.callback = JS_DupValue(ctx, callback),
                             .object = JS_VALUE_GET_PTR(*object),
                             .argc = argc,
                             .size = (uint16_t)size};
    for (int i = 0; i < argc; i++)
        arguments_of(scheduled)[i] = JS_DupValue(ctx, argv[i]);
    scheduled_hold(engine, scheduled);
    return scheduled;
}

static JSValueConst scope_of(const Scheduled *scheduled) {
    return JS_MKPTR(JS_TAG_OBJECT, scheduled->scope);
}

bool scheduled_track(NodeHost *node, Scheduled *scheduled, const char *type) {
    if (!async_is_tracked(node) || scheduled->scope) return true;
    JSValue scope = async_scope_new(node, object_of(scheduled));
    if (JS_IsException(scope)) return false;
    scheduled->scope = JS_VALUE_GET_PTR(scope);
    async_scope_announce(node, scope, type);
    return true;
}

COLD static void end_scope(Engine *engine, Scheduled *scheduled) {
    async_scope_destroy(agent_of_engine(engine)->host_state, scope_of(scheduled));
    JS_FreeValueRT(engine->rt, scope_of(scheduled));
    scheduled->scope = NULL;
}

void scheduled_hold(Engine *engine, Scheduled *scheduled) {
    if (!scheduled->pending) JS_PinObject(engine->rt, object_of(scheduled));
    scheduled->pending = true;
}

void scheduled_release(Engine *engine, Scheduled *scheduled) {
    if (!scheduled->pending) return;
    scheduled->pending = false;
    if (scheduled->scope) end_scope(engine, scheduled);
    JS_UnpinObject(engine->rt, object_of(scheduled));
}

JSValue scheduled_call(Engine *engine, Scheduled *scheduled) {
    JSValue object = JS_DupValue(engine->ctx, object_of(scheduled));
    JSValue callback = JS_DupValue(engine->ctx, scheduled->callback); /* it may clear itself */
    JSValue *argv = arguments_of(scheduled);
    if (scheduled->scope)
        JS_FreeValue(engine->ctx,
                     async_call(agent_of_engine(engine)->host_state, scope_of(scheduled), callback,
                                object, scheduled->argc, argv));
    else
        engine_call(engine, callback, object, scheduled->argc, argv);
    JS_FreeValue(engine->ctx, callback);
    return object;
}

static void finalize(JSRuntime *rt, JSValue object) {
    Scheduled *scheduled = scheduled_of(object);
    JS_FreeValueRT(rt, scheduled->callback);
    for (int i = 0; i < scheduled->argc; i++)
        JS_FreeValueRT(rt, arguments_of(scheduled)[i]);
}

static void mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark_value) {
    Scheduled *scheduled = scheduled_of(object);
    JS_MarkValue(rt, scheduled->callback, mark_value);
    for (int i = 0; i < scheduled->argc; i++)
        JS_MarkValue(rt, arguments_of(scheduled)[i], mark_value);
}

static JSValue refuse_construction(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    return JS_ThrowTypeError(ctx, "Illegal constructor");
}

static JSValue inspect(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return builtin_call(ctx, "node/timers/fields", "fieldsOf", 1, &self);
}

/* Consumes `key`. */
static bool define_method(JSContext *ctx, JSClassID id, JSAtom key, const char *name,
                          JSCFunction *method) {
    JSValue prototype = JS_GetClassProto(ctx, id);
    bool defined =
        key != JS_ATOM_NULL &&
        JS_DefinePropertyValue(ctx, prototype, key, JS_NewCFunction(ctx, method, name, 0),
                               JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE) >= 0;
    JS_FreeAtom(ctx, key);
    JS_FreeValue(ctx, prototype);
    return defined;
}

bool scheduled_class_define(JSContext *ctx, SharedClassId *id,
                            const ScheduledDefinition *definition) {
    JSClassDef hooks = {definition->name, finalize, mark};
    if (!class_define(ctx, id, &hooks, definition->members, definition->member_count)) return false;
    JSValue constructor = class_constructor(ctx, *id, refuse_construction, definition->name, 0);
    JS_FreeValue(ctx, constructor);
    return !JS_IsException(constructor) &&
           define_method(ctx, *id, JS_GetWellKnownSymbol(ctx, "dispose"), "[Symbol.dispose]",
                         definition->dispose) &&
           define_method(ctx, *id, symbol_registered(ctx, "nodejs.util.inspect.custom"), "inspect",
                         inspect);
}

JSValue throw_bad_callback(JSContext *ctx, JSValueConst callback) {
    JSValue arguments[] = {callback, JS_NewString(ctx, "callback")};
    builtin_call(ctx, "agent/validate", "validateFunction", countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
    return JS_EXCEPTION;
}
