#include "web/events/listener.h"

#include "engine/builtins.h"

bool node_rule(JSContext *ctx, const char *name, int argc, JSValueConst *argv) {
    return !JS_IsException(builtin_call(ctx, "web/events/node_rules", name, argc, argv));
}

Listener *listener_after(const EventTarget *target, const Link *position, JSAtom type) {
    for (Link *link = position->next; link != &target->listeners; link = link->next) {
        Listener *listener = container_of(link, Listener, link);
        if (listener->type == type && !(listener->flags & LISTENER_REMOVED)) return listener;
    }
    return NULL;
}

Listener *listener_find(EventTarget *target, JSAtom type, JSValueConst callback, unsigned flags) {
    listeners_for_each(listener, target, type) {
        if ((listener->flags & (LISTENER_CAPTURE | LISTENER_HANDLER)) ==
                (flags & LISTENER_CAPTURE) &&
            JS_VALUE_GET_PTR(listener->callback) == JS_VALUE_GET_PTR(callback))
            return listener;
    }
    return NULL;
}

size_t listeners_count(const EventTarget *target, JSAtom type) {
    size_t count = 0;
    listeners_for_each(listener, target, type) count++;
    return count;
}

/* A listener holds nothing up, but a trace shows it among what the runtime waits for. */
static void listener_announce(Listener *listener) {
    EventTarget *target = listener->target;
    JSContext *ctx = target->ctx;
    Bytes detail = {0};
    const char *type = JS_AtomToCString(ctx, listener->type);
    bytes_printf(&detail, "%s on ", type ? type : "event");
    if (target->type->describe)
        target->type->describe(ctx, target, &detail);
    else
        bytes_append_text(&detail, target->type->interface->name);
    listener->loop = loop_of(ctx);
    listener->wait.unreferenced = true;
    wait_begin(listener->loop, &listener->wait, WAIT_LISTENER,
               listener->flags & LISTENER_HANDLER ? "event handler" : "addEventListener",
               bytes_text(&detail));
    JS_FreeCString(ctx, type);
    bytes_free(&detail);
}

static bool warn_if_too_many(EventTarget *target, JSAtom type) {
    JSContext *ctx = target->ctx;
    if (!target->listener_limit || target->warned) return true;
    size_t count = listeners_count(target, type);
    if (count <= target->listener_limit) return true;

    target->warned = true;
    JSValue arguments[] = {target->object, JS_AtomToString(ctx, type),
                           JS_NewInt64(ctx, (int64_t)count),
                           JS_NewUint32(ctx, target->listener_limit)};
    bool warned = !JS_IsException(arguments[1]) && node_rule(ctx, "warnOfLeak", 4, arguments);
    JS_FreeValue(ctx, arguments[1]);
    return warned;
}

static void remove_on_abort(JSContext *ctx, AbortHook *hook) {
    listener_remove(container_of(hook, Listener, on_abort));
}

bool listener_add(EventTarget *target, JSAtom type, JSValueConst callback, unsigned flags,
                  Signal *signal) {
    JSContext *ctx = target->ctx;
    Listener *listener = js_malloc(ctx, sizeof *listener);
    if (!listener) return false;
    *listener = (Listener){.target = target,
                           .type = JS_DupAtom(ctx, type),
                           .flags = flags,
                           .callback = JS_DupValue(ctx, callback),
                           .on_abort.run = remove_on_abort};
    list_init(&listener->on_abort.link);
    list_append(&target->listeners, &listener->link);
    if (signal) signal_add_hook(ctx, signal, &listener->on_abort);
    if (loop_of(ctx)->observer) listener_announce(listener);
    if (target->type->listeners_changed) target->type->listeners_changed(ctx, target, type);
    return warn_if_too_many(target, type);
}

static void listener_retire(Listener *listener) {
    listener->flags |= LISTENER_REMOVED;
    list_remove(&listener->on_abort.link);
    if (listener->wait.active) wait_end(listener->loop, &listener->wait);
}

static void listener_free(JSRuntime *rt, Listener *listener) {
    list_remove(&listener->link);
    JS_FreeAtomRT(rt, listener->type);
    JS_FreeValueRT(rt, listener->callback);
    js_free_rt(rt, listener);
}

void listener_remove(Listener *listener) {
    EventTarget *target = listener->target;
    JSContext *ctx = target->ctx;
    /* The callback may be all that keeps its own target alive. */
    JSValue object = JS_DupValue(ctx, target->object);
    listener_retire(listener);
    if (target->type->listeners_changed)
        target->type->listeners_changed(ctx, target, listener->type);
    if (!target->walkers) listener_free(JS_GetRuntime(ctx), listener);
    JS_FreeValue(ctx, object);
}

void listeners_begin_walk(EventTarget *target) {
    target->walkers++;
}

void listeners_end_walk(EventTarget *target) {
    if (--target->walkers) return;
    list_for_each (link, &target->listeners) {
        Listener *listener = container_of(link, Listener, link);
        if (listener->flags & LISTENER_REMOVED) listener_free(JS_GetRuntime(target->ctx), listener);
    }
}

void listeners_mark(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark) {
    list_for_each (link, &target->listeners)
        JS_MarkValue(rt, container_of(link, Listener, link)->callback, mark);
}

void listeners_free(JSRuntime *rt, EventTarget *target) {
    list_for_each (link, &target->listeners) {
        Listener *listener = container_of(link, Listener, link);
        listener_retire(listener);
        listener_free(rt, listener);
    }
}
