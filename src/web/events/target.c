#include "web/events/target.h"

#include <string.h>

#include "engine/bind/values.h"
#include "web/dom_exception.h"
#include "web/events/event.h"
#include "web/events/listener.h"

enum {
    NODE_LISTENER_LIMIT = 10
};

static SharedClassId target_class_id;

static void target_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    EventTarget *target = JS_GetOpaque(object, target_class_id);
    if (!target) return;
    listeners_mark(rt, target, mark);
    if (target->type->mark) target->type->mark(rt, target, mark);
}

static void target_finalize(JSRuntime *rt, JSValue object) {
    EventTarget *target = JS_GetOpaque(object, target_class_id);
    if (!target) return;
    listeners_free(rt, target);
    if (target->type->finalize) target->type->finalize(rt, target);
    js_free_rt(rt, target);
}

typedef struct Targets {
    /* The global object is of the engine's own class, so another object holds its listeners. */
    JSValue global_holder;
    EventTarget *global;
} Targets;

static bool targets_init(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"EventTarget", target_finalize, target_mark};
    Targets *targets = state;
    targets->global_holder = JS_UNDEFINED;
    return class_define(ctx, &target_class_id, &definition, NULL, 0);
}

static void targets_close(JSContext *ctx, void *state) {
    Targets *targets = state;
    targets->global = NULL;
    JS_FreeValue(ctx, targets->global_holder);
}

static const StateType targets_state = {sizeof(Targets), targets_init, targets_close};

void *target_new(JSContext *ctx, const TargetType *type, JSValueConst prototype) {
    if (!engine_state(ctx, &targets_state)) return NULL;
    if (JS_IsUndefined(prototype)) prototype = interface_prototype(ctx, type->interface);
    if (JS_IsException(prototype)) return NULL;
    JSValue object = JS_NewObjectProtoClass(ctx, prototype, target_class_id);
    EventTarget *target = JS_IsException(object) ? NULL : js_mallocz(ctx, type->size);
    if (!target) {
        JS_FreeValue(ctx, object);
        return NULL;
    }
    *target = (EventTarget){.type = type, .object = object, .ctx = ctx};
    if (targets_are_emitters(ctx)) target->listener_limit = NODE_LISTENER_LIMIT;
    list_init(&target->lists);
    JS_SetOpaque(object, target);
    return target;
}

EventTarget *target_global(JSContext *ctx) {
    Targets *targets = engine_state(ctx, &targets_state);
    if (!targets) discard_exception(ctx);
    return targets ? targets->global : NULL;
}

EventTarget *target_make_global(JSContext *ctx, const TargetType *type) {
    EventTarget *target = target_new(ctx, type, JS_UNDEFINED);
    if (!target) return NULL;
    Targets *targets = engine_state(ctx, &targets_state);
    targets->global_holder = target->object;
    targets->global = target;
    target->object = JS_GetGlobalObject(ctx);
    JS_FreeValue(ctx, target->object);
    JSValueConst prototype = interface_prototype(ctx, type->interface);
    return JS_SetPrototype(ctx, target->object, prototype) < 0 ? NULL : target;
}

EventTarget *target_of_object(JSValueConst value) {
    return JS_GetOpaque(value, target_class_id);
}

EventTarget *target_of(JSContext *ctx, JSValueConst value) {
    if (!JS_IsObject(value)) return NULL;
    EventTarget *target = target_of_object(value);
    if (target) return target;
    target = target_global(ctx);
    return target && JS_VALUE_GET_PTR(target->object) == JS_VALUE_GET_PTR(value) ? target : NULL;
}

void *target_unwrap(JSContext *ctx, JSValueConst self, const TargetType *type) {
    EventTarget *target = target_of(ctx, self);
    if (target && target->type == type) return target;
    throw_illegal_invocation(ctx, type->interface);
    return NULL;
}

size_t target_count_listeners(JSContext *ctx, const EventTarget *target, const char *type) {
    JSAtom atom = JS_NewAtom(ctx, type);
    size_t count = listeners_count(target, atom);
    JS_FreeAtom(ctx, atom);
    return count;
}

bool target_add_raw_listener(JSContext *ctx, EventTarget *target, JSAtom type,
                             JSValueConst function, bool once) {
    return listener_find(target, type, function, 0) ||
           listener_add(target, type, function, LISTENER_RAW | (once ? LISTENER_ONCE : 0), NULL);
}

EventTarget *target_of_receiver(JSContext *ctx, JSValueConst self) {
    EventTarget *target = is_nullish(self) ? target_global(ctx) : target_of(ctx, self);
    if (!target) throw_illegal_invocation(ctx, &event_target_interface);
    return target;
}

bool require_global(JSContext *ctx, JSValueConst self) {
    if (is_nullish(self) || target_of(ctx, self) == target_global(ctx)) return true;
    throw_illegal_invocation(ctx, &event_target_interface);
    return false;
}

/* The arguments of addEventListener() and removeEventListener(). */
typedef struct Request {
    EventTarget *target;
    JSAtom type;
    JSValueConst callback, options;
    unsigned flags;
    JSValue signal;
} Request;

static bool request_read_flag(JSContext *ctx, Request *request, const char *name,
                              ListenerFlag flag) {
    int value = dictionary_get_flag(ctx, request->options, name);
    if (value > 0) request->flags |= flag;
    return value >= 0;
}

