#include "browser/messaging/ports.h"

#include "engine/values.h"

static bool browser_port_expect(Port *port) {
    if (port->started) return port_queue_news(port);
    port->due++;
    return true;
}

static void browser_port_receive(Port *port) {
    if (!port->started) {
        port->due++;
        return;
    }
    Message *message = endpoint_take(port->endpoint);
    if (message)
        port_dispatch(port, message);
    else
        port_set_pinned(port, false); /* its peer has closed, so nothing more will come */
}

static void browser_port_start(Port *port) {
    if (port->started || port->closing) return;
    port->started = true;
    port_set_pinned(port, true);
    while (port->due > 0 && port_queue_news(port))
        port->due--;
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
    .type = {&port_interface, sizeof(Port), .finalize = port_finalize,
             .listeners_changed = listeners_changed},
    .expect = browser_port_expect,
    .receive = browser_port_receive,
    .start = browser_port_start,
    .close = port_disconnect,
};
