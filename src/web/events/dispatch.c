/* The DOM standard's dispatch, and Node's, which has neither path nor phases. */
#include "agent/agent.h"
#include "engine/bind/values.h"
#include "web/events/event.h"
#include "web/events/listener.h"

typedef struct Dispatcher {
    JSValue invoke; /* invoke_listener(), as a function that the door can call */
    Event *current;
} Dispatcher;

/* The global object's `onerror` gets the event's parts, and cancels it by returning true. */
static JSValue call_error_handler(JSContext *ctx, JSValueConst handler, Event *event) {
    static const char *const names[] = {"message", "filename", "lineno", "colno", "error"};
    JSValue parts[countof(names)];
    for (size_t i = 0; i < countof(names); i++)
        parts[i] = event_get(ctx, event, names[i]);
    JSValue result = JS_Call(ctx, handler, event->current_target->object, countof(parts), parts);
    for (size_t i = 0; i < countof(parts); i++)
        JS_FreeValue(ctx, parts[i]);
    if (JS_IsBool(result) && JS_ToBool(ctx, result)) event_cancel(event);
    return result;
}

static JSValue call_handler(JSContext *ctx, JSValueConst handler, Event *event) {
    if (!JS_IsFunction(ctx, handler)) return JS_UNDEFINED;
    if (event->class == &error_event_class && event->current_target == target_global(ctx) &&
        event_is(ctx, event, "error"))
        return call_error_handler(ctx, handler, event);
    JSValue result = JS_Call(ctx, handler, event->current_target->object, 1, &event->object);
    bool cancels = JS_IsBool(result) && !JS_ToBool(ctx, result) && !targets_are_emitters(ctx);
    if (cancels && !event_is(ctx, event, "beforeunload")) event_cancel(event);
    return result;
}

static JSValue call_listener(JSContext *ctx, JSValueConst callback, JSValueConst target,
                             JSValueConst argument) {
    if (JS_IsFunction(ctx, callback)) return JS_Call(ctx, callback, target, 1, &argument);
    JSValue method = JS_GetPropertyStr(ctx, callback, "handleEvent");
    if (JS_IsException(method)) return method;
    /* The standard throws for any other value. Chromium never does, and Node if it is truthy. */
    bool is_called =
        targets_are_emitters(ctx) ? JS_ToBool(ctx, method) : JS_IsFunction(ctx, method);
    JSValue result = is_called ? JS_Call(ctx, method, callback, 1, &argument) : JS_UNDEFINED;
    JS_FreeValue(ctx, method);
    return result;
}

/* On Node, a listener's error is thrown later, so the other listeners run first. A listener that
 * returns a rejected promise counts as having thrown. */
static JSValue settle_as_emitter(JSContext *ctx, JSValue result) {
    bool threw = JS_IsException(result);
    if (engine_of(ctx)->stopped) return result;
    if (threw) result = JS_GetException(ctx);
    bool settled = (!threw && !JS_IsObject(result)) ||
                   emitter_rule(ctx, threw ? "throwLater" : "watchResult", 1, &result);
    JS_FreeValue(ctx, result);
    return settled ? JS_UNDEFINED : JS_EXCEPTION;
}

/* target.invoke(callback, argument, isHandler) */
static JSValue invoke_listener(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue result = JS_ToBool(ctx, argv[2]) ? call_handler(ctx, argv[0], event_of(argv[1]))
                                             : call_listener(ctx, argv[0], self, argv[1]);
    return targets_are_emitters(ctx) ? settle_as_emitter(ctx, result) : result;
}

static bool dispatcher_init(JSContext *ctx, void *state) {
    Dispatcher *dispatcher = state;
    dispatcher->invoke = JS_NewCFunction(ctx, invoke_listener, "dispatch", 3);
    return !JS_IsException(dispatcher->invoke);
}

static void dispatcher_close(JSContext *ctx, void *state) {
    JS_FreeValue(ctx, ((Dispatcher *)state)->invoke);
}

static const StateType dispatcher_state = {sizeof(Dispatcher), dispatcher_init, dispatcher_close};

JSValue event_current(JSContext *ctx) {
    Dispatcher *dispatcher = engine_state(ctx, &dispatcher_state);
    if (!dispatcher) return JS_EXCEPTION;
    return dispatcher->current ? JS_DupValue(ctx, dispatcher->current->object) : JS_UNDEFINED;
}

