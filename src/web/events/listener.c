#include "web/events/listener.h"

#include "engine/bind/builtins.h"
#include "engine/bind/classes.h"
#include "engine/bind/values.h"

bool emitter_rule(JSContext *ctx, const char *name, int argc, JSValueConst *argv) {
    return !JS_IsException(builtin_call(ctx, web_rules(ctx)->emitter_module, name, argc, argv));
}

/* A target's first few lists, and a list's first few listeners, are searched in order. All later
 * ones are found through an index, which lasts as long as its owner. */
enum {
    UNINDEXED_MAX = 16
};

ListenerList *listener_list_of(const EventTarget *target, JSAtom type) {
    list_for_each (link, &target->lists) {
        ListenerList *list = container_of(link, ListenerList, link);
        if (list->is_indexed) return table_get(target->index, type);
        if (list->type == type) return list;
    }
    return NULL;
}

static ListenerList *listener_list_new(EventTarget *target, JSAtom type) {
    JSContext *ctx = target->ctx;
    bool is_indexed = target->index || target->list_count >= UNINDEXED_MAX;
    if (is_indexed && !target->index) target->index = js_mallocz(ctx, sizeof *target->index);
    ListenerList *list = js_malloc(ctx, sizeof *list);
    if (!list || (is_indexed && !(target->index && table_put(target->index, type, list)))) {
        js_free(ctx, list);
        return NULL;
    }
    *list =
        (ListenerList){.target = target, .type = JS_DupAtom(ctx, type), .is_indexed = is_indexed};
    list_init(&list->listeners);
    list_append(&target->lists, &list->link);
    target->list_count++;
    return list;
}

static void listener_list_free(JSRuntime *rt, ListenerList *list) {
    if (list->is_indexed) table_remove(list->target->index, list->type);
    list->target->list_count--;
    list_remove(&list->link);
    table_free(&list->by_callback);
    JS_FreeAtomRT(rt, list->type);
    js_free_rt(rt, list);
}

Listener *listener_after(const ListenerList *list, const Link *position) {
    for (Link *link = position->next; link != &list->listeners; link = link->next) {
        Listener *listener = container_of(link, Listener, link);
        if (!(listener->flags & LISTENER_REMOVED)) return listener;
    }
    return NULL;
}

Listener *listener_first(const EventTarget *target, JSAtom type) {
    const ListenerList *list = listener_list_of(target, type);
    return list ? listener_after(list, &list->listeners) : NULL;
}

/* A listener is identified by its callback and its capture flag. The callback's address is even, so
 * the flag fits in the lowest bit. */
static uint64_t index_key(JSValueConst callback, unsigned flags) {
    return (uintptr_t)JS_VALUE_GET_PTR(callback) | (flags & LISTENER_CAPTURE);
}

static bool index_add(Listener *listener) {
    ListenerList *list = listener->list;
    bool is_wanted = list->by_callback.capacity || list->count >= UNINDEXED_MAX;
    if (!is_wanted || listener->flags & LISTENER_HANDLER) return true;
    listener->flags |= LISTENER_INDEXED;
    return table_put(&list->by_callback, index_key(listener->callback, listener->flags), listener);
}

Listener *listener_find(EventTarget *target, JSAtom type, JSValueConst callback, unsigned flags) {
    uint64_t key = index_key(callback, flags);
    const ListenerList *list = listener_list_of(target, type);
    if (!list) return NULL;
    list_for_each (link, &list->listeners) {
        Listener *listener = container_of(link, Listener, link);
        if (listener->flags & LISTENER_INDEXED) return table_get(&list->by_callback, key);
        if (!(listener->flags & (LISTENER_HANDLER | LISTENER_REMOVED)) &&
            index_key(listener->callback, listener->flags) == key)
            return listener;
    }
    return NULL;
}