static bool request_read(JSContext *ctx, Request *request, const char *method, JSValueConst self,
                         int argc, JSValueConst *argv) {
    *request = (Request){.target = target_of_receiver(ctx, self),
                         .callback = argv[1],
                         .options = optional_argument(argc, argv, 2),
                         .signal = JS_UNDEFINED};
    if (!request->target || !require_arguments(ctx, method, argc, 2)) return false;
    request->type = atom_from_string(ctx, argv[0]);
    if (request->type == JS_ATOM_NULL) return false;
    if (!is_nullish(request->callback) && !JS_IsObject(request->callback)) {
        throw_wrong_type(ctx, "listener", "EventListener", request->callback);
        return false;
    }
    if (JS_IsObject(request->options))
        return request_read_flag(ctx, request, "capture", LISTENER_CAPTURE);
    if (JS_ToBool(ctx, request->options)) request->flags = LISTENER_CAPTURE;
    return true;
}

static JSValue request_finish(JSContext *ctx, Request *request, bool succeeded) {
    JS_FreeAtom(ctx, request->type);
    JS_FreeValue(ctx, request->signal);
    return succeeded ? JS_UNDEFINED : JS_EXCEPTION;
}

static bool is_passive_by_default(JSContext *ctx, const Request *request) {
    static const char *const scrolling[] = {"touchstart", "touchmove", "wheel", "mousewheel"};
    EventTarget *target = request->target;
    if (!target->type->scrolls || !target->type->scrolls(ctx, target)) return false;
    const char *type = JS_AtomToCString(ctx, request->type);
    bool passive = false;
    for (size_t i = 0; type && i < countof(scrolling); i++)
        passive |= !strcmp(type, scrolling[i]);
    JS_FreeCString(ctx, type);
    return passive;
}

/* The options that only addEventListener() has. */
static bool request_read_more(JSContext *ctx, Request *request) {
    JSValueConst options = request->options;
    if (targets_are_emitters(ctx) && !is_nullish(options) && !JS_IsBool(options) &&
        !JS_IsObject(options)) {
        throw_wrong_type(ctx, "options", "Object", options);
        return false;
    }
    if (!request_read_flag(ctx, request, "once", LISTENER_ONCE)) return false;

    JSValue passive = dictionary_get(ctx, options, "passive");
    if (JS_IsException(passive)) return false;
    if (JS_IsUndefined(passive) ? is_passive_by_default(ctx, request) : JS_ToBool(ctx, passive))
        request->flags |= LISTENER_PASSIVE;
    JS_FreeValue(ctx, passive);

    request->signal = dictionary_get(ctx, options, "signal");
    if (JS_IsUndefined(request->signal) || signal_of(ctx, request->signal)) return true;
    if (!JS_IsException(request->signal))
        throw_wrong_type(ctx, "options.signal", "AbortSignal", request->signal);
    return false;
}

static JSValue add_event_listener(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Request request;
    if (!request_read(ctx, &request, "addEventListener", self, argc, argv) ||
        !request_read_more(ctx, &request))
        return request_finish(ctx, &request, false);

    bool succeeded = true;
    Signal *signal = signal_of(ctx, request.signal);
    if (is_nullish(request.callback)) {
        JSValueConst arguments[] = {self, argv[0], argv[1]};
        succeeded =
            !targets_are_emitters(ctx) || emitter_rule(ctx, "warnOfNoListener", 3, arguments);
    } else if (!(signal && signal_is_aborted(signal)) &&
               !listener_find(request.target, request.type, request.callback, request.flags)) {
        succeeded =
            listener_add(request.target, request.type, request.callback, request.flags, signal);
    }
    return request_finish(ctx, &request, succeeded);
}

static JSValue remove_event_listener(JSContext *ctx, JSValueConst self, int argc,
                                     JSValueConst *argv) {
    Request request;
    bool valid = request_read(ctx, &request, "removeEventListener", self, argc, argv);
    if (valid && JS_IsObject(request.callback)) {
        Listener *found = listener_find(request.target, request.type, argv[1], request.flags);
        if (found) listener_remove(found);
    }
    return request_finish(ctx, &request, valid);
}

static JSValue dispatch_event(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    EventTarget *target = target_of_receiver(ctx, self);
    if (!target || !require_arguments(ctx, "dispatchEvent", argc, 1)) return JS_EXCEPTION;
    Event *event = event_of(argv[0]);
    if (!event) return throw_wrong_type(ctx, "event", "Event", argv[0]);
    if (event->flags & EVENT_UNINITIALIZED)
        return throw_dom_exception(ctx, "InvalidStateError", "The event is uninitialized.");
    if (event->flags & EVENT_DISPATCHING) {
        if (targets_are_emitters(ctx))
            emitter_rule(ctx, "throwRecursion", 1, argv);
        else
            throw_dom_exception(ctx, "InvalidStateError", "The event is already being dispatched.");
        return JS_EXCEPTION;
    }
    event->flags &= ~EVENT_TRUSTED;
    bool allowed = event_dispatch(ctx, target, event);
    return engine_of(ctx)->stopped ? engine_stop(engine_of(ctx)) : JS_NewBool(ctx, allowed);
}

static JSValue target_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                                int argc, JSValueConst *argv) {
    static const TargetType plain = {&event_target_interface, sizeof(EventTarget)};
    EventTarget *target = target_new(ctx, &plain, prototype);
    return target ? target->object : JS_EXCEPTION;
}

static const JSCFunctionListEntry target_members[] = {
    METHOD("addEventListener", 2, add_event_listener),
    METHOD("removeEventListener", 2, remove_event_listener),
    METHOD("dispatchEvent", 1, dispatch_event),
};

const Interface event_target_interface = {
    .name = "EventTarget",
    .construct = target_construct,
    .members = MEMBERS(target_members),
    .complete = interface_make_inspectable,
};
