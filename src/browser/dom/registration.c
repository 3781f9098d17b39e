#include "browser/dom/registration.h"

/* For a large subtree, it is quicker to invalidate the shortcuts of all nodes. */
void watched_ancestors_forget(JSContext *ctx, DomNode *root) {
    enum {
        SMALL_SUBTREE = 64
    };
    DomNode *node = root;
    for (int count = 0; node && count < SMALL_SUBTREE; count++, node = node_following(node, root))
        node->shortcut.era = 0;
    if (node) dom_of(ctx)->shortcut_era++;
}

DomNode *watched_ancestor(const Dom *dom, DomNode *node) {
    DomNode *top = node;
    while (top->shortcut.era != dom->shortcut_era && top->parent &&
           list_is_empty(&top->parent->registrations))
        top = top->parent;
    DomNode *found = top->shortcut.era == dom->shortcut_era ? top->shortcut.to : top->parent;
    for (; node != top->parent; node = node->parent)
        node->shortcut = (Shortcut){found, dom->shortcut_era};
    return found;
}

void registration_free(JSRuntime *rt, Registration *registration) {
    list_remove(&registration->in_node);
    list_remove(&registration->in_watcher);
    --*registration->total;
    JS_FreeValueRT(rt, registration->interest.filter);
    JS_FreeValueRT(rt, registration->watcher->object);
    js_free_rt(rt, registration);
}

bool registration_add(JSContext *ctx, DomNode *node, Registration model) {
    Registration *registration = js_malloc(ctx, sizeof *registration);
    if (!registration) return false;
    Watcher *watcher = model.watcher;
    *registration = model;
    registration->total = &dom_of(ctx)->registrations;
    ++*registration->total;
    JS_DupValue(ctx, model.interest.filter);
    JS_DupValue(ctx, watcher->object);
    watched_ancestors_forget(ctx, node);
    list_append(&node->registrations, &registration->in_node);
    list_append(model.transient ? &watcher->transients : &watcher->registrations,
                &registration->in_watcher);
    return true;
}

void registrations_mark(JSRuntime *rt, DomNode *node, JS_MarkFunc *mark) {
    list_for_each (link, &node->registrations) {
        Registration *registration = container_of(link, Registration, in_node);
        JS_MarkValue(rt, registration->watcher->object, mark);
        JS_MarkValue(rt, registration->interest.filter, mark);
    }
}

void registrations_free(JSRuntime *rt, DomNode *node) {
    for (Link *link; (link = list_shift(&node->registrations));)
        registration_free(rt, container_of(link, Registration, in_node));
}

void watcher_leave(JSRuntime *rt, Link *registrations) {
    for (Link *link; (link = list_shift(registrations));)
        registration_free(rt, container_of(link, Registration, in_watcher));
}
