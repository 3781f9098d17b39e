#include "browser/dom/mutation.h"

#include <stdlib.h>

#include "browser/dom/registration.h"
#include "engine/bind/values.h"
#include "engine/core/jobs.h"
#include "web/events/event.h"

typedef struct Watchers {
    Bytes active; /* of Watcher *, each with a reference */
    Bytes slots;  /* of DomNode *, likewise */
    uint64_t last_serial;
} Watchers;

static SharedClassId watcher_class_id;

static void watcher_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    Watcher *watcher = JS_GetOpaque(object, watcher_class_id);
    if (!watcher) return;
    JS_MarkValue(rt, watcher->callback, mark);
    JS_MarkValue(rt, watcher->records, mark);
}

static void watcher_finalize(JSRuntime *rt, JSValue object) {
    Watcher *watcher = JS_GetOpaque(object, watcher_class_id);
    if (!watcher) return;
    watcher_leave(rt, &watcher->registrations);
    watcher_leave(rt, &watcher->transients);
    JS_FreeValueRT(rt, watcher->callback);
    JS_FreeValueRT(rt, watcher->records);
    js_free_rt(rt, watcher);
}

static bool watchers_init(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"MutationObserver", watcher_finalize, watcher_mark};
    return class_define(ctx, &watcher_class_id, &definition, NULL, 0);
}

static void watchers_close(JSContext *ctx, void *state) {
    Bytes *active = &((Watchers *)state)->active;
    for (size_t i = 0; i < active->size / sizeof(Watcher *); i++)
        JS_FreeValue(ctx, ((Watcher **)active->data)[i]->object);
    bytes_free(active);
    Bytes *slots = &((Watchers *)state)->slots;
    for (size_t i = 0; i < slots->size / sizeof(DomNode *); i++)
        node_release(ctx, ((DomNode **)slots->data)[i]);
    bytes_free(slots);
}

static const StateType watchers_state = {sizeof(Watchers), watchers_init, watchers_close};

/* An array, or undefined if there are none. */
static JSValue watcher_take_records(Watcher *watcher) {
    JSValue records = watcher->records;
    watcher->records = JS_UNDEFINED;
    watcher->record_count = 0;
    return records;
}

static int compare_serials(const void *a, const void *b) {
    return (*(Watcher *const *)a)->serial < (*(Watcher *const *)b)->serial ? -1 : 1;
}

/* All watchers share one microtask, and Chromium calls them in the order of their creation. */
static JSValue deliver(JSContext *ctx, int argc, JSValueConst *argv) {
    Watchers *watchers = engine_state(ctx, &watchers_state);
    Watchers due = *watchers;
    watchers->active = watchers->slots = (Bytes){0};
    NodeRun slots = {(DomNode **)due.slots.data, due.slots.size / sizeof(DomNode *)};
    for (size_t i = 0; i < slots.count; i++)
        slots.nodes[i]->flags &= ~NODE_SLOT_CHANGED;
    Watcher **list = (Watcher **)due.active.data;
    size_t count = due.active.size / sizeof(Watcher *);
    if (count > 1) qsort(list, count, sizeof(Watcher *), compare_serials);
    for (size_t i = 0; i < count; i++)
        list[i]->active = false;

    for (size_t i = 0; i < count; i++) {
        Watcher *watcher = list[i];
        JSValue arguments[] = {watcher_take_records(watcher), watcher->object};
        watcher_leave(JS_GetRuntime(ctx), &watcher->transients);
        if (JS_IsObject(arguments[0]))
            engine_call(engine_of(ctx), watcher->callback, watcher->object, 2, arguments);
        JS_FreeValue(ctx, arguments[0]);
    }
    for (size_t i = 0; i < slots.count; i++)
        event_fire_plain(ctx, &slots.nodes[i]->target, "slotchange", EVENT_BUBBLES);
    watchers_close(ctx, &due);
    return JS_UNDEFINED;
}

