#include "web/events/event.h"

#include <string.h>

#include "agent/agent.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"

static SharedClassId event_class_id;

Event *event_of(JSValueConst value) {
    return JS_GetOpaque(value, event_class_id);
}

Event *event_unwrap(JSContext *ctx, JSValueConst self) {
    Event *event = event_of(self);
    if (!event) throw_illegal_invocation(ctx, &event_class.interface);
    return event;
}

static void event_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    Event *event = event_of(object);
    if (!event) return;
    JS_MarkValue(rt, event->target, mark);
    for (size_t i = 0; i < event->field_count; i++)
        JS_MarkValue(rt, event->fields[i], mark);
}

static void event_finalize(JSRuntime *rt, JSValue object) {
    Event *event = event_of(object);
    if (!event) return;
    JS_FreeAtomRT(rt, event->type);
    JS_FreeValueRT(rt, event->target);
    for (size_t i = 0; i < event->field_count; i++)
        JS_FreeValueRT(rt, event->fields[i]);
    js_free_rt(rt, event);
}

static JSValue get_trusted(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Event *event = event_unwrap(ctx, self);
    return event ? JS_NewBool(ctx, event->flags & EVENT_TRUSTED) : JS_EXCEPTION;
}

/* `isTrusted` cannot be forged: in a browser it is a fixed property of every event. */
typedef struct TrustedProperty {
    JSAtom name;
    JSValue getter;
} TrustedProperty;

static bool trusted_property_init(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"Event", event_finalize, event_mark};
    TrustedProperty *property = state;
    if (!class_define(ctx, &event_class_id, &definition, NULL, 0)) return false;
    property->name = JS_NewAtom(ctx, "isTrusted");
    if (property->name == JS_ATOM_NULL) return false;
    property->getter = JS_NewCFunction(ctx, get_trusted, "get isTrusted", 0);
    return !JS_IsException(property->getter);
}

static void trusted_property_close(JSContext *ctx, void *state) {
    TrustedProperty *property = state;
    JS_FreeAtom(ctx, property->name);
    JS_FreeValue(ctx, property->getter);
}

static const StateType trusted_property_state = {sizeof(TrustedProperty), trusted_property_init,
                                                 trusted_property_close};

bool event_define_trust(JSContext *ctx, JSValueConst object) {
    TrustedProperty *property = engine_state(ctx, &trusted_property_state);
    return property &&
           JS_DefinePropertyGetSet(ctx, object, property->name, JS_DupValue(ctx, property->getter),
                                   JS_UNDEFINED, JS_PROP_ENUMERABLE) >= 0;
}

static const EventClass *class_parent(const EventClass *class) {
    return (const EventClass *)class->interface.parent;
}

static size_t class_field_count(const EventClass *class) {
    size_t count = 0;
    for (; class; class = class_parent(class))
        for (const EventField *field = class->fields; field && field->name; field++)
            count++;
    return count;
}

/* Fields are numbered from the root class down. */
static const EventField *class_field(const EventClass *class, size_t index) {
    size_t inherited;
    while (index < (inherited = class_field_count(class_parent(class))))
        class = class_parent(class);
    return &class->fields[index - inherited];
}

/* The field count if there is no such field. */
static size_t field_index(const Event *event, const char *name) {
    size_t index = 0;
    while (index < event->field_count && strcmp(class_field(event->class, index)->name, name) != 0)
        index++;
    return index;
}

static JSValue list_from(JSContext *ctx, JSValueConst value) {
    uint32_t length = 0;
    JSValue list = JS_IsUndefined(value) ? JS_NewArray(ctx) : sequence_from(ctx, value, &length);
    if (JS_IsException(list)) return list;
    value_replace(ctx, &list, builtin_call(ctx, "web/interface_support", "freeze", 1, &list));
    return list;
}

