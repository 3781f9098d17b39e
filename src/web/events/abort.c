#include "web/events/abort.h"

#include <math.h>

#include "agent/agent.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "web/dom_exception.h"
#include "web/events/event.h"
#include "web/events/listener.h"

struct Signal {
    EventTarget target;
    JSValue reason; /* undefined until it aborts */
    Link hooks, callbacks;
    Table callbacks_by_id;
    int64_t last_callback_id;
    Link sources, followers; /* of Bond */
    bool follows;            /* made by AbortSignal.any() */
};

typedef struct Callback {
    Link link;
    int64_t id;
    JSValue function;
} Callback;

/* Ties a follower, which is a signal made by any(), to one of its sources. The source keeps the
 * follower alive only once that has a listener or a hook. Otherwise a long-lived source would pile
 * up followers that nobody uses. */
typedef struct Bond {
    Link in_sources, in_followers;
    Signal *source, *follower;
    bool holds;
} Bond;

static void bond_free(JSRuntime *rt, Bond *bond) {
    list_remove(&bond->in_sources);
    list_remove(&bond->in_followers);
    if (bond->holds) JS_FreeValueRT(rt, bond->follower->target.object);
    js_free_rt(rt, bond);
}

static void callback_free(JSRuntime *rt, Callback *callback) {
    list_remove(&callback->link);
    JS_FreeValueRT(rt, callback->function);
    js_free_rt(rt, callback);
}

static void signal_leave_sources(JSRuntime *rt, Signal *signal) {
    for (Link *link; (link = list_shift(&signal->sources));)
        bond_free(rt, container_of(link, Bond, in_sources));
}

static void signal_mark(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark) {
    Signal *signal = (Signal *)target;
    JS_MarkValue(rt, signal->reason, mark);
    list_for_each (link, &signal->callbacks)
        JS_MarkValue(rt, container_of(link, Callback, link)->function, mark);
    list_for_each (link, &signal->followers) {
        Bond *bond = container_of(link, Bond, in_followers);
        if (bond->holds) JS_MarkValue(rt, bond->follower->target.object, mark);
    }
}

static void signal_finalize(JSRuntime *rt, EventTarget *target) {
    Signal *signal = (Signal *)target;
    while (list_shift(&signal->hooks)) {
    }
    signal_leave_sources(rt, signal);
    for (Link *link; (link = list_shift(&signal->followers));)
        bond_free(rt, container_of(link, Bond, in_followers));
    list_for_each (link, &signal->callbacks)
        callback_free(rt, container_of(link, Callback, link));
    table_free(&signal->callbacks_by_id);
    JS_FreeValueRT(rt, signal->reason);
}

static void signal_note_interest(JSContext *ctx, EventTarget *target, JSAtom type) {
    list_for_each (link, &((Signal *)target)->sources) {
        Bond *bond = container_of(link, Bond, in_sources);
        if (!bond->holds) JS_DupValue(ctx, target->object);
        bond->holds = true;
    }
}

static const TargetType signal_type = {
    .interface = &abort_signal_interface,
    .size = sizeof(Signal),
    .mark = signal_mark,
    .finalize = signal_finalize,
    .listeners_changed = signal_note_interest,
};

static Signal *signal_new(JSContext *ctx) {
    Signal *signal = target_new(ctx, &signal_type, JS_UNDEFINED);
    if (!signal) return NULL;
    signal->target.listener_limit = 0;
    signal->reason = JS_UNDEFINED;
    list_init(&signal->hooks);
    list_init(&signal->callbacks);
    list_init(&signal->sources);
    list_init(&signal->followers);
    return signal;
}

Signal *signal_of(JSContext *ctx, JSValueConst value) {
    EventTarget *target = target_of(ctx, value);
    return target && target->type == &signal_type ? (Signal *)target : NULL;
}

bool signal_is_aborted(const Signal *signal) {
    return !JS_IsUndefined(signal->reason);
}

void signal_add_hook(JSContext *ctx, Signal *signal, AbortHook *hook) {
    list_append(&signal->hooks, &hook->link);
    signal_note_interest(ctx, &signal->target, JS_ATOM_NULL);
}

static JSValue remove_callback(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                               int magic, JSValue *bound) {
    int64_t id;
    JS_ToInt64(ctx, &id, bound[1]);
    Callback *callback = table_remove(&signal_of(ctx, bound[0])->callbacks_by_id, (uint64_t)id);
    if (callback) callback_free(JS_GetRuntime(ctx), callback);
    return JS_UNDEFINED;
}

JSValue signal_add_callback(JSContext *ctx, Signal *signal, JSValueConst function) {
    Callback *callback = js_malloc(ctx, sizeof *callback);
    int64_t id = ++signal->last_callback_id;
    if (!callback || !table_put(&signal->callbacks_by_id, (uint64_t)id, callback)) {
        js_free(ctx, callback);
        return JS_ThrowOutOfMemory(ctx);
    }
    *callback = (Callback){.id = id, .function = JS_DupValue(ctx, function)};
    list_append(&signal->callbacks, &callback->link);
    signal_note_interest(ctx, &signal->target, JS_ATOM_NULL);
    JSValueConst bound[] = {signal->target.object, JS_NewInt64(ctx, id)};
    return JS_NewCFunctionData(ctx, remove_callback, 0, 0, countof(bound), bound);
}

