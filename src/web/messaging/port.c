#include "web/messaging/port.h"

#include <stdlib.h>

#include "engine/bind/builtins.h"
#include "engine/bind/classes.h"
#include "engine/bind/values.h"
#include "web/messaging/message.h"
#include "web/messaging/message_event.h"

/* Lifetime */

static bool ports_init(JSContext *ctx, void *state) {
    Ports *ports = state;
    list_init(&ports->open);
    source_init(loop_of(ctx), &ports->broadcasts, REACH_PROCESS, "BroadcastChannel");
    ports->cluster = cluster_of(ctx);
    return ports->cluster != NULL;
}

static void ports_close(JSContext *ctx, void *state) {
    Ports *ports = state;
    /* All ports are detached first. Otherwise closing one would queue news for another. */
    list_for_each (link, &ports->open) {
        Port *port = container_of(link, Port, link);
        if (port->endpoint) endpoint_attach(port->endpoint, NULL);
    }
    while (!list_is_empty(&ports->open))
        port_disconnect(container_of(ports->open.next, Port, link));
    table_free(&ports->by_id);
    if (!agent_of(ctx)->worker) endpoints_free_lost(agent_of(ctx), ports->cluster);
}

Ports *ports_of(JSContext *ctx) {
    static const StateType type = {sizeof(Ports), ports_init, ports_close};
    return engine_state(ctx, &type);
}

JSValue port_new(JSContext *ctx, Endpoint *endpoint) {
    const PortRules *rules = port_rules(ctx);
    Ports *ports = ports_of(ctx);
    Port *port = ports ? target_new(ctx, &rules->type, JS_UNDEFINED) : NULL;
    if (!port) {
        if (endpoint) endpoint_close(agent_of(ctx), endpoint);
        return JS_EXCEPTION;
    }
    port->endpoint = endpoint;
    port->id = ++ports->last_id;
    list_append(&ports->open, &port->link);
    source_init(loop_of(ctx), &port->source, REACH_PROCESS, "MessagePort");
    if (!table_put(&ports->by_id, port->id, port) || (rules->open && !rules->open(port))) {
        JS_FreeValue(ctx, port->target.object);
        return JS_ThrowOutOfMemory(ctx);
    }
    if (endpoint)
        endpoint_attach(endpoint, port);
    else
        port_disconnect(port);
    return port->target.object;
}

Port *port_of(JSContext *ctx, JSValueConst value) {
    EventTarget *target = target_of(ctx, value);
    return target && target->type == &port_rules(ctx)->type ? (Port *)target : NULL;
}

void port_set_pinned(Port *port, bool pinned) {
    if (port->pinned == pinned) return;
    port->pinned = pinned;
    if (pinned)
        JS_DupValue(port->target.ctx, port->target.object);
    else
        JS_FreeValue(port->target.ctx, port->target.object);
}

void port_disconnect(Port *port) {
    if (list_is_empty(&port->link)) return;
    list_remove(&port->link);
    table_remove(&ports_of(port->target.ctx)->by_id, port->id);
    wait_end(loop_of(port->target.ctx), &port->source.wait);
    port->closing = true;
    Endpoint *endpoint = port->endpoint;
    port->endpoint = NULL;
    if (endpoint) endpoint_close(agent_of(port->target.ctx), endpoint);
    EventTarget *audience = port->audience;
    port->audience = NULL;
    if (audience) JS_FreeValue(port->target.ctx, audience->object);
    port_set_pinned(port, false);
}

Endpoint *port_surrender(Port *port) {
    Endpoint *endpoint = port->endpoint;
    if (endpoint) endpoint_attach(endpoint, NULL);
    port->endpoint = NULL;
    port->transferred = true;
    port_rules(port->target.ctx)->close(port);
    return endpoint;
}

void port_finalize(JSRuntime *rt, EventTarget *target) {
    port_disconnect((Port *)target);
}

/* News */

/* A task that tells a port of one message. It holds the port's id and not a pointer, since the port
 * may be closed or transferred before the task runs. */
typedef struct News {
    PostedResult posted;
    uint64_t port_id;
    Cluster *cluster; /* NULL if it comes from the port's own thread */
} News;