/* Adds a pointer to one of the lists that the next delivery goes through. */
static bool await_delivery(JSContext *ctx, Watchers *watchers, Bytes *list, void *entry) {
    bool is_queued = watchers->active.size || watchers->slots.size;
    if (!is_queued && !jobs_enqueue(ctx, "MutationObserver", deliver, 0, NULL)) return false;
    bytes_append(list, &entry, sizeof entry);
    if (list->failed) JS_ThrowOutOfMemory(ctx);
    return !list->failed;
}

static bool watcher_activate(JSContext *ctx, Watcher *watcher) {
    if (watcher->active) return true;
    Watchers *watchers = engine_state(ctx, &watchers_state);
    if (!await_delivery(ctx, watchers, &watchers->active, watcher)) return false;
    JS_DupValue(ctx, watcher->object);
    watcher->active = true;
    return true;
}

bool mutation_note_slot(JSContext *ctx, DomNode *slot) {
    if (slot->flags & NODE_SLOT_CHANGED) return true;
    Watchers *watchers = engine_state(ctx, &watchers_state);
    if (!watchers || !await_delivery(ctx, watchers, &watchers->slots, slot)) return false;
    node_retain(ctx, slot)->flags |= NODE_SLOT_CHANGED;
    return true;
}

static bool watcher_queue(JSContext *ctx, Watcher *watcher, const Mutation *mutation) {
    if (watcher->record_count == 0) watcher->records = JS_NewArray(ctx);
    array_put(ctx, &watcher->records, watcher->record_count++,
              mutation_record_new(ctx, mutation, watcher->wants_old_value));
    if (!JS_IsException(watcher->records)) return watcher_activate(ctx, watcher);
    watcher_take_records(watcher);
    return false;
}

static bool registration_wants(JSContext *ctx, const Registration *registration,
                               const Mutation *mutation, bool from_above) {
    unsigned watches = registration->interest.watches;
    if (!(watches & mutation->watch) || (from_above && !(watches & WATCH_SUBTREE))) return false;
    return mutation->watch != WATCH_ATTRIBUTES || !(watches & WATCH_ATTRIBUTE_FILTER) ||
           JS_HasProperty(ctx, registration->interest.filter, mutation->attribute) > 0;
}

/* Each watcher gets one record, however many of its registrations want it. */
static bool mutation_note(JSContext *ctx, const Mutation *mutation) {
    const Dom *dom = dom_of(ctx);
    if (dom->registrations == 0) return true;
    Watcher *interested = NULL;
    for (DomNode *node = mutation->target; node; node = watched_ancestor(dom, node)) {
        list_for_each (link, &node->registrations) {
            Registration *registration = container_of(link, Registration, in_node);
            if (!registration_wants(ctx, registration, mutation, node != mutation->target))
                continue;
            Watcher *watcher = registration->watcher;
            watcher->wants_old_value |=
                (registration->interest.watches & mutation->old_value_watch) != 0;
            if (watcher->interested) continue;
            watcher->interested = true;
            watcher->next_interested = interested;
            interested = watcher;
        }
    }
    bool queued = true;
    for (Watcher *watcher = interested; watcher; watcher = watcher->next_interested) {
        queued = queued && watcher_queue(ctx, watcher, mutation);
        watcher->interested = watcher->wants_old_value = false;
    }
    return queued;
}

bool mutation_note_children(JSContext *ctx, DomNode *parent, NodeRun added, NodeRun removed,
                            DomNode *previous, DomNode *next) {
    return mutation_note(ctx, &(Mutation){"childList", WATCH_CHILDREN, .target = parent,
                                          .added = added, removed, previous, next});
}

bool mutation_note_attribute(JSContext *ctx, DomNode *element, JSAtom name,
                             JSValueConst old_value) {
    return mutation_note(ctx, &(Mutation){"attributes", WATCH_ATTRIBUTES, WATCH_OLD_ATTRIBUTES,
                                          element, name, old_value});
}

