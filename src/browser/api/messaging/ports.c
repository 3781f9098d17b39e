#include "browser/api/messaging/ports.h"

#include "browser/loader/resource.h"
#include "engine/bind/values.h"

typedef struct BrowserPort {
    Port port;
    int64_t task_count; /* queued or running */
} BrowserPort;

static void queue_tasks_up_to(Port *port, int64_t wanted) {
    int64_t *count = &((BrowserPort *)port)->task_count;
    while (*count < wanted && port_queue_news(port))
        ++*count;
    if (*count < wanted) engine_halt_for_memory(engine_of(port->target.ctx));
}

static bool browser_port_expect(Port *port) {
    if (port->started) queue_tasks_up_to(port, 1);
    port->due++;
    return true;
}

static void deliver_next(Port *port) {
    Message *message = endpoint_take(port->endpoint);
    port->due--;
    if (message)
        port_dispatch(port, message);
    else
        port_disconnect(port); /* its peer has closed */
}

static void browser_port_receive(Port *port, bool is_from_other_thread) {
    BrowserPort *browser_port = (BrowserPort *)port;
    if (is_from_other_thread) {
        port->due++;
        if (!port->started) return;
        browser_port->task_count++;
    }
    deliver_next(port);
    browser_port->task_count--;
    if (!port->closing) queue_tasks_up_to(port, port->due);
}

static void browser_port_start(Port *port) {
    if (port->started || port->closing) return;
    port->started = true;
    port_set_pinned(port, true);
    /* A worker's own messages are plain tasks. */
    if (port->due > 0) queue_tasks_up_to(port, port->audience ? port->due : 1);
}

/* Setting `onmessage` starts a port; addEventListener() does not. */
static void listeners_changed(JSContext *ctx, EventTarget *target, JSAtom type) {
    JSValue handler = JS_GetPropertyStr(ctx, target->object, "onmessage");
    if (JS_IsException(handler)) discard_exception(ctx);
    if (JS_IsObject(handler)) browser_port_start((Port *)target);
    JS_FreeValue(ctx, handler);
}

static const JSCFunctionListEntry members[] = {
    METHOD("postMessage", 1, port_post_message),
    METHOD("start", 0, port_start),
    METHOD("close", 0, port_close),
};

static const Interface port_interface = {
    .name = "MessagePort",
    .parent = &event_target_interface,
    .members = MEMBERS(members),
    .complete = port_define_handlers,
};

const PortRules browser_port_rules = {
    .type = {&port_interface, sizeof(BrowserPort), .finalize = port_finalize,
             .listeners_changed = listeners_changed},
    .expect = browser_port_expect,
    .receive = browser_port_receive,
    .start = browser_port_start,
    .close = port_disconnect,
    .broadcast_origin = PAGE_ORIGIN,
    .relays_broadcasts = true,
    .tolerates_closed_ports = true,
};
