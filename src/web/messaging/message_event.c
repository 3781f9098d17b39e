#include "web/messaging/message_event.h"

#include "engine/bind/builtins.h"

static JSValue construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                         int argc, JSValueConst *argv) {
    JSValue init = builtin_call(ctx, "web/messaging/arguments", "checkEventInit", argc, argv);
    if (JS_IsException(init)) return init;
    JSValue event = event_construct(ctx, interface, prototype, 2, (JSValueConst[]){argv[0], init});
    JS_FreeValue(ctx, init);
    return event;
}

static JSValue initialize(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const char *const names[] = {"data", "origin", "lastEventId", "source", "ports", NULL};
    return event_reinitialize(ctx, self, argc, argv, names);
}

static const EventField fields[] = {
    {"data", FIELD_ANY},   {"lastEventId", FIELD_STRING}, {"origin", FIELD_STRING},
    {"ports", FIELD_LIST}, {"source", FIELD_ANY},         {NULL},
};

static const JSCFunctionListEntry members[] = {METHOD("initMessageEvent", 1, initialize)};

const EventClass message_event_class = {
    {.name = "MessageEvent",
     .parent = &event_class.interface,
     .construct = construct,
     .length = 1,
     .members = MEMBERS(members),
     .complete = event_define_fields},
    fields,
};

typedef struct Contents {
    const char *type, *origin;
    JSValueConst data, ports;
} Contents;

static Event *make_event(JSContext *ctx, JSAtom type, void *opaque) {
    const Contents *contents = opaque;
    Event *event = event_new(ctx, &message_event_class, contents->type, 0);
    bool becomes_null = JS_IsUndefined(contents->data) && targets_are_emitters(ctx);
    if (!becomes_null) event_set(ctx, event, "data", JS_DupValue(ctx, contents->data));
    if (JS_IsObject(contents->ports))
        event_set(ctx, event, "ports", JS_DupValue(ctx, contents->ports));
    if (contents->origin) event_set(ctx, event, "origin", JS_NewString(ctx, contents->origin));
    return event;
}

void message_event_fire(JSContext *ctx, EventTarget *target, const char *type, JSValueConst data,
                        JSValueConst ports, const char *origin) {
    Contents contents = {type, origin, data, ports};
    JSAtom atom = JS_NewAtom(ctx, type);
    if (atom == JS_ATOM_NULL)
        engine_report_exception(engine_of(ctx));
    else if (targets_are_emitters(ctx))
        target_emit(ctx, target, atom, data, make_event, &contents);
    else
        event_fire(ctx, target, make_event(ctx, atom, &contents));
    JS_FreeAtom(ctx, atom);
}
