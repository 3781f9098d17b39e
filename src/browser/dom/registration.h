/* Which MutationObservers watch which nodes. mutation.c makes and delivers their records. */
#ifndef GYRE_BROWSER_DOM_REGISTRATION_H
#define GYRE_BROWSER_DOM_REGISTRATION_H

#include "browser/dom/interest.h"
#include "browser/dom/node.h"

/* A MutationObserver. (In gyre, an observer is something else: what watches the loop.) */
typedef struct Watcher {
    JSValue object; /* not a reference */
    JSValue callback;
    JSValue records; /* an array, or undefined while there are none */
    uint32_t record_count;
    uint64_t serial;
    Link registrations, transients;
    bool active; /* it is among those that the next delivery calls */
    /* While one mutation looks for its watchers. */
    struct Watcher *next_interested;
    bool interested, wants_old_value;
} Watcher;

/* A node holds its watchers; a watcher does not hold its nodes. */
typedef struct Registration {
    Link in_node, in_watcher;
    Watcher *watcher;
    size_t *total; /* the Dom's count, which a finalizer could not find otherwise */
    Interest interest;
    bool transient; /* see mutation_keep_watching() */
} Registration;

/* Adds a copy of `model`, whose watcher and filter are borrowed. False with an exception pending.
 */
bool registration_add(JSContext *ctx, DomNode *node, Registration model);
void registration_free(JSRuntime *rt, Registration *registration);
/* Frees one of a watcher's two lists of registrations. */
void watcher_leave(JSRuntime *rt, Link *registrations);

void registrations_mark(JSRuntime *rt, DomNode *node, JS_MarkFunc *mark);
void registrations_free(JSRuntime *rt, DomNode *node);

/* The next ancestor that may have registrations. The way there is remembered, so that changes deep
 * in a tree do not each climb all of it. */
DomNode *watched_ancestor(const Dom *dom, DomNode *node);
/* Call it after `root` has been inserted or removed. */
void watched_ancestors_forget(JSContext *ctx, DomNode *root);

#endif
