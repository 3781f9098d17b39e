/* EventTarget. Every target is an object of one engine class, whose C struct begins with an
 * EventTarget; its type says what more it is. Functions that fail leave an exception pending. */
#ifndef GYRE_WEB_EVENTS_TARGET_H
#define GYRE_WEB_EVENTS_TARGET_H

#include "web/interface.h"

typedef struct Event Event;
typedef struct EventTarget EventTarget;

/* Any function may be NULL. */
typedef struct TargetType {
    const Interface *interface; /* inherits from event_target_interface */
    size_t size;                /* of the struct that begins with the EventTarget */
    void (*mark)(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark);
    /* Releases what the struct holds; the struct itself is then freed. */
    void (*finalize)(JSRuntime *rt, EventTarget *target);
    /* The next target on an event's path. */
    EventTarget *(*parent)(JSContext *ctx, EventTarget *target, const Event *event);
    /* What stands for this target where `observer` cannot see it, as a host does for its shadow
     * tree. A NULL observer is outside everything. */
    EventTarget *(*stand_in)(EventTarget *target, EventTarget *observer);
    /* Whether composedPath() leaves it out for the listeners of `observer`. */
    bool (*hides_from)(EventTarget *target, EventTarget *observer);
    /* Whether an event that bubbles up to this target ends there, unheard. */
    bool (*absorbs)(JSContext *ctx, EventTarget *target, const Event *event);
    /* A listener or a handler for `type` has been added or removed. */
    void (*listeners_changed)(JSContext *ctx, EventTarget *target, JSAtom type);
    /* What an event does unless it is cancelled: surrounds every dispatch at this target. Calls
     * event_propagate() once, and returns its result. */
    bool (*dispatch)(JSContext *ctx, EventTarget *target, Event *event);
    /* The function for a handler that was given as text; null where scripts are off. */
    JSValue (*compile_handler)(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst text);
    /* Whether its touch and wheel listeners are passive unless they say otherwise. */
    bool (*scrolls)(JSContext *ctx, EventTarget *target);
    /* Appends its name for traces, where the interface's would say too little. */
    void (*describe)(JSContext *ctx, EventTarget *target, Bytes *name);
} TargetType;

struct EventTarget {
    const TargetType *type;
    JSValue object; /* what scripts see. Not a reference: duplicate it to keep the target alive */
    JSContext *ctx;
    Link lists;   /* of listeners, one for each type */
    Table *index; /* see listener.c; NULL while it has few lists */
    uint32_t list_count;
    uint32_t listener_limit; /* Node warns, once, of more listeners of one type; 0 for no limit */
    bool warned;
};

extern const Interface event_target_interface;

/* See `emitter_module` in WebRules. */
static inline bool targets_are_emitters(JSContext *ctx) {
    return web_rules(ctx)->emitter_module != NULL;
}

/* A zeroed struct of the type's size. The caller owns one reference to its `object`. `prototype` is
 * JS_UNDEFINED for that of the type's interface. NULL on failure. */
void *target_new(JSContext *ctx, const TargetType *type, JSValueConst prototype);
/* NULL, with no exception, if `value` is not a target. */
EventTarget *target_of(JSContext *ctx, JSValueConst value);
/* The same, but never the global object. */
EventTarget *target_of_object(JSValueConst value);
/* The struct behind `self`, or NULL with a TypeError unless it is of this type. */
void *target_unwrap(JSContext *ctx, JSValueConst self, const TargetType *type);
/* Makes the global object a target, with the prototype of the type's interface. */
EventTarget *target_make_global(JSContext *ctx, const TargetType *type);
/* NULL unless the function above was called. */
EventTarget *target_global(JSContext *ctx);
/* What a method is called on, or without `this` the global object. NULL with a TypeError. */
EventTarget *target_of_receiver(JSContext *ctx, JSValueConst self);
/* For the global object's own methods: false with a TypeError if `self` is another object. */
bool require_global(JSContext *ctx, JSValueConst self);

/* Handlers count as listeners. */
size_t target_count_listeners(JSContext *ctx, const EventTarget *target, const char *type);

/* For Node's ports, whose on() listeners get a message's value and not its event. */
bool target_add_raw_listener(JSContext *ctx, EventTarget *target, JSAtom type,
                             JSValueConst function, bool once);
/* Calls the raw listeners with `value`. The event is made only if another listener needs it. */
void target_emit(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst value,
                 Event *(*make_event)(JSContext *ctx, JSAtom type, void *data), void *data);

/* Defines accessors such as `onmessage`. `names` ends with NULL. */
bool handlers_define(JSContext *ctx, JSValueConst object, const char *const *names);
/* `handler` is an object, the text of a function's body, or null. */
bool handler_set(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst handler);

#endif