static JSValue field_convert(JSContext *ctx, FieldKind kind, JSValueConst value) {
    bool absent = JS_IsUndefined(value);
    double number = 0;
    int32_t integer;
    switch (kind) {
    case FIELD_ANY:
        return absent ? JS_NULL : JS_DupValue(ctx, value);
    case FIELD_STRING:
        return absent ? JS_NewString(ctx, "") : JS_ToString(ctx, value);
    case FIELD_NUMBER:
        if (!absent && JS_ToFloat64(ctx, &number, value)) return JS_EXCEPTION;
        return JS_NewFloat64(ctx, number);
    case FIELD_INTEGER:
    case FIELD_UNSIGNED:
        if (JS_ToInt32(ctx, &integer, value)) return JS_EXCEPTION;
        return JS_NewInt64(ctx, kind == FIELD_UNSIGNED ? (int64_t)(uint32_t)integer : integer);
    case FIELD_REQUIRED:
        return absent ? JS_ThrowTypeError(ctx, "A required member is undefined.")
                      : JS_DupValue(ctx, value);
    case FIELD_BOOLEAN:
        return JS_NewBool(ctx, JS_ToBool(ctx, value));
    case FIELD_LIST:
        return list_from(ctx, value);
    case FIELD_TARGET:
        if (is_nullish(value)) return JS_NULL;
        return target_of(ctx, value) ? JS_DupValue(ctx, value)
                                     : throw_wrong_type(ctx, "member", "EventTarget", value);
    default:
        return JS_DupValue(ctx, value);
    }
}

static bool field_assign(JSContext *ctx, Event *event, size_t index, JSValueConst value) {
    JSValue converted = field_convert(ctx, class_field(event->class, index)->kind, value);
    if (JS_IsException(converted)) return false;
    value_replace(ctx, &event->fields[index], converted);
    return true;
}

static JSValue field_read(JSContext *ctx, Event *event, size_t index) {
    if (index >= event->field_count) return JS_UNDEFINED;
    if (JS_IsUninitialized(event->fields[index]) && !field_assign(ctx, event, index, JS_UNDEFINED))
        return JS_EXCEPTION;
    return JS_DupValue(ctx, event->fields[index]);
}

JSValue event_get(JSContext *ctx, Event *event, const char *name) {
    return field_read(ctx, event, field_index(event, name));
}

void event_set(JSContext *ctx, Event *event, const char *name, JSValue value) {
    size_t index = event ? field_index(event, name) : 0;
    if (!event || index == event->field_count || JS_IsException(value)) {
        JS_FreeValue(ctx, value);
        return;
    }
    value_replace(ctx, &event->fields[index], value);
    if (class_field(event->class, index)->kind == FIELD_LIST &&
        !field_assign(ctx, event, index, value))
        engine_report_exception(engine_of(ctx));
}

static JSValue get_field(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                         int index) {
    Event *event = event_unwrap(ctx, self);
    return event ? field_read(ctx, event, (size_t)index) : JS_EXCEPTION;
}

bool event_define_fields(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    const EventClass *class = (const EventClass *)interface;
    int index = (int)class_field_count(class_parent(class));
    bool defined = true;
    for (const EventField *field = class->fields; defined && field && field->name; field++) {
        JSAtom name = JS_NewAtom(ctx, field->name);
        if (name == JS_ATOM_NULL) return false;
        JSValue getter =
            JS_NewCFunctionMagic(ctx, get_field, field->name, 0, JS_CFUNC_generic_magic, index++);
        defined =
            !JS_IsException(getter) &&
            JS_DefinePropertyGetSet(ctx, prototype, name, getter, JS_UNDEFINED, MEMBER_FLAGS) >= 0;
        JS_FreeAtom(ctx, name);
    }
    return defined;
}

/* Consumes `type`. */
static Event *event_make(JSContext *ctx, const EventClass *class, JSValueConst prototype,
                         JSAtom type, Time now) {
    JSValue object = JS_EXCEPTION;
    if (type == JS_ATOM_NULL || JS_IsException(prototype) ||
        !engine_state(ctx, &trusted_property_state))
        goto fail;
    object = JS_NewObjectProtoClass(ctx, prototype, event_class_id);
    if (JS_IsException(object) || (!targets_are_emitters(ctx) && !event_define_trust(ctx, object)))
        goto fail;
    size_t field_count = class_field_count(class);
    Event *event = js_malloc(ctx, sizeof *event + field_count * sizeof(JSValue));
    if (!event) goto fail;

    *event = (Event){class, object, type, .target = JS_NULL, .field_count = field_count};
    event->time_stamp = agent_time_stamp(agent_of(ctx), now);
    for (size_t i = 0; i < field_count; i++)
        event->fields[i] = JS_UNINITIALIZED;
    JS_SetOpaque(object, event);
    return event;
fail:
    JS_FreeAtom(ctx, type);
    JS_FreeValue(ctx, object);
    return NULL;
}