static void listener_call(JSContext *ctx, Listener *listener, JSValueConst argument) {
    Engine *engine = engine_of(ctx);
    Dispatcher *dispatcher = engine_state(ctx, &dispatcher_state);
    if (!dispatcher) {
        engine_report_exception(engine);
        return;
    }
    bool is_handler = listener->flags & LISTENER_HANDLER;
    JSValue callback =
        JS_DupValue(ctx, is_handler ? handler_function(listener) : listener->callback);
    JSValueConst arguments[] = {callback, argument, JS_NewBool(ctx, is_handler)};
    Event *outer = dispatcher->current;

    if (listener->flags & LISTENER_ONCE) listener_remove(listener);
    dispatcher->current = event_of(argument);
    engine_call(engine, dispatcher->invoke, listener->list->target->object, countof(arguments),
                arguments);
    if (!targets_are_emitters(ctx)) engine_checkpoint(engine);
    dispatcher->current = outer;
    JS_FreeValue(ctx, callback);
}

static void listener_run(JSContext *ctx, Listener *listener, Event *event) {
    if (listener->flags & LISTENER_PASSIVE) event->flags |= EVENT_IN_PASSIVE_LISTENER;
    bool is_raw = listener->flags & LISTENER_RAW && event->raw_value;
    listener_call(ctx, listener, is_raw ? *event->raw_value : event->object);
    event->flags &= ~EVENT_IN_PASSIVE_LISTENER;
}

static bool listener_is_due(const Listener *listener, const Event *event) {
    if (listener->flags & LISTENER_REMOVED) return false;
    return !(event->flags & EVENT_STOPPED_AT_ONCE) || listener->flags & LISTENER_UNSTOPPABLE;
}

static void show_targets(JSContext *ctx, Event *event, const EventStop *stop) {
    if (!(event->flags & EVENT_KEEPS_TARGET))
        value_replace(ctx, &event->target, JS_DupValue(ctx, stop->target->object));
    if (stop->related)
        event_set(ctx, event, "relatedTarget", JS_DupValue(ctx, stop->related->object));
}

/* A listener that is added meanwhile waits for the next event. */
static void visit(JSContext *ctx, const EventStop *stop, Event *event, unsigned capture) {
    ListenerList *list = listener_list_of(stop->at, event->type);
    if (event->flags & EVENT_STOPPED || !list) return;
    show_targets(ctx, event, stop);
    event->current_target = stop->at;
    event->phase = stop->at == stop->target ? PHASE_AT_TARGET
                   : capture                ? PHASE_CAPTURING
                                            : PHASE_BUBBLING;
    listeners_begin_walk(list);
    for (Link *link = &list->listeners, *last = link->prev; link != last;) {
        link = link->next;
        Listener *listener = container_of(link, Listener, link);
        if ((listener->flags & LISTENER_CAPTURE) == capture && listener_is_due(listener, event))
            listener_run(ctx, listener, event);
    }
    listeners_end_walk(list);
}

/* Node looks one listener ahead: one that is added meanwhile runs, unless the last one added it. */
static void visit_as_emitter(JSContext *ctx, EventTarget *target, Event *event) {
    ListenerList *list = listener_list_of(target, event->type);
    if (!list) return;
    event->current_target = target;
    event->phase = PHASE_AT_TARGET;
    listeners_begin_walk(list);
    Listener *next = listener_after(list, &list->listeners);
    while (next) {
        Listener *listener = next;
        next = listener_after(list, &listener->link);
        if (listener_is_due(listener, event)) listener_run(ctx, listener, event);
    }
    listeners_end_walk(list);
}

static EventTarget *seen_from(EventTarget *target, EventTarget *observer) {
    return target && target->type->stand_in ? target->type->stand_in(target, observer) : target;
}

static void visit_path(JSContext *ctx, const EventStop *path, size_t length, Event *event) {
    for (size_t i = length; i-- > 0;)
        visit(ctx, &path[i], event, LISTENER_CAPTURE);
    for (const EventStop *stop = path; stop < path + length; stop++) {
        const TargetType *type = stop->at->type;
        bool is_target = stop->at == stop->target;
        if (!is_target && type->absorbs && type->absorbs(ctx, stop->at, event)) break;
        if (is_target || event->flags & EVENT_BUBBLES) visit(ctx, stop, event, 0);
    }
    event->flags &= ~(EVENT_STOPPED | EVENT_STOPPED_AT_ONCE);
    if (!length) return;

    /* An event that never left a shadow tree tells nothing of it afterwards. */
    const EventStop *last = &path[length - 1];
    show_targets(ctx, event, last);
    if (seen_from(last->target, NULL) != last->target) value_replace(ctx, &event->target, JS_NULL);
}

/* The path ends where the target and the related target look like the same node. So when the focus
 * moves within a shadow tree, listeners outside that tree get no event. */
