#include "engine/rejections.h"

#include "engine/bind/classes.h"
#include "engine/bind/objects.h"
#include "engine/errors/throw_site.h"

typedef struct Rejection {
    Link link;
    JSValue promise;
    JSValue context; /* the async context in which it was rejected */
} Rejection;

typedef struct Rejections {
    Link unhandled, handled;
    Table unhandled_by_promise;
    JSValue
        reported; /* the promises that were reported as unhandled: a WeakSet, made on first use */
} Rejections;

static uint64_t key_of(JSValueConst promise) {
    return (uintptr_t)JS_VALUE_GET_PTR(promise);
}

static Rejection *add(JSContext *ctx, Link *list, JSValueConst promise) {
    Rejection *rejection = js_malloc_rt(JS_GetRuntime(ctx), sizeof *rejection);
    if (!rejection) {
        engine_halt_for_memory(engine_of(ctx));
        return NULL;
    }
    rejection->promise = JS_DupValue(ctx, promise);
    rejection->context = JS_GetAsyncContext(JS_GetRuntime(ctx));
    list_append(list, &rejection->link);
    return rejection;
}

static JSValue take(Engine *engine, Rejection *rejection) {
    JSValue promise = rejection->promise;
    table_remove(&engine->rejections->unhandled_by_promise, key_of(promise));
    list_remove(&rejection->link);
    JS_FreeValue(engine->ctx, rejection->context);
    js_free(engine->ctx, rejection);
    return promise;
}

static JSValue take_first(Engine *engine, Link *list) {
    return list_is_empty(list) ? JS_UNDEFINED : take(engine, (Rejection *)list->next);
}

/* Calls a method of `reported`, and tells whether its result is truthy. */
static bool call_reported_set(Engine *engine, const char *method, JSValueConst promise) {
    JSContext *ctx = engine->ctx;
    JSValue *reported = &engine->rejections->reported;
    if (!JS_IsObject(*reported)) *reported = class_call(ctx, JS_CLASS_WEAKSET, true, 0, NULL);
    JSValue result = object_invoke(ctx, *reported, method, 1, &promise);
    if (JS_IsException(result)) discard_exception(ctx);
    bool truthy = JS_ToBool(ctx, result) > 0;
    JS_FreeValue(ctx, result);
    return truthy;
}

static void on_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason, bool is_handled,
                         void *opaque) {
    Engine *engine = opaque;
    if (engine->stopped) return;
    Rejections *rejections = engine->rejections;
    Table *by_promise = &rejections->unhandled_by_promise;
    if (!is_handled) {
        Rejection *rejection = add(ctx, &rejections->unhandled, promise);
        if (rejection && !table_put(by_promise, key_of(promise), rejection))
            engine_halt_for_memory(engine);
    } else if (table_get(by_promise, key_of(promise))) {
        JS_FreeValue(ctx, take(engine, table_get(by_promise, key_of(promise))));
    } else if (call_reported_set(engine, "delete", promise)) {
        add(ctx, &rejections->handled, promise);
    }
}

static bool init_rejections(JSContext *ctx, void *state) {
    Rejections *rejections = state;
    list_init(&rejections->unhandled);
    list_init(&rejections->handled);
    return true;
}

static void close_rejections(JSContext *ctx, void *state) {
    Rejections *rejections = state;
    list_splice(&rejections->unhandled, &rejections->handled);
    while (!list_is_empty(&rejections->unhandled))
        JS_FreeValue(ctx, take_first(engine_of(ctx), &rejections->unhandled));
    table_free(&rejections->unhandled_by_promise);
    JS_FreeValue(ctx, rejections->reported);
}

bool rejections_track(Engine *engine) {
    static const StateType type = {sizeof(Rejections), init_rejections, close_rejections};
    engine->rejections = engine_state(engine->ctx, &type);
    if (engine->rejections) JS_SetHostPromiseRejectionTracker(engine->rt, on_rejection, engine);
    return engine->rejections != NULL;
}

bool rejections_are_pending(const Engine *engine) {
    const Rejections *rejections = engine->rejections;
    return !list_is_empty(&rejections->unhandled) || !list_is_empty(&rejections->handled);
}

size_t rejections_seal(Engine *engine) {
    Rejections *rejections = engine->rejections;
    size_t count = rejections->unhandled_by_promise.count;
    list_for_each (link, &rejections->unhandled)
        table_remove(&rejections->unhandled_by_promise, key_of(((Rejection *)link)->promise));
    return count;
}

JSValue rejections_take_unhandled(Engine *engine) {
    if (list_is_empty(&engine->rejections->unhandled)) return JS_UNDEFINED;
    Rejection *rejection = (Rejection *)engine->rejections->unhandled.next;
    if (engine->tasks_start_without_context)
        rejection->context = JS_SwapAsyncContext(engine->rt, rejection->context);
    JSValue promise = take(engine, rejection);
    call_reported_set(engine, "add", promise);
    JSValue reason = JS_PromiseResult(engine->ctx, promise);
    throw_site_forget(engine->ctx, reason);
    JS_FreeValue(engine->ctx, reason);
    return promise;
}

JSValue rejections_take_handled(Engine *engine) {
    return take_first(engine, &engine->rejections->handled);
}
