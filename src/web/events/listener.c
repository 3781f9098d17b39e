#include "web/events/listener.h"

#include "engine/bind/builtins.h"
#include "engine/bind/classes.h"
#include "engine/bind/values.h"

bool emitter_rule(JSContext *ctx, const char *name, int argc, JSValueConst *argv) {
    return !JS_IsException(builtin_call(ctx, web_rules(ctx)->emitter_module, name, argc, argv));
}

Listener *listener_after(const EventTarget *target, const Link *position, JSAtom type) {
    for (Link *link = position->next; link != &target->listeners; link = link->next) {
        Listener *listener = container_of(link, Listener, link);
        if (listener->type == type && !(listener->flags & LISTENER_REMOVED)) return listener;
    }
    return NULL;
}

/* Adding a listener looks for its like. A target's first few are searched in order, and all later
 * ones through an index, which lasts as long as the target. */
enum {
    UNINDEXED_MAX = 16
};

static uint64_t index_key(JSAtom type, JSValueConst callback) {
    return (uintptr_t)JS_VALUE_GET_PTR(callback) ^ (uint64_t)type << 40;
}

static bool index_add(Listener *listener) {
    EventTarget *target = listener->target;
    bool is_wanted = target->index || target->listener_count >= UNINDEXED_MAX;
    if (!is_wanted || listener->flags & LISTENER_HANDLER) return true;
    if (!target->index) target->index = js_mallocz(target->ctx, sizeof *target->index);
    if (!target->index) return false;
    uint64_t key = index_key(listener->type, listener->callback);
    listener->next_in_index = table_get(target->index, key);
    listener->flags |= LISTENER_INDEXED;
    return table_put(target->index, key, listener);
}

static void index_remove(Listener *listener) {
    Table *index = listener->target->index;
    uint64_t key = index_key(listener->type, listener->callback);
    Listener *first = table_get(index, key), **link = &first;
    while (*link != listener)
        link = &(*link)->next_in_index;
    *link = listener->next_in_index;
    table_remove(index, key);
    if (first) table_put(index, key, first); /* there is room: one has just left */
}

static bool listener_is(const Listener *listener, JSAtom type, JSValueConst callback,
                        unsigned flags) {
    unsigned telling = LISTENER_CAPTURE | LISTENER_HANDLER | LISTENER_REMOVED;
    return listener->type == type && (listener->flags & telling) == (flags & LISTENER_CAPTURE) &&
           JS_VALUE_GET_PTR(listener->callback) == JS_VALUE_GET_PTR(callback);
}

Listener *listener_find(EventTarget *target, JSAtom type, JSValueConst callback, unsigned flags) {
    list_for_each (link, &target->listeners) {
        Listener *listener = container_of(link, Listener, link);
        if (listener->flags & LISTENER_INDEXED) break;
        if (listener_is(listener, type, callback, flags)) return listener;
    }
    Listener *listener = target->index ? table_get(target->index, index_key(type, callback)) : NULL;
    while (listener && !listener_is(listener, type, callback, flags))
        listener = listener->next_in_index;
    return listener;
}

size_t listeners_count(const EventTarget *target, JSAtom type) {
    size_t count = 0;
    listeners_for_each(listener, target, type) count++;
    return count;
}

/* A property that can be read without running a script's getter or trap. */
static JSValue plain_property(JSContext *ctx, JSValueConst object, const char *name) {
    JSPropertyDescriptor found;
    JSAtom atom = JS_NewAtom(ctx, name); /* one of the engine's own, so this cannot fail */
    bool exists = JS_IsObject(object) && !JS_IsProxy(object) &&
                  JS_GetOwnProperty(ctx, &found, object, atom) > 0;
    JS_FreeAtom(ctx, atom);
    if (!exists) return JS_UNDEFINED;
    JS_FreeValue(ctx, found.getter);
    JS_FreeValue(ctx, found.setter);
    return found.value;
}

/* That of a subclass, such as Worker, if it has one. */
static void append_class_name(JSContext *ctx, const EventTarget *target, Bytes *text) {
    JSValue value = JS_GetPrototype(ctx, target->object);
    value_replace(ctx, &value, plain_property(ctx, value, "constructor"));
    value_replace(ctx, &value, plain_property(ctx, value, "name"));
    const char *name = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
    bytes_append_text(text, name && *name ? name : target->type->interface->name);
    JS_FreeCString(ctx, name);
    JS_FreeValue(ctx, value);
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
        append_class_name(ctx, target, &detail);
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
    if (!target->listener_limit || target->warned ||
        target->listener_count <= target->listener_limit)
        return true;
    size_t count = listeners_count(target, type);
    if (count <= target->listener_limit) return true;

    target->warned = true;
    JSValue arguments[] = {target->object, JS_AtomToString(ctx, type),
                           JS_NewInt64(ctx, (int64_t)count),
                           JS_NewUint32(ctx, target->listener_limit)};
    bool warned = !JS_IsException(arguments[1]) && emitter_rule(ctx, "warnOfLeak", 4, arguments);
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
    *listener =
        (Listener){.target = target, type, flags, callback, .on_abort.run = remove_on_abort};
    if (!index_add(listener)) {
        js_free(ctx, listener);
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    JS_DupAtom(ctx, type);
    JS_DupValue(ctx, callback);
    target->listener_count++;
    list_init(&listener->on_abort.link);
    list_append(&target->listeners, &listener->link);
    if (signal) signal_add_hook(ctx, signal, &listener->on_abort);
    if (loop_of(ctx)->observer) listener_announce(listener);
    if (target->type->listeners_changed) target->type->listeners_changed(ctx, target, type);
    return warn_if_too_many(target, type);
}

static void listener_retire(Listener *listener) {
    if (listener->flags & LISTENER_REMOVED) return;
    listener->flags |= LISTENER_REMOVED;
    listener->target->listener_count--;
    if (listener->flags & LISTENER_INDEXED) index_remove(listener);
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
    if (target->walkers)
        target->has_removed = true;
    else
        listener_free(JS_GetRuntime(ctx), listener);
    JS_FreeValue(ctx, object);
}

void listeners_begin_walk(EventTarget *target) {
    target->walkers++;
}

void listeners_end_walk(EventTarget *target) {
    if (--target->walkers || !target->has_removed) return;
    target->has_removed = false;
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
    if (target->index) table_free(target->index);
    js_free_rt(rt, target->index);
}
