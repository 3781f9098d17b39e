/* MessagePort, as far as the hosts agree. When a message is delivered is up to their PortRules. */
#ifndef GYRE_WEB_MESSAGING_PORT_H
#define GYRE_WEB_MESSAGING_PORT_H

#include "web/events/event.h"
#include "web/messaging/endpoint.h"

struct Port {
    EventTarget target;
    Endpoint *endpoint; /* NULL once it is closed or transferred */
    Link link;          /* in the agent's Ports */
    uint64_t id;
    Source source;
    EventTarget
        *audience;      /* NULL, or who gets its events instead: a Worker, say. Held while open */
    const char *origin; /* of its events; NULL for the empty one */
    int64_t due;        /* messages whose news has come, less those that it has taken */
    bool started, closing, transferred, pinned;
};

typedef struct PortRules {
    TargetType type; /* which ends in port_finalize() */
    /* The port is new. May be NULL. False with an exception pending. */
    bool (*open)(Port *port);
    /* A message from this thread is on its way. False when out of memory. */
    bool (*expect)(Port *port);
    /* In a task: news of one message has come (see endpoint.h). It is `is_from_other_thread` if it
     * came through the scheduler, as from another thread, and not from port_queue_news(). */
    void (*receive)(Port *port, bool is_from_other_thread);
    void (*start)(Port *port);
    /* Ends in port_disconnect(), at once or from a task. */
    void (*close)(Port *port);
    const char *broadcast_origin; /* the `origin` of a BroadcastChannel's events; may be NULL */
    /* What postMessage() returns once the message is on its way. NULL for undefined. */
    JSValue (*report_post)(JSContext *ctx, PostResult result);
    /* As in Chromium, where another process relays broadcasts: they are delayed even within one
     * thread, and a closing worker cannot send any. */
    bool relays_broadcasts;
    /* A closed port can be sent, and neither checks nor takes the ports that it is asked to send.
     */
    bool tolerates_closed_ports;
} PortRules;

/* One agent's open ports. */
typedef struct Ports {
    Cluster *cluster;
    Link open; /* a new port joins the end; the host's rules may move it */
    Table by_id;
    uint64_t last_id;
    Source broadcasts; /* one for all its BroadcastChannels, so that they keep their order */
} Ports;

/* NULL with an exception pending. */
Ports *ports_of(JSContext *ctx);

static inline const PortRules *port_rules(JSContext *ctx) {
    return agent_of(ctx)->host->ports;
}

/* Consumes `endpoint`. With NULL, the port is closed from the start. */
JSValue port_new(JSContext *ctx, Endpoint *endpoint);
/* NULL, with no exception, if `value` is not a port. */
Port *port_of(JSContext *ctx, JSValueConst value);
/* Closes the port, and gives its endpoint, if it still has one, to the caller. */
Endpoint *port_surrender(Port *port);
/* Closes the endpoint, and lets go of the port, which may free it. */
void port_disconnect(Port *port);
/* A pinned port lives though no script can reach it. Unpinning may free it. */
void port_set_pinned(Port *port, bool pinned);

/* All that another thread knows of a port. */
typedef struct Address {
    uint64_t port_id;
    Source source;
} Address;

/* News of one message. False when out of memory. */
bool port_expect(Port *port);
bool port_expect_from_afar(Cluster *cluster, Agent *sender, Agent *receiver,
                           const Address *address);
/* Has the rules' `receive` called from an ordinary task. False when out of memory. */
bool port_queue_news(Port *port);

/* In a task: fires 'message', or 'messageerror'. Consumes `message`. */
void port_dispatch(Port *port, Message *message);

/* The methods that both hosts have. */
JSValue port_post_message(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
JSValue port_start(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
JSValue port_close(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
bool port_define_handlers(JSContext *ctx, const Interface *interface, JSValueConst prototype);

void port_finalize(JSRuntime *rt, EventTarget *target);

#endif