bool mutation_note_data(JSContext *ctx, DomNode *node, JSValueConst old_value) {
    return mutation_note(ctx, &(Mutation){"characterData", WATCH_DATA, WATCH_OLD_DATA, node,
                                          .old_value = old_value});
}

static bool has_transient_copy(const DomNode *node, const Registration *original) {
    list_for_each (link, &node->registrations) {
        const Registration *other = container_of(link, Registration, in_node);
        if (other->transient && other->watcher == original->watcher &&
            other->interest.watches == original->interest.watches &&
            !(other->interest.watches & WATCH_ATTRIBUTE_FILTER))
            return true;
    }
    return false;
}

bool mutation_keep_watching(JSContext *ctx, DomNode *node) {
    const Dom *dom = dom_of(ctx);
    if (dom->registrations == 0) return true;
    for (DomNode *above = node; (above = watched_ancestor(dom, above));) {
        list_for_each (link, &above->registrations) {
            Registration copy = *container_of(link, Registration, in_node);
            if (!(copy.interest.watches & WATCH_SUBTREE) || has_transient_copy(node, &copy))
                continue;
            copy.transient = true;
            if (!registration_add(ctx, node, copy) || !watcher_activate(ctx, copy.watcher))
                return false;
        }
    }
    return true;
}

static JSValue observe(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Watcher *watcher = JS_GetOpaque2(ctx, self, watcher_class_id);
    if (!watcher) return JS_EXCEPTION;
    DomNode *node = node_of(argv[0]);
    if (!node) return throw_wrong_type(ctx, "target", "Node", argv[0]);
    Registration model = {.watcher = watcher};
    bool valid = interest_read(ctx, &model.interest, optional_argument(argc, argv, 1));
    list_for_each (link, &node->registrations) {
        Registration *earlier = container_of(link, Registration, in_node);
        if (valid && earlier->watcher == watcher && !earlier->transient)
            registration_free(JS_GetRuntime(ctx), earlier);
    }
    valid = valid && registration_add(ctx, node, model);
    JS_FreeValue(ctx, model.interest.filter);
    return valid ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue disconnect(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Watcher *watcher = JS_GetOpaque2(ctx, self, watcher_class_id);
    if (!watcher) return JS_EXCEPTION;
    watcher_leave(JS_GetRuntime(ctx), &watcher->registrations);
    watcher_leave(JS_GetRuntime(ctx), &watcher->transients);
    JS_FreeValue(ctx, watcher_take_records(watcher));
    return JS_UNDEFINED;
}

static JSValue take_records(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Watcher *watcher = JS_GetOpaque2(ctx, self, watcher_class_id);
    if (!watcher) return JS_EXCEPTION;
    return watcher->record_count ? watcher_take_records(watcher) : JS_NewArray(ctx);
}

static JSValue watcher_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                                 int argc, JSValueConst *argv) {
    if (!JS_IsFunction(ctx, argv[0])) return throw_wrong_type(ctx, "callback", "Function", argv[0]);
    Watchers *watchers = engine_state(ctx, &watchers_state);
    JSValue object =
        watchers ? JS_NewObjectProtoClass(ctx, prototype, watcher_class_id) : JS_EXCEPTION;
    Watcher *watcher = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *watcher);
    if (!watcher) {
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    *watcher = (Watcher){object, JS_DupValue(ctx, argv[0]), JS_UNDEFINED,
                         .serial = ++watchers->last_serial};
    list_init(&watcher->registrations);
    list_init(&watcher->transients);
    JS_SetOpaque(object, watcher);
    return object;
}

static const JSCFunctionListEntry watcher_members[] = {
    METHOD("observe", 1, observe),
    METHOD("disconnect", 0, disconnect),
    METHOD("takeRecords", 0, take_records),
};

const Interface mutation_observer_interface = {
    .name = "MutationObserver",
    .construct = watcher_construct,
    .length = 1,
    .members = MEMBERS(watcher_members),
};