static void signal_announce(JSContext *ctx, Signal *signal) {
    for (Link *link; (link = list_shift(&signal->hooks));) {
        AbortHook *hook = container_of(link, AbortHook, link);
        hook->run(ctx, hook);
    }
    for (Link *link; (link = list_shift(&signal->callbacks));) {
        Callback *callback = container_of(link, Callback, link);
        table_remove(&signal->callbacks_by_id, (uint64_t)callback->id);
        engine_call(engine_of(ctx), callback->function, JS_UNDEFINED, 0, NULL);
        callback_free(JS_GetRuntime(ctx), callback);
    }
    event_fire_plain(ctx, &signal->target, "abort", 0);
}

/* Consumes `reason`. Every follower is marked as aborted before any listener runs. */
static JSValue signal_abort(JSContext *ctx, Signal *signal, JSValue reason) {
    JSRuntime *rt = JS_GetRuntime(ctx);
    if (JS_IsException(reason)) return reason;
    signal->reason = reason;
    list_for_each (link, &signal->followers) {
        Bond *bond = container_of(link, Bond, in_followers);
        Signal *follower = bond->follower;
        if (!bond->holds) JS_DupValue(ctx, follower->target.object);
        bond->holds = true;
        list_remove(&bond->in_sources);
        signal_leave_sources(rt, follower);
        follower->reason = JS_DupValue(ctx, reason);
    }
    signal_announce(ctx, signal);
    for (Link *link; (link = list_shift(&signal->followers));) {
        Bond *bond = container_of(link, Bond, in_followers);
        signal_announce(ctx, bond->follower);
        bond_free(rt, bond);
    }
    return engine_of(ctx)->stopped ? engine_stop(engine_of(ctx)) : JS_UNDEFINED;
}

static JSValue reason_from(JSContext *ctx, int argc, JSValueConst *argv) {
    if (argc > 0 && !JS_IsUndefined(argv[0])) return JS_DupValue(ctx, argv[0]);
    return dom_exception_new(ctx, "AbortError", web_rules(ctx)->abort_message);
}

static JSValue get_aborted(JSContext *ctx, JSValueConst self) {
    Signal *signal = target_unwrap(ctx, self, &signal_type);
    return signal ? JS_NewBool(ctx, signal_is_aborted(signal)) : JS_EXCEPTION;
}

static JSValue get_reason(JSContext *ctx, JSValueConst self) {
    Signal *signal = target_unwrap(ctx, self, &signal_type);
    return signal ? JS_DupValue(ctx, signal->reason) : JS_EXCEPTION;
}

static JSValue throw_if_aborted(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue reason = get_reason(ctx, self);
    return JS_IsUndefined(reason) || JS_IsException(reason) ? reason : JS_Throw(ctx, reason);
}

/* Returns a new signal's object or, after a failure, frees it. */
static JSValue signal_finish(JSContext *ctx, Signal *signal, bool succeeded) {
    if (succeeded) return signal->target.object;
    if (signal) JS_FreeValue(ctx, signal->target.object);
    return JS_EXCEPTION;
}

static JSValue make_aborted(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Signal *signal = signal_new(ctx);
    if (signal) signal->reason = reason_from(ctx, argc, argv);
    return signal_finish(ctx, signal, signal && !JS_IsException(signal->reason));
}

static JSValue time_out(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int magic,
                        JSValue *signal) {
    return signal_abort(ctx, signal_of(ctx, *signal),
                        dom_exception_new(ctx, "TimeoutError", web_rules(ctx)->timeout_message));
}

static JSValue make_timed(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    double delay;
    if (targets_are_emitters(ctx) && !emitter_rule(ctx, "checkDelay", 1, argv)) return JS_EXCEPTION;
    if (JS_ToFloat64(ctx, &delay, argv[0])) return JS_EXCEPTION;
    if (!isfinite(delay) || delay <= -1)
        return JS_ThrowTypeError(ctx, "The delay is outside the range of 'unsigned long long'.");
    Signal *signal = signal_new(ctx);
    if (!signal) return JS_EXCEPTION;

    Agent *agent = agent_of(ctx);
    JSValue function = JS_NewCFunctionData(ctx, time_out, 0, 0, 1, &signal->target.object);
    bool started =
        !JS_IsException(function) && agent->host->start_hidden_timer(agent, function, trunc(delay));
    JS_FreeValue(ctx, function);
    return signal_finish(ctx, signal, started);
}

static bool bond_new(JSContext *ctx, Signal *source, Signal *follower) {
    /* any() may be given one source twice. It makes all of a follower's bonds in a row, so a
     * duplicate would be the source's last bond. */
    if (!list_is_empty(&source->followers) &&
        container_of(source->followers.prev, Bond, in_followers)->follower == follower)
        return true;
    Bond *bond = js_malloc(ctx, sizeof *bond);
    if (!bond) return false;
    *bond = (Bond){.source = source, .follower = follower};
    list_append(&source->followers, &bond->in_followers);
    list_append(&follower->sources, &bond->in_sources);
    return true;
}

