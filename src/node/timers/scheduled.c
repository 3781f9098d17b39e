#include "node/timers/scheduled.h"

#include "engine/builtins.h"
#include "engine/values.h"

bool callback_validate(JSContext *ctx, JSValueConst callback) {
    if (JS_IsFunction(ctx, callback)) return true;
    JSValue arguments[] = {callback, JS_NewString(ctx, "callback")};
    builtin_call(ctx, "web/validate", "validateFunction", countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
    return false;
}

JSValue scheduled_new(JSContext *ctx, JSClassID class_id, size_t size, JSValueConst callback,
                      int argc, JSValueConst *argv) {
    if (argc < 0) argc = 0;
    Scheduled *scheduled = js_mallocz(ctx, size + (size_t)argc * sizeof(JSValue));
    JSValue object = scheduled ? JS_NewObjectClass(ctx, (int)class_id) : JS_EXCEPTION;
    if (JS_IsException(object)) {
        js_free(ctx, scheduled);
        return object;
    }
    JS_SetOpaque(object, scheduled);
    scheduled->callback = JS_DupValue(ctx, callback);
    scheduled->object = JS_VALUE_GET_PTR(object);
    scheduled->argv = (JSValue *)((char *)scheduled + size);
    scheduled->argc = argc;
    for (int i = 0; i < argc; i++)
        scheduled->argv[i] = JS_DupValue(ctx, argv[i]);
    scheduled_hold(ctx, scheduled);
    return object;
}

void scheduled_hold(JSContext *ctx, Scheduled *scheduled) {
    if (!scheduled->holds_object) JS_DupValue(ctx, scheduled_object(scheduled));
    scheduled->holds_object = true;
}

void scheduled_release(JSContext *ctx, Scheduled *scheduled) {
    if (!scheduled->holds_object) return;
    scheduled->holds_object = false;
    JS_FreeValue(ctx, scheduled_object(scheduled));
}

void scheduled_call(Engine *engine, const Scheduled *scheduled) {
    JSValue callback = JS_DupValue(engine->ctx, scheduled->callback); /* it may clear itself */
    engine_call(engine, callback, scheduled_object(scheduled), scheduled->argc, scheduled->argv);
    JS_FreeValue(engine->ctx, callback);
}

static Scheduled *scheduled_of(JSValueConst object) {
    JSClassID class_id;
    return JS_GetAnyOpaque(object, &class_id);
}

void scheduled_finalize(JSRuntime *rt, JSValue object) {
    Scheduled *scheduled = scheduled_of(object);
    JS_FreeValueRT(rt, scheduled->callback);
    for (int i = 0; i < scheduled->argc; i++)
        JS_FreeValueRT(rt, scheduled->argv[i]);
    js_free_rt(rt, scheduled);
}

void scheduled_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    const Scheduled *scheduled = scheduled_of(object);
    JS_MarkValue(rt, scheduled->callback, mark);
    for (int i = 0; i < scheduled->argc; i++)
        JS_MarkValue(rt, scheduled->argv[i], mark);
}

static JSValue refuse_construction(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    return JS_ThrowTypeError(ctx, "Illegal constructor");
}

bool scheduled_define_class(JSContext *ctx, JSClassID *id, const JSClassDef *definition,
                            const JSCFunctionListEntry *members, size_t count,
                            JSCFunction *dispose) {
    if (!class_define(ctx, id, definition, members, count)) return false;
    JSValue constructor =
        class_constructor(ctx, *id, refuse_construction, definition->class_name, 0);
    JS_FreeValue(ctx, constructor);

    JSValue prototype = JS_GetClassProto(ctx, *id);
    JSAtom key = symbol_well_known(ctx, "dispose");
    bool defined = !JS_IsException(constructor) && key != JS_ATOM_NULL &&
                   JS_DefinePropertyValue(ctx, prototype, key,
                                          JS_NewCFunction(ctx, dispose, "[Symbol.dispose]", 0),
                                          JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE) >= 0;
    JS_FreeAtom(ctx, key);
    JS_FreeValue(ctx, prototype);
    return defined;
}