size_t listeners_count(const EventTarget *target, JSAtom type) {
    const ListenerList *list = listener_list_of(target, type);
    return list ? list->count : 0;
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

/* Appends the name of the target's class. That may be a subclass in JavaScript, such as Worker. */
static void append_class_name(JSContext *ctx, const EventTarget *target, Bytes *text) {
    JSValue value = JS_GetPrototype(ctx, target->object);
    value_replace(ctx, &value, plain_property(ctx, value, "constructor"));
    value_replace(ctx, &value, plain_property(ctx, value, "name"));
    const char *name = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
    bytes_append_text(text, name && *name ? name : target->type->interface->name);
    JS_FreeCString(ctx, name);
    JS_FreeValue(ctx, value);
}

/* A listener does not keep the loop alive, but a trace shows it among what the program waits
 * for. */
static void listener_announce(Listener *listener) {
    EventTarget *target = listener->list->target;
    JSContext *ctx = target->ctx;
    Bytes detail = {0};
    const char *type = JS_AtomToCString(ctx, listener->list->type);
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
    size_t count = listeners_count(target, type);
    if (!target->listener_limit || target->warned || count <= target->listener_limit) return true;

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
    ListenerList *list = listener_list_of(target, type);
    if (!list) list = listener_list_new(target, type);
    Listener *listener = list ? js_malloc(ctx, sizeof *listener) : NULL;
    if (listener)
        *listener = (Listener){.list = list, flags, callback, .on_abort.run = remove_on_abort};
    if (!listener || !index_add(listener)) {
        js_free(ctx, listener);
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    JS_DupValue(ctx, callback);
    list->count++;
    list_init(&listener->on_abort.link);
    list_append(&list->listeners, &listener->link);
    if (signal) signal_add_hook(ctx, signal, &listener->on_abort);
    if (loop_of(ctx)->observer) listener_announce(listener);
    if (target->type->listeners_changed) target->type->listeners_changed(ctx, target, type);
    return warn_if_too_many(target, type);
}

static void listener_retire(Listener *listener) {
    if (listener->flags & LISTENER_REMOVED) return;
    listener->flags |= LISTENER_REMOVED;
    listener->list->count--;
    if (listener->flags & LISTENER_INDEXED)
        table_remove(&listener->list->by_callback, index_key(listener->callback, listener->flags));
    list_remove(&listener->on_abort.link);
    if (listener->wait.active) wait_end(listener->loop, &listener->wait);
}

static void listener_free(JSRuntime *rt, Listener *listener) {
    list_remove(&listener->link);
    JS_FreeValueRT(rt, listener->callback);
    js_free_rt(rt, listener);
}

void listener_remove(Listener *listener) {
    ListenerList *list = listener->list;
    EventTarget *target = list->target;
    JSContext *ctx = target->ctx;
    /* The callback may be all that keeps its own target alive. */
    JSValue object = JS_DupValue(ctx, target->object);
    listeners_begin_walk(list);
    listener_retire(listener);
    if (target->type->listeners_changed) target->type->listeners_changed(ctx, target, list->type);
    if (list->walkers > 1)
        list->has_removed = true;
    else
        listener_free(JS_GetRuntime(ctx), listener);
    listeners_end_walk(list);
    JS_FreeValue(ctx, object);
}

void listeners_begin_walk(ListenerList *list) {
    list->walkers++;
}

void listeners_end_walk(ListenerList *list) {
    if (--list->walkers) return;
    JSRuntime *rt = JS_GetRuntime(list->target->ctx);
    if (list->has_removed) {
        list->has_removed = false;
        list_for_each (link, &list->listeners) {
            Listener *listener = container_of(link, Listener, link);
            if (listener->flags & LISTENER_REMOVED) listener_free(rt, listener);
        }
    }
    if (list->count == 0) listener_list_free(rt, list);
}

void listeners_mark(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark) {
    list_for_each (place, &target->lists)
        list_for_each (link, &container_of(place, ListenerList, link)->listeners)
            JS_MarkValue(rt, container_of(link, Listener, link)->callback, mark);
}

void listeners_free(JSRuntime *rt, EventTarget *target) {
    list_for_each (place, &target->lists) {
        ListenerList *list = container_of(place, ListenerList, link);
        list_for_each (link, &list->listeners) {
            Listener *listener = container_of(link, Listener, link);
            listener_retire(listener);
            listener_free(rt, listener);
        }
        listener_list_free(rt, list);
    }
    if (target->index) table_free(target->index);
    js_free_rt(rt, target->index);
}