static void news_run(Task *task, Loop *loop) {
    News *news = container_of(task, News, posted.task);
    JSContext *ctx = engine_of_loop(loop)->ctx;
    Port *port = table_get(&ports_of(ctx)->by_id, news->port_id);
    bool is_from_other_thread = news->cluster != NULL;
    if (is_from_other_thread) cluster_receive(news->cluster, agent_of(ctx));
    free(news);
    if (!port) return;
    JSValue held = JS_DupValue(ctx, port->target.object);
    port_rules(ctx)->receive(port, is_from_other_thread);
    JS_FreeValue(ctx, held);
}

static void news_drop(Task *task, Loop *loop) {
    News *news = container_of(task, News, posted.task);
    if (news->cluster) cluster_work_end(news->cluster, agent_of_loop(loop));
    free(news);
}

static News *news_new(uint64_t port_id, Cluster *cluster) {
    static const TaskType type = {"message", news_run, news_drop};
    News *news = malloc(sizeof *news);
    if (!news) return NULL;
    task_init(&news->posted.task, &type);
    news->port_id = port_id;
    news->cluster = cluster;
    return news;
}

bool port_expect(Port *port) {
    return port_rules(port->target.ctx)->expect(port);
}

bool port_expect_from_afar(Cluster *cluster, Agent *sender, Agent *receiver,
                           const Address *address) {
    News *news = news_new(address->port_id, cluster);
    if (!news) return false;
    news->posted.source = address->source;
    cluster_post(cluster, sender, &receiver->engine.loop, &news->posted);
    return true;
}

bool port_queue_news(Port *port) {
    Agent *agent = agent_of(port->target.ctx);
    News *news = news_new(port->id, NULL);
    if (news) agent->host->queue_task(agent, &news->posted.task, NULL);
    return news != NULL;
}

/* Events and methods */

void port_dispatch(Port *port, Message *message) {
    JSContext *ctx = port->target.ctx;
    JSValue ports = JS_UNDEFINED;
    JSValue data = message_open(ctx, message, &ports);
    const char *type = JS_IsException(data) ? "messageerror" : "message";
    if (JS_IsException(data)) data = JS_GetException(ctx);
    message_event_fire(ctx, port->audience ? port->audience : &port->target, type, data, ports,
                       port->origin);
    JS_FreeValue(ctx, data);
    JS_FreeValue(ctx, ports);
}

static JSValue post(Port *port, JSValueConst value, JSValueConst transfer) {
    JSContext *ctx = port->target.ctx;
    Agent *agent = agent_of(ctx);
    /* A closed port clones like any other, and then sends nothing. */
    Message *message = message_new(ctx, value, transfer, port, "'postMessage' on 'MessagePort'");
    if (!message) return JS_EXCEPTION;
    if (port->closing) {
        message_free(agent, message);
        return JS_UNDEFINED;
    }
    PostResult result = endpoint_post(agent, port->endpoint, message);
    if (result == POST_OUT_OF_MEMORY) return JS_ThrowOutOfMemory(ctx);
    loop_offer_turn(loop_of(ctx));
    if (engine_has_stopped(&agent->engine)) return engine_stop(&agent->engine);
    const PortRules *rules = port_rules(ctx);
    return rules->report_post ? rules->report_post(ctx, result) : JS_UNDEFINED;
}

JSValue port_post_message(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = target_unwrap(ctx, self, &port_rules(ctx)->type);
    if (!port) return JS_EXCEPTION;
    if (argc == 1) return post(port, argv[0], JS_UNDEFINED);
    if (argc > 1 && JS_GetClassID(argv[1]) == JS_CLASS_ARRAY) return post(port, argv[0], argv[1]);

    JSValue transfer = builtin_call(ctx, "web/messaging/arguments", "transferOfPost", argc, argv);
    JSValue result = JS_IsException(transfer) ? transfer : post(port, argv[0], transfer);
    JS_FreeValue(ctx, transfer);
    return result;
}

JSValue port_start(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = target_unwrap(ctx, self, &port_rules(ctx)->type);
    if (port) port_rules(ctx)->start(port);
    return port ? JS_UNDEFINED : JS_EXCEPTION;
}

JSValue port_close(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = target_unwrap(ctx, self, &port_rules(ctx)->type);
    if (port) port_rules(ctx)->close(port);
    return port ? JS_UNDEFINED : JS_EXCEPTION;
}

bool port_define_handlers(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    static const char *const names[] = {"onmessage", "onmessageerror", NULL};
    return handlers_define(ctx, prototype, names);
}
