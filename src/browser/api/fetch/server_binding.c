/* What server_transport.js needs of the page's server. */
#include "agent/server.h"
#include "browser/loop/exchanges.h"
#include "engine/bind/objects.h"

static JSValue open_exchange(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *name = JS_ToCString(ctx, argv[0]);
    uint32_t id = name ? exchange_open(browser_of(ctx), name) : 0;
    JS_FreeCString(ctx, name);
    return id ? JS_NewUint32(ctx, id) : JS_EXCEPTION;
}

static Exchange *exchange_of(JSContext *ctx, JSValueConst id) {
    uint32_t number = 0;
    JS_ToUint32(ctx, &number, id);
    return exchange_find(browser_of(ctx), number);
}

static JSValue send_part(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Exchange *exchange = exchange_of(ctx, argv[0]);
    if (exchange) exchange_send_part(browser_of(ctx), exchange, argv[1]);
    return JS_UNDEFINED;
}

static JSValue close_exchange(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Exchange *exchange = exchange_of(ctx, argv[0]);
    if (exchange) exchange_close(browser_of(ctx), exchange);
    return JS_UNDEFINED;
}

static JSValue get_address(JSContext *ctx, JSValueConst self) {
    const Server *server = agent_of(ctx)->settings->server;
    if (!server) return JS_UNDEFINED;
    JSValue address = JS_NewObject(ctx);
    if (!object_set(ctx, address, "host", JS_NewString(ctx, server_host(server))) ||
        !object_set(ctx, address, "port", JS_NewInt32(ctx, server_port(server))))
        value_replace(ctx, &address, JS_EXCEPTION);
    return address;
}

static const JSCFunctionListEntry members[] = {
    JS_CGETSET_DEF("serverAddress", get_address, NULL),
    JS_CFUNC_DEF("openExchange", 1, open_exchange),
    JS_CFUNC_DEF("sendPart", 2, send_part),
    JS_CFUNC_DEF("closeExchange", 1, close_exchange),
};

JSValue server_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