static bool signal_follow(JSContext *ctx, Signal *follower, JSValueConst value, uint32_t index) {
    Signal *source = signal_of(ctx, value);
    if (!source) {
        JSValue place = JS_NewUint32(ctx, index);
        builtin_call(ctx, "web/interface_support", "throwNoSignal", 1, &place);
        return false;
    }
    if (signal_is_aborted(follower)) return true;
    if (signal_is_aborted(source)) {
        follower->reason = JS_DupValue(ctx, source->reason);
        signal_leave_sources(JS_GetRuntime(ctx), follower);
        return true;
    }
    if (!source->follows) return bond_new(ctx, source, follower);
    list_for_each (link, &source->sources) {
        if (!bond_new(ctx, container_of(link, Bond, in_sources)->source, follower)) return false;
    }
    return true;
}

static JSValue make_follower(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t count;
    JSValue sources = sequence_from(ctx, argv[0], &count);
    if (JS_IsException(sources)) return sources;
    Signal *signal = signal_new(ctx);
    bool followed = signal != NULL;
    if (signal) signal->follows = true;
    for (uint32_t i = 0; followed && i < count; i++) {
        JSValue source = JS_GetPropertyUint32(ctx, sources, i);
        followed = signal_follow(ctx, signal, source, i);
        JS_FreeValue(ctx, source);
    }
    JS_FreeValue(ctx, sources);
    return signal_finish(ctx, signal, followed);
}

static bool signal_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return handlers_define(ctx, prototype, (const char *[]){"onabort", NULL}) &&
           interface_make_inspectable(ctx, interface, prototype);
}

static const JSCFunctionListEntry signal_members[] = {
    ATTRIBUTE("aborted", get_aborted, NULL),
    ATTRIBUTE("reason", get_reason, NULL),
    METHOD("throwIfAborted", 0, throw_if_aborted),
};

static const JSCFunctionListEntry signal_statics[] = {
    METHOD("abort", 0, make_aborted),
    METHOD("timeout", 1, make_timed),
    METHOD("any", 1, make_follower),
};

const Interface abort_signal_interface = {
    .name = "AbortSignal",
    .parent = &event_target_interface,
    .members = MEMBERS(signal_members),
    .statics = MEMBERS(signal_statics),
    .complete = signal_complete,
};

/* A controller's opaque pointer is its signal's object, to which it holds a reference. */
static SharedClassId controller_class_id;

static JSValueConst controller_signal(JSValueConst controller) {
    void *object = JS_GetOpaque(controller, controller_class_id);
    return object ? JS_MKPTR(JS_TAG_OBJECT, object) : JS_UNDEFINED;
}

static void controller_mark(JSRuntime *rt, JSValueConst controller, JS_MarkFunc *mark) {
    JS_MarkValue(rt, controller_signal(controller), mark);
}

static void controller_finalize(JSRuntime *rt, JSValue controller) {
    JS_FreeValueRT(rt, controller_signal(controller));
}

static bool controller_complete(JSContext *ctx, const Interface *interface,
                                JSValueConst prototype) {
    static const JSClassDef definition = {"AbortController", controller_finalize, controller_mark};
    return class_define(ctx, &controller_class_id, &definition, NULL, 0) &&
           interface_make_inspectable(ctx, interface, prototype);
}

static JSValue controller_construct(JSContext *ctx, const Interface *interface,
                                    JSValueConst prototype, int argc, JSValueConst *argv) {
    Signal *signal = signal_new(ctx);
    if (!signal) return JS_EXCEPTION;
    JSValue controller = JS_NewObjectProtoClass(ctx, prototype, controller_class_id);
    if (JS_IsException(controller)) return signal_finish(ctx, signal, false);
    JS_SetOpaque(controller, JS_VALUE_GET_PTR(signal->target.object));
    return controller;
}

static JSValue get_signal(JSContext *ctx, JSValueConst self) {
    JSValueConst signal = controller_signal(self);
    return JS_IsObject(signal) ? JS_DupValue(ctx, signal)
                               : throw_illegal_invocation(ctx, &abort_controller_interface);
}

static JSValue controller_abort(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Signal *signal = signal_of(ctx, controller_signal(self));
    if (!signal) return throw_illegal_invocation(ctx, &abort_controller_interface);
    if (signal_is_aborted(signal)) return JS_UNDEFINED;
    return signal_abort(ctx, signal, reason_from(ctx, argc, argv));
}

static const JSCFunctionListEntry controller_members[] = {
    ATTRIBUTE("signal", get_signal, NULL),
    METHOD("abort", 0, controller_abort),
};

const Interface abort_controller_interface = {
    .name = "AbortController",
    .construct = controller_construct,
    .members = MEMBERS(controller_members),
    .complete = controller_complete,
};
