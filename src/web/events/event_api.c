/* Event, CustomEvent and ErrorEvent, as scripts see them. */
#include "web/events/event.h"

static JSValue get_flag(JSContext *ctx, JSValueConst self, int flag) {
    Event *event = event_unwrap(ctx, self);
    return event ? JS_NewBool(ctx, event->flags & flag) : JS_EXCEPTION;
}

static JSValue init_event(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return event_reinitialize(ctx, self, argc, argv, NULL);
}

static JSValue init_custom_event(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return event_reinitialize(ctx, self, argc, argv, (const char *[]){"detail", NULL});
}

static JSValue raise_flags(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int flags) {
    Event *event = event_unwrap(ctx, self);
    if (!event) return JS_EXCEPTION;
    if (flags == EVENT_CANCELED)
        event_cancel(event);
    else
        event->flags |= (unsigned)flags;
    return JS_UNDEFINED;
}

static JSValue set_cancel_bubble(JSContext *ctx, JSValueConst self, JSValueConst value, int flag) {
    return raise_flags(ctx, self, 0, NULL, JS_ToBool(ctx, value) ? flag : 0);
}

static JSValue set_return_value(JSContext *ctx, JSValueConst self, JSValueConst value, int magic) {
    return raise_flags(ctx, self, 0, NULL, JS_ToBool(ctx, value) ? 0 : EVENT_CANCELED);
}

enum {
    TYPE,
    TARGET,
    CURRENT_TARGET,
    PHASE,
    TIME_STAMP,
    RETURN_VALUE
};

static JSValue get_attribute(JSContext *ctx, JSValueConst self, int which) {
    Event *event = event_unwrap(ctx, self);
    if (!event) return JS_EXCEPTION;
    switch (which) {
    case TYPE:
        return JS_AtomToString(ctx, event->type);
    case TARGET:
        return JS_DupValue(ctx, event->target);
    case CURRENT_TARGET:
        return event->current_target ? JS_DupValue(ctx, event->current_target->object) : JS_NULL;
    case PHASE:
        return JS_NewInt32(ctx, (int32_t)event->phase);
    case TIME_STAMP:
        return JS_NewFloat64(ctx, event->time_stamp);
    default:
        return JS_NewBool(ctx, !(event->flags & EVENT_CANCELED));
    }
}

static JSValue composed_path(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Event *event = event_unwrap(ctx, self);
    if (!event) return JS_EXCEPTION;
    const EventStop *path = event_first_stop(event);
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0, count = 0; i < event->path.size / sizeof *path; i++) {
        EventTarget *at = path[i].at;
        if (!at->type->hides_from || !at->type->hides_from(at, event->current_target))
            array_put(ctx, &array, count++, JS_DupValue(ctx, at->object));
    }
    return array;
}

static bool event_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return !targets_are_emitters(ctx) || (event_define_trust(ctx, prototype) &&
                                          interface_make_inspectable(ctx, interface, prototype));
}

static const JSCFunctionListEntry event_members[] = {
    ATTRIBUTE_MAGIC("type", get_attribute, NULL, TYPE),
    ATTRIBUTE_MAGIC("target", get_attribute, NULL, TARGET),
    ATTRIBUTE_MAGIC("srcElement", get_attribute, NULL, TARGET),
    ATTRIBUTE_MAGIC("currentTarget", get_attribute, NULL, CURRENT_TARGET),
    ATTRIBUTE_MAGIC("eventPhase", get_attribute, NULL, PHASE),
    ATTRIBUTE_MAGIC("timeStamp", get_attribute, NULL, TIME_STAMP),
    ATTRIBUTE_MAGIC("returnValue", get_attribute, set_return_value, RETURN_VALUE),
    ATTRIBUTE_MAGIC("bubbles", get_flag, NULL, EVENT_BUBBLES),
    ATTRIBUTE_MAGIC("cancelable", get_flag, NULL, EVENT_CANCELABLE),
    ATTRIBUTE_MAGIC("composed", get_flag, NULL, EVENT_COMPOSED),
    ATTRIBUTE_MAGIC("defaultPrevented", get_flag, NULL, EVENT_CANCELED),
    ATTRIBUTE_MAGIC("cancelBubble", get_flag, set_cancel_bubble, EVENT_STOPPED),
    METHOD_MAGIC("preventDefault", 0, raise_flags, EVENT_CANCELED),
    METHOD_MAGIC("stopPropagation", 0, raise_flags, EVENT_STOPPED),
    METHOD_MAGIC("stopImmediatePropagation", 0, raise_flags, EVENT_STOPPED | EVENT_STOPPED_AT_ONCE),
    METHOD("composedPath", 0, composed_path),
    METHOD("initEvent", 1, init_event),
};

static const JSCFunctionListEntry event_constants[] = {
    CONSTANT("NONE", PHASE_NONE),
    CONSTANT("CAPTURING_PHASE", PHASE_CAPTURING),
    CONSTANT("AT_TARGET", PHASE_AT_TARGET),
    CONSTANT("BUBBLING_PHASE", PHASE_BUBBLING),
};

const EventClass event_class = {{
    .name = "Event",
    .construct = event_construct,
    .length = 1,
    .members = MEMBERS(event_members),
    .constants = MEMBERS(event_constants),
    .complete = event_complete,
}};

static const EventField custom_fields[] = {{"detail", FIELD_ANY}, {NULL}};
static const JSCFunctionListEntry custom_members[] = {
    METHOD("initCustomEvent", 1, init_custom_event),
};
const EventClass custom_event_class = {
    {EVENT_INTERFACE("CustomEvent", &event_class), .members = MEMBERS(custom_members)},
    custom_fields,
};

static const EventField error_fields[] = {
    {"colno", FIELD_UNSIGNED},  {"error", FIELD_VALUE},    {"filename", FIELD_STRING},
    {"lineno", FIELD_UNSIGNED}, {"message", FIELD_STRING}, {NULL},
};
const EventClass error_event_class = EVENT_CLASS("ErrorEvent", &event_class, error_fields);
