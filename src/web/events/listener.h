/* A target's listeners; private to this folder. */
#ifndef GYRE_WEB_EVENTS_LISTENER_H
#define GYRE_WEB_EVENTS_LISTENER_H

#include "web/events/abort.h"

typedef enum ListenerFlag {
    LISTENER_CAPTURE = 1 << 0,
    LISTENER_ONCE = 1 << 1,
    LISTENER_PASSIVE = 1 << 2,
    LISTENER_HANDLER = 1 << 3,     /* set through an `on…` property or attribute */
    LISTENER_UNSTOPPABLE = 1 << 4, /* runs even after stopImmediatePropagation() */
    LISTENER_RAW = 1 << 5,         /* see target_emit() */
    LISTENER_INDEXED = 1 << 6,
    LISTENER_REMOVED = 1 << 7 /* it stays in the list while a dispatch walks there */
} ListenerFlag;

/* The listeners for one type of event. The list is freed once it is empty and no walk, such as a
 * dispatch, is going through it. */
typedef struct ListenerList {
    Link link; /* in its target's `lists` */
    Link listeners;
    EventTarget *target;
    Table by_callback; /* see listener.c */
    JSAtom type;
    uint32_t count, walkers;
    bool is_indexed, has_removed;
} ListenerList;

typedef struct Listener {
    Link link;
    ListenerList *list;
    unsigned flags; /* of ListenerFlag */
    JSValue callback;
    AbortHook on_abort;
    Loop *loop; /* of the wait, which a finalizer may end after the context has gone */
    Wait wait;
} Listener;

/* NULL if there is none. */
ListenerList *listener_list_of(const EventTarget *target, JSAtom type);
/* `position` is a listener's link, or the list's own `listeners`. */
Listener *listener_after(const ListenerList *list, const Link *position);
Listener *listener_first(const EventTarget *target, JSAtom type);

#define listeners_for_each(listener, target, type)                                                 \
    for (Listener *listener = listener_first(target, type); listener;                              \
         listener = listener_after(listener->list, &listener->link))

/* Of `flags`, only LISTENER_CAPTURE counts. */
Listener *listener_find(EventTarget *target, JSAtom type, JSValueConst callback, unsigned flags);
/* `signal` may be NULL. False, with an exception pending, on failure. */
bool listener_add(EventTarget *target, JSAtom type, JSValueConst callback, unsigned flags,
                  Signal *signal);
void listener_remove(Listener *listener);
size_t listeners_count(const EventTarget *target, JSAtom type);

/* Between these two, neither the list nor any of its listeners is freed. */
void listeners_begin_walk(ListenerList *list);
void listeners_end_walk(ListenerList *list);

void listeners_mark(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark);
void listeners_free(JSRuntime *rt, EventTarget *target);

/* A handler's function, compiled now if it was text; null if that failed. Borrowed. */
JSValueConst handler_function(Listener *handler);

/* Calls a function of the host's `emitter_module`. False, with an exception pending, if it throws.
 */
bool emitter_rule(JSContext *ctx, const char *name, int argc, JSValueConst *argv);

#endif
