/* EventEmitter's emit(), through which every event of a stream, socket or request passes. */
#include "engine/bind/keys.h"
#include "engine/bind/objects.h"
#include "engine/core/engine_hooks.h"

enum {
    KEY_EVENTS,
    KEY_ERROR
};
static const char *const names[] = {[KEY_EVENTS] = "_events", [KEY_ERROR] = "error"};
static const KeyList key_list = KEY_LIST(names);

/* What emitter.js gives to createEmit(). */
enum {
    BEFORE_ERROR,
    CAPTURE,
    CAPTURES_SYMBOL,
    HELPER_COUNT
};

typedef struct Emission {
    JSContext *ctx;
    JSValueConst emitter;
    int count;
    JSValueConst *values; /* the event's type, and then the listeners' arguments */
    JSValueConst *helpers;
} Emission;

static bool succeeded(JSContext *ctx, JSValue result) {
    JS_FreeValue(ctx, result);
    return !JS_IsException(result);
}

/* A helper is called on the emitter, with an array of the values and `detail`. */
static bool call_helper(const Emission *self, int helper, JSValueConst detail) {
    JSContext *ctx = self->ctx;
    JSValue values = JS_NewArray(ctx);
    for (int i = 0; i < self->count; i++)
        array_put(ctx, &values, (uint32_t)i, JS_DupValue(ctx, self->values[i]));
    if (JS_IsException(values)) return false;
    JSValueConst arguments[] = {values, detail};
    JSValue result = JS_Call(ctx, self->helpers[helper], self->emitter, 2, arguments);
    JS_FreeValue(ctx, values);
    return succeeded(ctx, result);
}

/* With `captureRejections`, what a listener returns may be a promise to watch. */
static bool capture_if_asked(const Emission *self, JSValueConst result) {
    JSContext *ctx = self->ctx;
    JSAtom key = JS_ValueToAtom(ctx, self->helpers[CAPTURES_SYMBOL]);
    JSValue captures = JS_GetProperty(ctx, self->emitter, key);
    JS_FreeAtom(ctx, key);
    bool is_asked = JS_ToBool(ctx, captures) > 0;
    return succeeded(ctx, captures) && (!is_asked || call_helper(self, CAPTURE, result));
}

static bool call_listener(const Emission *self, JSValueConst listener) {
    JSValue result = JS_Call(self->ctx, listener, self->emitter, self->count - 1, self->values + 1);
    bool ok = !JS_IsObject(result) || capture_if_asked(self, result);
    return succeeded(self->ctx, result) && ok;
}

/* The listeners are copied first, since one of them may add or remove others. */
static bool call_listeners(const Emission *self, JSValueConst list) {
    JSContext *ctx = self->ctx;
    uint32_t count, copied = 0;
    if (!array_length(ctx, list, &count)) return false;
    JSValue *listeners = js_malloc(ctx, ((size_t)count + 1) * sizeof *listeners);
    bool ok = listeners != NULL;
    for (; ok && copied < count; copied++) {
        listeners[copied] = JS_GetPropertyUint32(ctx, list, copied);
        ok = !JS_IsException(listeners[copied]);
    }
    for (uint32_t i = 0; i < copied; i++) {
        ok = ok && call_listener(self, listeners[i]);
        JS_FreeValue(ctx, listeners[i]);
    }
    js_free(ctx, listeners);
    return ok;
}

/* `emitter._events?.[type]`: undefined, a function or an array of them. */
static JSValue find_listeners(const Emission *self) {
    JSContext *ctx = self->ctx;
    const JSAtom *keys = keys_of(ctx, &key_list);
    JSAtom type = keys ? JS_ValueToAtom(ctx, self->values[0]) : JS_ATOM_NULL;
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;
    bool ok = type != keys[KEY_ERROR] || call_helper(self, BEFORE_ERROR, JS_UNDEFINED);
    JSValue found = ok ? JS_GetProperty(ctx, self->emitter, keys[KEY_EVENTS]) : JS_EXCEPTION;
    if (!JS_IsException(found))
        value_replace(ctx, &found,
                      JS_IsObject(found) ? JS_GetProperty(ctx, found, type) : JS_UNDEFINED);
    JS_FreeAtom(ctx, type);
    return found;
}

static JSValue emit(JSContext *ctx, JSValueConst emitter, int argc, JSValueConst *argv, int magic,
                    JSValueConst *helpers) {
    Emission emission = {ctx, emitter, argc > 0 ? argc : 1, argv, helpers};
    JSValue found = find_listeners(&emission);
    if (JS_IsException(found)) return found;
    if (JS_IsUndefined(found)) {
        engine_hooks_notify(engine_of(ctx), NOTICE_UNHEARD, (JSValueConst[]){emitter, argv[0]});
        return JS_FALSE;
    }
    bool ok = JS_IsFunction(ctx, found) ? call_listener(&emission, found)
                                        : call_listeners(&emission, found);
    JS_FreeValue(ctx, found);
    return ok ? JS_TRUE : JS_EXCEPTION;
}

static JSValue create_emit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewCFunctionData2(ctx, emit, "emit", 1, 0, HELPER_COUNT, argv);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("createEmit", HELPER_COUNT, create_emit),
};

JSValue emit_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
