/* `on…` handlers: listeners that keep their place in the list while they are replaced. */
#include <string.h>

#include "engine/bind/accessors.h"
#include "engine/bind/values.h"
#include "web/events/listener.h"

static Listener *handler_find(EventTarget *target, JSAtom type) {
    listeners_for_each (listener, target, type) {
        if (listener->flags & LISTENER_HANDLER) return listener;
    }
    return NULL;
}

bool handler_set(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst handler) {
    Listener *listener = handler_find(target, type);
    if (!listener)
        return JS_IsNull(handler) || listener_add(target, type, handler, LISTENER_HANDLER, NULL);
    if (JS_IsNull(handler))
        listener_remove(listener);
    else
        value_replace(ctx, &listener->callback, JS_DupValue(ctx, handler));
    return true;
}

JSValueConst handler_function(Listener *handler) {
    EventTarget *target = handler->list->target;
    JSContext *ctx = target->ctx;
    if (!JS_IsString(handler->callback)) return handler->callback;

    JSValue function =
        target->type->compile_handler(ctx, target, handler->list->type, handler->callback);
    value_replace(ctx, &handler->callback, JS_IsException(function) ? JS_NULL : function);
    if (JS_IsException(function)) engine_report_exception(engine_of(ctx));
    return handler->callback;
}

static JSValue handler_get(JSContext *ctx, EventTarget *target, JSAtom type) {
    Listener *handler = handler_find(target, type);
    if (!handler) return JS_NULL;
    ListenerList *list = handler->list;
    listeners_begin_walk(list);
    JSValue function = JS_DupValue(ctx, handler_function(handler));
    listeners_end_walk(list);
    return function;
}

/* From "onclick" to "click". */
static JSAtom type_of(JSContext *ctx, const Accessor *accessor) {
    const char *name = JS_AtomToCString(ctx, accessor->name);
    JSAtom type = name ? JS_NewAtom(ctx, name + strlen("on")) : JS_ATOM_NULL;
    JS_FreeCString(ctx, name);
    return type;
}

static JSValue handler_access(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                              JSValueConst *value) {
    EventTarget *target = target_of_receiver(ctx, self);
    JSAtom type = target ? type_of(ctx, accessor) : JS_ATOM_NULL;
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;
    JSValue result = JS_UNDEFINED;
    if (!value)
        result = handler_get(ctx, target, type);
    else if (!handler_set(ctx, target, type, JS_IsObject(*value) ? *value : JS_NULL))
        result = JS_EXCEPTION;
    JS_FreeAtom(ctx, type);
    return result;
}

bool handlers_define(JSContext *ctx, JSValueConst object, const char *const *names) {
    for (; *names; names++)
        if (!accessor_define(ctx, object, *names, handler_access, NULL, MEMBER_FLAGS)) return false;
    return true;
}
