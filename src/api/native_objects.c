/* Objects that stand for the embedder's data. All are of one class to the engine, and each
 * gyre_class has a prototype of its own. */
#include <stdlib.h>

#include "api/call.h"
#include "api/functions.h"
#include "api/handles.h"
#include "engine/bind/objects.h"

typedef struct Native {
    const gyre_class *kind;
    void *data;
    gyre_runtime *runtime;
} Native;

static SharedClassId native_class;

/* The engine is in the middle of freeing objects, so the finalizer must not get to run script. */
static void finalize(const Native *native) {
    gyre_runtime *runtime = native->runtime;
    bool running = runtime->running, may_reenter = runtime->may_reenter;
    runtime->running = true;
    runtime->may_reenter = false;
    native->kind->finalize(native->data);
    runtime->running = running;
    runtime->may_reenter = may_reenter;
}

static void native_free(JSRuntime *rt, JSValueConst object) {
    Native *native = JS_GetOpaque(object, native_class);
    if (native && native->kind->finalize) finalize(native);
    free(native);
}

static const Native *native_of(JSValueConst object, const gyre_class *kind) {
    const Native *native = JS_GetOpaque(object, native_class);
    return native && native->kind == kind ? native : NULL;
}

/* A method's definition has its class in place of a context. */
static JSValue call_method(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int magic, JSValue *data) {
    const Definition *method = definition_of(ctx, data);
    const gyre_class *kind = method->context;
    const Native *native = native_of(self, kind);
    if (!native) return JS_ThrowTypeError(ctx, "\"this\" is not of the class %s", kind->name);
    return function_call(ctx, &(Definition){method->function, native->data}, argc, argv);
}

static JSValue prototype_new(JSContext *ctx, const gyre_class *kind) {
    JSValue prototype = JS_NewObject(ctx);
    bool ok = !JS_IsException(prototype);
    for (const gyre_method *method = kind->methods; ok && method && method->name; method++)
        ok = function_define(ctx, prototype, method->name, call_method,
                             &(Definition){method->function, (void *)kind});
    if (!ok) value_replace(ctx, &prototype, JS_EXCEPTION);
    return prototype;
}

/* The state is an object that has each prototype under the address of its class. */
static bool init_prototypes(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"Object", native_free};
    *(JSValue *)state = JS_NewObjectProto(ctx, JS_NULL);
    return !JS_IsException(*(JSValue *)state) &&
           class_define(ctx, &native_class, &definition, NULL, 0);
}

static void close_prototypes(JSContext *ctx, void *state) {
    value_replace(ctx, state, JS_UNDEFINED);
}

static JSValue prototype_of(JSContext *ctx, const gyre_class *kind) {
    static const StateType type = {sizeof(JSValue), init_prototypes, close_prototypes};
    const JSValue *prototypes = engine_state(ctx, &type);
    if (!prototypes) return JS_EXCEPTION;
    char key[sizeof "0x0123456789abcdef"];
    (void)snprintf(key, sizeof key, "%p", (const void *)kind);
    JSValue prototype = JS_GetPropertyStr(ctx, *prototypes, key);
    if (!JS_IsUndefined(prototype)) return prototype;
    prototype = prototype_new(ctx, kind);
    if (!object_set(ctx, *prototypes, key, JS_DupValue(ctx, prototype)))
        value_replace(ctx, &prototype, JS_EXCEPTION);
    return prototype;
}

typedef struct NewObjectCall {
    Call call;
    Native native;
    bool is_made; /* the object has the data */
} NewObjectCall;

static JSValue make_object(JSContext *ctx, Call *call) {
    NewObjectCall *request = container_of(call, NewObjectCall, call);
    JSValue object = prototype_of(ctx, request->native.kind);
    if (!JS_IsException(object))
        value_replace(ctx, &object, JS_NewObjectProtoClass(ctx, object, native_class));
    if (JS_IsException(object)) return object;
    Native *native = malloc(sizeof *native);
    if (!native) {
        JS_FreeValue(ctx, object);
        return JS_ThrowOutOfMemory(ctx);
    }
    *native = request->native;
    JS_SetOpaque(object, native);
    request->is_made = true;
    return object;
}

static bool is_complete(const gyre_class *kind) {
    for (const gyre_method *method = kind->methods; method && method->name; method++)
        if (!method->function) return false;
    return kind->name != NULL;
}

gyre_status gyre_new_object(gyre_runtime *runtime, const gyre_class *kind, void *data,
                            gyre_value *result) {
    static const CallType type = {{"gyre_new_object", call_run}, make_object};
    if (!kind) return call_refuse_null(runtime, type.task.label, result);
    NewObjectCall request = {{runtime}, {kind, data, runtime}};
    gyre_status status = call_abandon(handles_require(runtime), result);
    if (status == GYRE_OK)
        status = is_complete(kind) ? call_make(&request.call, &type, result)
                                   : call_refuse_null(runtime, type.task.label, result);
    if (!request.is_made && kind->finalize) kind->finalize(data);
    return status;
}

void *gyre_object_data(gyre_runtime *runtime, gyre_value handle, const gyre_class *kind) {
    const ObjectHandle *found = handle_find(runtime, &handle);
    const Native *native = found ? native_of(found->object, kind) : NULL;
    return native ? native->data : NULL;
}
