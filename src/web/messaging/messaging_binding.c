#include "engine/bind/values.h"
#include "web/messaging/message.h"
#include "web/messaging/message_event.h"
#include "web/messaging/port.h"

static JSValue is_port(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, port_of(ctx, argv[0]) != NULL);
}

static JSValue open_channel(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Cluster *cluster = cluster_of(ctx);
    Endpoint *pair[2];
    if (!cluster || !endpoint_pair(agent_of(ctx), cluster, pair)) return JS_ThrowOutOfMemory(ctx);
    JSValue ports = JS_NewArray(ctx);
    for (uint32_t i = 0; i < countof(pair); i++)
        array_put(ctx, &ports, i, port_new(ctx, pair[i]));
    return ports;
}

static JSValue open_broadcast(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Cluster *cluster = cluster_of(ctx);
    const char *name = cluster ? JS_ToCString(ctx, argv[0]) : NULL;
    Endpoint *endpoint = name ? endpoint_broadcaster(cluster, name) : NULL;
    JS_FreeCString(ctx, name);
    JSValue port = endpoint ? port_new(ctx, endpoint) : JS_ThrowOutOfMemory(ctx);
    if (!JS_IsException(port)) port_of(ctx, port)->origin = port_rules(ctx)->broadcast_origin;
    return port;
}

static JSValue listen_through(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = port_of(ctx, argv[0]);
    port->audience = target_of(ctx, JS_DupValue(ctx, argv[1]));
    port_rules(ctx)->start(port);
    return JS_UNDEFINED;
}

static JSValue clone_value(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *api = JS_ToCString(ctx, argv[2]);
    Message *message = api ? message_new(ctx, argv[0], argv[1], NULL, api) : NULL;
    JS_FreeCString(ctx, api);
    if (!message) return JS_EXCEPTION;
    JSValue ports = JS_UNDEFINED, result = JS_NewArray(ctx);
    array_put(ctx, &result, 0, message_open(ctx, message, &ports));
    array_put(ctx, &result, 1, ports);
    return result;
}

static JSValue get_port_class(JSContext *ctx, JSValueConst self) {
    return interface_constructor(ctx, port_rules(ctx)->type.interface);
}

static JSValue get_event_class(JSContext *ctx, JSValueConst self) {
    return interface_constructor(ctx, &message_event_class.interface);
}

static const JSCFunctionListEntry members[] = {
    JS_CGETSET_DEF("MessagePort", get_port_class, NULL),
    JS_CGETSET_DEF("MessageEvent", get_event_class, NULL),
    JS_CFUNC_DEF("isPort", 1, is_port),
    JS_CFUNC_DEF("openChannel", 0, open_channel),
    JS_CFUNC_DEF("openBroadcast", 1, open_broadcast),
    JS_CFUNC_DEF("listenThrough", 2, listen_through),
    JS_CFUNC_DEF("cloneValue", 3, clone_value),
};

JSValue messaging_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
