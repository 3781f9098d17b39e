#include "node/timers/scheduled.h"

#include "engine/bind/builtins.h"
#include "engine/bind/untouched.h"
#include "engine/bind/values.h"

static JSValueConst object_of(const Scheduled *scheduled) {
    return JS_MKPTR(JS_TAG_OBJECT, scheduled->object);
}

/* NULL for a model or a spare. */
static Scheduled *scheduled_of(JSValueConst object) {
    JSClassID class_id;
    return JS_GetAnyOpaque(object, &class_id);
}

static size_t size_with(size_t size, int argc) {
    return size + (size_t)argc * sizeof(JSValue);
}

static JSValue *arguments_of(Scheduled *scheduled) {
    return (JSValue *)((char *)scheduled + scheduled->size);
}

static void free_scheduled(Engine *engine, Scheduled *scheduled) {
    JSRuntime *rt = engine->rt;
    JS_FreeValueRT(rt, scheduled->callback);
    for (int i = 0; i < scheduled->argc; i++)
        JS_FreeValueRT(rt, arguments_of(scheduled)[i]);
    heap_release(&engine->heap, scheduled, size_with(scheduled->size, scheduled->argc));
}

/* An object that no script can tell from a new one. */
static JSValue take_object(ScheduledClass *class) {
    JSValue object = class->spare;
    if (class->latest && object_is_untouched(object_of(class->latest), class->model)) {
        object = object_of(class->latest);
        class->latest->object = NULL;
        class->latest = NULL;
    } else if (JS_IsObject(object)) {
        class->spare = JS_UNDEFINED;
    } else {
        object = JS_NewObjectClass(class->engine->ctx, (int)class->id);
    }
    return object;
}

/* A reference for the caller; JS_EXCEPTION when out of memory. */
static JSValue get_object(ScheduledClass *class, Scheduled *scheduled) {
    if (!scheduled->object) {
        JSValue object = take_object(class);
        if (JS_IsException(object)) return object;
        JS_SetOpaque(object, scheduled);
        scheduled->object = JS_VALUE_GET_PTR(object);
    }
    return JS_DupValue(class->engine->ctx, object_of(scheduled));
}

inline void scheduled_put_object(ScheduledClass *class, JSValue object) {
    bool wants_spare = JS_IsUndefined(class->spare) && JS_IsObject(class->model);
    if (!wants_spare || !JS_IsObject(object) || !object_is_untouched(object, class->model)) {
        JS_FreeValue(class->engine->ctx, object);
        return;
    }
    Scheduled *scheduled = scheduled_of(object);
    JS_SetOpaque(object, NULL);
    class->spare = object;
    free_scheduled(class->engine, scheduled);
}

void *scheduled_new(ScheduledClass *class, size_t size, JSValueConst callback, int argc,
                    JSValueConst *argv, JSValue *object) {
    JSContext *ctx = class->engine->ctx;
    if (argc < 0) argc = 0;
    Scheduled *scheduled = heap_allocate(&class->engine->heap, size_with(size, argc));
    if (!scheduled) {
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    *scheduled = (Scheduled){0};
    *object = get_object(class, scheduled);
    if (JS_IsException(*object)) {
        js_free(ctx, scheduled);
        return NULL;
    }
    scheduled->callback = JS_DupValue(ctx, callback);
    scheduled->size = (uint16_t)size;
    scheduled->argc = argc;
    for (int i = 0; i < argc; i++)
        arguments_of(scheduled)[i] = JS_DupValue(ctx, argv[i]);
    scheduled->pending = true;
    return class->latest = scheduled;
}

void scheduled_hold(ScheduledClass *class, Scheduled *scheduled) {
    if (!scheduled->pending) JS_DupValue(class->engine->ctx, object_of(scheduled));
    scheduled->pending = true;
}

void scheduled_release(ScheduledClass *class, Scheduled *scheduled) {
    if (!scheduled->pending) return;
    scheduled->pending = false;
    if (class->latest == scheduled) class->latest = NULL;
    if (scheduled->object)
        scheduled_put_object(class, object_of(scheduled));
    else
        free_scheduled(class->engine, scheduled);
}

/* A script has to hold the object to cancel it, but is usually about to drop it. So it is kept
 * until the next cancellation, when it may make a spare. */
void scheduled_cancel(ScheduledClass *class, Scheduled *scheduled) {
    JSContext *ctx = class->engine->ctx;
    value_replace(ctx, &scheduled->callback, JS_NULL);
    if (!scheduled->object || scheduled->argc > 0 ||
        !object_is_as_new(object_of(scheduled), class->model))
        return;
    JSValue previous = class->cancelled;
    class->cancelled = JS_DupValue(ctx, object_of(scheduled));
    scheduled_put_object(class, previous);
}

JSValue scheduled_call(ScheduledClass *class, Scheduled *scheduled) {
    Engine *engine = class->engine;
    JSValue object = get_object(class, scheduled);
    if (JS_IsException(object)) {
        engine->out_of_memory = true; /* the call cannot be made, and must not be skipped */
        engine_halt(engine);
        return object;
    }
    JSValue callback = JS_DupValue(engine->ctx, scheduled->callback); /* it may clear itself */
    engine_call(engine, callback, object, scheduled->argc, arguments_of(scheduled));
    JS_FreeValue(engine->ctx, callback);
    return object;
}

static void finalize(JSRuntime *rt, JSValue object) {
    Scheduled *scheduled = scheduled_of(object);
    if (scheduled) free_scheduled(JS_GetRuntimeOpaque(rt), scheduled);
}

static void mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark_value) {
    Scheduled *scheduled = scheduled_of(object);
    if (!scheduled) return;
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

bool scheduled_class_init(JSContext *ctx, ScheduledClass *class, JSClassID *id,
                          const ScheduledDefinition *definition) {
    JSClassDef hooks = {definition->name, finalize, mark};
    if (!class_define(ctx, id, &hooks, definition->members, definition->member_count)) return false;
    JSValue constructor = class_constructor(ctx, *id, refuse_construction, definition->name, 0);
    JS_FreeValue(ctx, constructor);
    if (JS_IsException(constructor) ||
        !define_method(ctx, *id, symbol_well_known(ctx, "dispose"), "[Symbol.dispose]",
                       definition->dispose) ||
        !define_method(ctx, *id, symbol_registered(ctx, "nodejs.util.inspect.custom"), "inspect",
                       inspect))
        return false;

    *class = (ScheduledClass){engine_of(ctx), *id, JS_NewObjectClass(ctx, (int)*id), JS_UNDEFINED,
                              JS_UNDEFINED};
    return !JS_IsException(class->model);
}

void scheduled_class_close(JSContext *ctx, void *state) {
    ScheduledClass *class = state;
    value_replace(ctx, &class->model, JS_UNDEFINED);
    value_replace(ctx, &class->spare, JS_UNDEFINED);
    value_replace(ctx, &class->cancelled, JS_UNDEFINED);
}

JSValue throw_bad_callback(JSContext *ctx, JSValueConst callback) {
    JSValue arguments[] = {callback, JS_NewString(ctx, "callback")};
    builtin_call(ctx, "agent/validate", "validateFunction", countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
    return JS_EXCEPTION;
}
