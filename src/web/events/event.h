/* Events and their dispatch. Functions that fail leave an exception pending. */
#ifndef GYRE_WEB_EVENTS_EVENT_H
#define GYRE_WEB_EVENTS_EVENT_H

#include "web/events/target.h"

/* How a field is converted from the constructor's dictionary, and its default. */
typedef enum FieldKind {
    FIELD_ANY,      /* null */
    FIELD_VALUE,    /* undefined */
    FIELD_REQUIRED, /* any value but undefined */
    FIELD_STRING,   /* '' */
    FIELD_NUMBER,   /* 0 */
    FIELD_INTEGER,  /* 0 */
    FIELD_UNSIGNED, /* 0 */
    FIELD_BOOLEAN,  /* false */
    FIELD_TARGET,   /* an EventTarget; null */
    FIELD_LIST      /* a frozen array; empty */
} FieldKind;

typedef struct EventField {
    const char *name;
    FieldKind kind;
} EventField;

/* A kind of event is its parent's fields and its own:
 *
 *   static const EventField fields[] = {{"data", FIELD_ANY}, {"ports", FIELD_LIST}, {NULL}};
 *   const EventClass message_event_class = EVENT_CLASS("MessageEvent", &event_class, fields);
 */
typedef struct EventClass {
    Interface interface;
    const EventField *fields;
} EventClass;

#define EVENT_INTERFACE(class_name, parent_class)                                                  \
    .name = (class_name), .parent = (const Interface *)(parent_class),                             \
    .construct = event_construct, .length = 1, .complete = event_define_fields
#define EVENT_CLASS(name, parent_class, fields)                                                    \
    { {EVENT_INTERFACE(name, parent_class)}, fields }

typedef enum EventFlag {
    EVENT_BUBBLES = 1 << 0,
    EVENT_CANCELABLE = 1 << 1,
    EVENT_COMPOSED = 1 << 2,
    EVENT_TRUSTED = 1 << 3,
    EVENT_CANCELED = 1 << 4,
    EVENT_STOPPED = 1 << 5,
    EVENT_STOPPED_AT_ONCE = 1 << 6,
    EVENT_DISPATCHING = 1 << 7,
    EVENT_IN_PASSIVE_LISTENER = 1 << 8,
    EVENT_UNINITIALIZED = 1 << 9,
    EVENT_KEEPS_TARGET = 1 << 10 /* a page's `load` goes to the window, and names the document */
} EventFlag;

typedef enum EventPhase {
    PHASE_NONE,
    PHASE_CAPTURING,
    PHASE_AT_TARGET,
    PHASE_BUBBLING
} EventPhase;

/* A place on an event's path, with the targets that its listeners see. */
typedef struct EventStop {
    EventTarget *at, *target, *related;
} EventStop;

struct Event {
    const EventClass *class;
    JSValue object; /* what scripts see; not a reference */
    JSAtom type;
    unsigned flags; /* of EventFlag */
    EventPhase phase;
    double time_stamp;
    JSValue target;
    EventTarget *current_target;
    Bytes path; /* of EventStop, from the target upwards, while it is dispatched */
    const JSValueConst *raw_value; /* during target_emit() */
    size_t field_count;
    JSValue fields[]; /* JS_UNINITIALIZED stands for the default */
};

static inline const EventStop *event_first_stop(const Event *event) {
    return (const EventStop *)event->path.data;
}

extern const EventClass event_class, custom_event_class, error_event_class;

/* A trusted event. The caller owns one reference to its `object`. NULL on failure. */
Event *event_new(JSContext *ctx, const EventClass *class, const char *type, unsigned flags);
/* NULL, with no exception, if `value` is not an event. */
Event *event_of(JSValueConst value);
/* NULL with a TypeError. */
Event *event_unwrap(JSContext *ctx, JSValueConst self);
/* `name` is one of the class's fields. Consumes `value`. Does nothing to a NULL event. */
void event_set(JSContext *ctx, Event *event, const char *name, JSValue value);
JSValue event_get(JSContext *ctx, Event *event, const char *name);

/* Dispatches inside a task, and releases the caller's reference. A NULL event, and whatever a
 * listener throws, is reported. In a browser, microtasks run after each listener if the stack is
 * empty. False if the event was cancelled. */
bool event_fire(JSContext *ctx, EventTarget *target, Event *event);
/* The same for a plain Event. */
bool event_fire_plain(JSContext *ctx, EventTarget *target, const char *type, unsigned flags);
/* The same from an ordinary task of its own. `label` is static. */
void event_queue(JSContext *ctx, EventTarget *target, Event *event, const char *label);

/* Calls the listeners along the path; for a TargetType's `dispatch`. False if it was cancelled. */
bool event_propagate(JSContext *ctx, EventTarget *target, Event *event);

/* The event whose listener is running, or `undefined`. */
JSValue event_current(JSContext *ctx);
/* What dispatchEvent() does once it has checked its argument. */
bool event_dispatch(JSContext *ctx, EventTarget *target, Event *event);
bool event_is(JSContext *ctx, const Event *event, const char *type);
void event_cancel(Event *event);
/* initEvent() and its like. `names` lists the fields that follow `cancelable`, up to a NULL. */
JSValue event_reinitialize(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           const char *const *names);

/* For EVENT_INTERFACE. */
JSValue event_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                        int argc, JSValueConst *argv);
bool event_define_fields(JSContext *ctx, const Interface *interface, JSValueConst prototype);
/* Gives `isTrusted` to an event, or on Node to their prototype. */
bool event_define_trust(JSContext *ctx, JSValueConst object);

#endif
