/* Events, for gyre's own JavaScript. */
#include "engine/bind/values.h"
#include "web/events/event.h"
#include "web/events/listener.h"

static EventTarget *target_argument(JSContext *ctx, JSValueConst value) {
    EventTarget *target = target_of(ctx, value);
    if (!target) throw_wrong_type(ctx, "target", "EventTarget", value);
    return target;
}

static JSValue fire(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int later) {
    EventTarget *target = target_argument(ctx, argv[0]);
    if (!target) return JS_EXCEPTION;
    Event *event = event_of(argv[1]);
    if (!event || event->flags & EVENT_DISPATCHING)
        return throw_wrong_type(ctx, "event", "Event", argv[1]);
    event->flags |= EVENT_TRUSTED;
    JS_DupValue(ctx, event->object);
    if (!later) return JS_NewBool(ctx, event_fire(ctx, target, event));
    event_queue(ctx, target, event, "event");
    return JS_UNDEFINED;
}

static JSValue define_handlers(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    bool defined = true;
    for (int i = 1; defined && i < argc; i++) {
        const char *names[] = {JS_ToCString(ctx, argv[i]), NULL};
        defined = names[0] && handlers_define(ctx, argv[0], names);
        JS_FreeCString(ctx, names[0]);
    }
    return defined ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue is_event_target(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, target_of(ctx, argv[0]) != NULL);
}

static JSValue listeners_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_argument(ctx, argv[0]);
    JSAtom type = target ? JS_ValueToAtom(ctx, argv[1]) : JS_ATOM_NULL;
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;
    JSValue callbacks = JS_NewArray(ctx);
    uint32_t count = 0;
    listeners_for_each (listener, target, type)
        array_put(ctx, &callbacks, count++, JS_DupValue(ctx, listener->callback));
    JS_FreeAtom(ctx, type);
    return callbacks;
}

static JSValue types_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_argument(ctx, argv[0]);
    if (!target) return JS_EXCEPTION;
    JSValue types = JS_NewArray(ctx);
    uint32_t count = 0;
    list_for_each (link, &target->lists) {
        const ListenerList *list = container_of(link, ListenerList, link);
        if (list->count) array_put(ctx, &types, count++, JS_AtomToString(ctx, list->type));
    }
    return types;
}

static void remove_all(ListenerList *list) {
    if (!list) return;
    listeners_begin_walk(list);
    list_for_each (link, &list->listeners)
        listener_remove(container_of(link, Listener, link));
    listeners_end_walk(list);
}

static JSValue remove_listeners(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_argument(ctx, argv[0]);
    JSAtom type = target ? atom_from_string(ctx, argv[1]) : JS_ATOM_NULL;
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;
    if (JS_IsUndefined(argv[1])) {
        list_for_each (link, &target->lists)
            remove_all(container_of(link, ListenerList, link));
    } else {
        remove_all(listener_list_of(target, type));
    }
    JS_FreeAtom(ctx, type);
    return JS_UNDEFINED;
}

static JSValue listener_limit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_argument(ctx, argv[0]);
    return target ? JS_NewUint32(ctx, target->listener_limit) : JS_EXCEPTION;
}

static JSValue set_listener_limit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_argument(ctx, argv[0]);
    if (!target || JS_ToUint32(ctx, &target->listener_limit, argv[1])) return JS_EXCEPTION;
    target->warned = false;
    return JS_UNDEFINED;
}

static JSValue add_firm_listener(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_argument(ctx, argv[0]);
    JSAtom type = target ? atom_from_string(ctx, argv[1]) : JS_ATOM_NULL;
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;
    bool added = listener_find(target, type, argv[2], 0) ||
                 listener_add(target, type, argv[2], LISTENER_ONCE | LISTENER_UNSTOPPABLE, NULL);
    JS_FreeAtom(ctx, type);
    return added ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue on_abort(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Signal *signal = signal_of(ctx, argv[0]);
    return signal ? signal_add_callback(ctx, signal, argv[1])
                  : throw_wrong_type(ctx, "signal", "AbortSignal", argv[0]);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("fire", 2, fire, false),
    JS_CFUNC_MAGIC_DEF("queueEvent", 2, fire, true),
    JS_CFUNC_DEF("defineHandlers", 1, define_handlers),
    JS_CFUNC_DEF("isEventTarget", 1, is_event_target),
    JS_CFUNC_DEF("listenersOf", 2, listeners_of),
    JS_CFUNC_DEF("typesOf", 1, types_of),
    JS_CFUNC_DEF("removeListeners", 2, remove_listeners),
    JS_CFUNC_DEF("listenerLimit", 1, listener_limit),
    JS_CFUNC_DEF("setListenerLimit", 2, set_listener_limit),
    JS_CFUNC_DEF("addFirmListener", 3, add_firm_listener),
    JS_CFUNC_DEF("onAbort", 2, on_abort),
};

static const Interface *const interfaces[] = {
    &event_class.interface,
    &custom_event_class.interface,
    &error_event_class.interface,
    &event_target_interface,
    &abort_controller_interface,
    &abort_signal_interface,
    NULL,
};

JSValue events_binding(JSContext *ctx) {
    JSValue exports = object_with(ctx, members, countof(members));
    if (!JS_IsException(exports) && !interfaces_expose(ctx, exports, interfaces))
        value_replace(ctx, &exports, JS_EXCEPTION);
    return exports;
}