Event *event_new(JSContext *ctx, const EventClass *class, const char *type, unsigned flags) {
    Event *event = event_make(ctx, class, interface_prototype(ctx, &class->interface),
                              JS_NewAtom(ctx, type), loop_peek_time(loop_of(ctx)));
    if (event) event->flags = flags | EVENT_TRUSTED;
    return event;
}

static bool event_read_dictionary(JSContext *ctx, Event *event, JSValueConst dictionary) {
    static const char *const flag_names[] = {"bubbles", "cancelable", "composed"};
    if (is_nullish(dictionary)) return true;
    bool node_refuses = JS_IsArray(dictionary) || JS_IsFunction(ctx, dictionary);
    if (!JS_IsObject(dictionary) || (node_refuses && targets_are_emitters(ctx))) {
        throw_wrong_type(ctx, "options", "Object", dictionary);
        return false;
    }
    for (size_t i = 0; i < countof(flag_names); i++) {
        int set = dictionary_get_flag(ctx, dictionary, flag_names[i]);
        if (set < 0) return false;
        if (set) event->flags |= EVENT_BUBBLES << i;
    }
    for (size_t i = 0; i < event->field_count; i++) {
        JSValue value = dictionary_get(ctx, dictionary, class_field(event->class, i)->name);
        bool assigned = !JS_IsException(value) && field_assign(ctx, event, i, value);
        JS_FreeValue(ctx, value);
        if (!assigned) return false;
    }
    return true;
}

JSValue event_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                        int argc, JSValueConst *argv) {
    Event *event = event_make(ctx, (const EventClass *)interface, prototype,
                              atom_from_string(ctx, argv[0]), loop_now(loop_of(ctx)));
    if (!event) return JS_EXCEPTION;
    if (event_read_dictionary(ctx, event, optional_argument(argc, argv, 1))) return event->object;
    JS_FreeValue(ctx, event->object);
    return JS_EXCEPTION;
}

JSValue event_reinitialize(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           const char *const *names) {
    Event *event = event_unwrap(ctx, self);
    if (!event || !require_arguments(ctx, "initEvent", argc, 1)) return JS_EXCEPTION;
    if (event->flags & EVENT_DISPATCHING) return JS_UNDEFINED;
    JSAtom type = atom_from_string(ctx, argv[0]);
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;

    JS_FreeAtom(ctx, event->type);
    event->type = type;
    event->flags &= EVENT_COMPOSED;
    if (JS_ToBool(ctx, optional_argument(argc, argv, 1))) event->flags |= EVENT_BUBBLES;
    if (JS_ToBool(ctx, optional_argument(argc, argv, 2))) event->flags |= EVENT_CANCELABLE;
    value_replace(ctx, &event->target, JS_NULL);
    for (int i = 0; names && names[i]; i++) {
        size_t index = field_index(event, names[i]);
        if (index < event->field_count &&
            !field_assign(ctx, event, index, optional_argument(argc, argv, 3 + i)))
            return JS_EXCEPTION;
    }
    return JS_UNDEFINED;
}

bool event_is(JSContext *ctx, const Event *event, const char *type) {
    JSAtom atom = JS_NewAtom(ctx, type);
    bool same = event->type == atom;
    JS_FreeAtom(ctx, atom);
    return same;
}

void event_cancel(Event *event) {
    if (event->flags & EVENT_CANCELABLE && !(event->flags & EVENT_IN_PASSIVE_LISTENER))
        event->flags |= EVENT_CANCELED;
}