static void find_path(JSContext *ctx, EventTarget *target, Event *event) {
    JSValue field = target->type->stand_in ? event_get(ctx, event, "relatedTarget") : JS_NULL;
    EventTarget *related = target_of_object(field);
    for (EventTarget *at = target; at;
         at = at->type->parent && !event->path.failed ? at->type->parent(ctx, at, event) : NULL) {
        EventStop stop = {at, seen_from(target, at), seen_from(related, at)};
        if (stop.target == stop.related && (stop.target != target || stop.related != related))
            break;
        bytes_append(&event->path, &stop, sizeof stop);
    }
    JS_FreeValue(ctx, field);
}

bool event_propagate(JSContext *ctx, EventTarget *target, Event *event) {
    find_path(ctx, target, event);
    if (event->path.failed) {
        bytes_free(&event->path);
        JS_ThrowOutOfMemory(ctx);
        engine_report_exception(engine_of(ctx));
        return true;
    }
    const EventStop *path = event_first_stop(event);
    size_t length = event->path.size / sizeof *path;
    for (size_t i = 0; i < length; i++) {
        JS_DupValue(ctx, path[i].at->object);
        if (path[i].related) JS_DupValue(ctx, path[i].related->object);
    }
    event->flags |= EVENT_DISPATCHING;

    if (targets_are_emitters(ctx)) {
        show_targets(ctx, event, path);
        visit_as_emitter(ctx, target, event);
    } else {
        visit_path(ctx, path, length, event);
    }

    event->flags &= ~(EVENT_DISPATCHING | EVENT_KEEPS_TARGET);
    event->phase = PHASE_NONE;
    event->current_target = NULL;
    event->raw_value = NULL;
    for (size_t i = 0; i < length; i++) {
        JS_FreeValue(ctx, path[i].at->object);
        if (path[i].related) JS_FreeValue(ctx, path[i].related->object);
    }
    bytes_free(&event->path);
    return !(event->flags & EVENT_CANCELED);
}

bool event_dispatch(JSContext *ctx, EventTarget *target, Event *event) {
    JSValue object = JS_DupValue(ctx, target->object);
    bool allowed = target->type->dispatch ? target->type->dispatch(ctx, target, event)
                                          : event_propagate(ctx, target, event);
    JS_FreeValue(ctx, object);
    return allowed;
}

bool event_fire(JSContext *ctx, EventTarget *target, Event *event) {
    if (!event) {
        engine_report_exception(engine_of(ctx));
        return true;
    }
    bool allowed = event_dispatch(ctx, target, event);
    JS_FreeValue(ctx, event->object);
    return allowed;
}

bool event_fire_plain(JSContext *ctx, EventTarget *target, const char *type, unsigned flags) {
    return event_fire(ctx, target, event_new(ctx, &event_class, type, flags));
}

void target_emit(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst value,
                 Event *(*make_event)(JSContext *ctx, JSAtom type, void *data), void *data) {
    listeners_for_each (listener, target, type) {
        if (listener->flags & LISTENER_RAW) continue;
        Event *event = make_event(ctx, type, data);
        if (event) event->raw_value = &value;
        event_fire(ctx, target, event);
        return;
    }
    /* No listener will see this one, so it needs no object. */
    Event unseen = {.type = type, .raw_value = &value};
    JSValue object = JS_DupValue(ctx, target->object);
    visit_as_emitter(ctx, target, &unseen);
    JS_FreeValue(ctx, object);
}

typedef struct EventTask {
    Task task;
    TaskType type; /* its own, for the label */
    EventTarget *target;
    Event *event;
} EventTask;

static void event_task_free(Task *task, Loop *loop) {
    EventTask *queued = container_of(task, EventTask, task);
    JSContext *ctx = engine_of_loop(loop)->ctx;
    JS_FreeValue(ctx, queued->event->object);
    JS_FreeValue(ctx, queued->target->object);
    js_free(ctx, queued);
}

static void event_task_run(Task *task, Loop *loop) {
    EventTask *queued = container_of(task, EventTask, task);
    if (!(queued->event->flags & EVENT_DISPATCHING))
        event_dispatch(engine_of_loop(loop)->ctx, queued->target, queued->event);
    event_task_free(task, loop);
}

void event_queue(JSContext *ctx, EventTarget *target, Event *event, const char *label) {
    EventTask *queued = event ? js_malloc(ctx, sizeof *queued) : NULL;
    if (!queued) {
        if (event) JS_FreeValue(ctx, event->object);
        engine_report_exception(engine_of(ctx));
        return;
    }
    *queued = (EventTask){.type = {label, event_task_run, event_task_free}, target, event};
    JS_DupValue(ctx, target->object);
    task_init(&queued->task, &queued->type);
    agent_of(ctx)->host->queue_task(agent_of(ctx), &queued->task, NULL);
}
