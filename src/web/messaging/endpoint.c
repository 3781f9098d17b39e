#include "web/messaging/endpoint.h"

#include <stdlib.h>
#include <string.h>

#include "web/messaging/port.h"
#include "web/threads/worker.h"

struct Endpoint {
    Link link; /* in the cluster's `endpoints` or `broadcasters` */
    Cluster *cluster;
    Link messages;
    Endpoint *peer;
    bool is_broadcaster;

    Port *port;   /* NULL while it travels. Only the port's own thread may follow this */
    Agent *agent; /* the port's */
    Address address;
    char name[];
};

static Endpoint *endpoint_new(Cluster *cluster, Link *list, const char *name) {
    size_t size = strlen(name) + 1;
    Endpoint *endpoint = calloc(1, sizeof *endpoint + size);
    if (!endpoint) return NULL;
    endpoint->cluster = cluster;
    endpoint->is_broadcaster = list == &cluster->broadcasters;
    list_init(&endpoint->messages);
    memcpy(endpoint->name, name, size);
    cluster_lock(cluster);
    list_append(list, &endpoint->link);
    cluster_unlock(cluster);
    return endpoint;
}

bool endpoint_pair(Agent *agent, Cluster *cluster, Endpoint *pair[2]) {
    pair[0] = endpoint_new(cluster, &cluster->endpoints, "");
    pair[1] = pair[0] ? endpoint_new(cluster, &cluster->endpoints, "") : NULL;
    if (!pair[1]) {
        if (pair[0]) endpoint_close(agent, pair[0]);
        return false;
    }
    pair[0]->peer = pair[1];
    pair[1]->peer = pair[0];
    return true;
}

Endpoint *endpoint_broadcaster(Cluster *cluster, const char *name) {
    return endpoint_new(cluster, &cluster->broadcasters, name);
}

/* With the lock held, which keeps the receiver's loop alive. False when out of memory. */
static bool send_news(Agent *sender, Endpoint *receiver) {
    if (!receiver->port) return true;
    bool is_relayed = receiver->is_broadcaster && sender->host->ports->relays_broadcasts;
    if (receiver->agent == sender && !is_relayed) return port_expect(receiver->port);
    return port_expect_from_afar(receiver->cluster, sender, receiver->agent, &receiver->address);
}

static bool is_hung_up(const Endpoint *endpoint) {
    return !endpoint->peer && !endpoint->is_broadcaster;
}

/* Moves its messages to `orphans`, rather than freeing them and so recursing into their ports. */
static void endpoint_free(Agent *agent, Endpoint *endpoint, Link *orphans) {
    Cluster *cluster = endpoint->cluster;
    cluster_lock(cluster);
    list_remove(&endpoint->link);
    list_splice(orphans, &endpoint->messages);
    if (endpoint->peer) {
        endpoint->peer->peer = NULL;
        send_news(agent, endpoint->peer); /* if this fails, the peer merely stays open */
    }
    cluster_unlock(cluster);
    free(endpoint);
}

static void messages_free(Agent *agent, Link *messages) {
    for (Link *link; (link = list_shift(messages));) {
        Message *message = container_of(link, Message, link);
        for (uint32_t i = 0; i < message->endpoint_count; i++) {
            if (message->endpoints[i]) endpoint_free(agent, message->endpoints[i], messages);
        }
        clone_free(&message->clone);
        free(message);
    }
}

void message_free(Agent *agent, Message *message) {
    if (!message) return;
    Link messages;
    list_init(&messages);
    list_append(&messages, &message->link);
    messages_free(agent, &messages);
}

void endpoint_close(Agent *agent, Endpoint *endpoint) {
    Link messages;
    list_init(&messages);
    endpoint_free(agent, endpoint, &messages);
    messages_free(agent, &messages);
}

void endpoints_free_lost(Agent *agent, Cluster *cluster) {
    Link messages;
    list_init(&messages);
    list_for_each (link, &cluster->endpoints)
        list_splice(&messages, &container_of(link, Endpoint, link)->messages);
    messages_free(agent, &messages);
}

void endpoint_attach(Endpoint *endpoint, Port *port) {
    cluster_lock(endpoint->cluster);
    endpoint->port = port;
    if (port) {
        endpoint->agent = agent_of(port->target.ctx);
        const Source *broadcasts = &ports_of(port->target.ctx)->broadcasts;
        endpoint->address =
            (Address){port->id, endpoint->is_broadcaster ? *broadcasts : port->source};
        list_for_each (link, &endpoint->messages)
            port_expect(port);
        if (is_hung_up(endpoint)) port_expect(port);
    }
    cluster_unlock(endpoint->cluster);
}

void message_reply_by(const Message *message, Agent *agent, const Source *source) {
    cluster_lock(message->cluster);
    for (uint32_t i = 0; i < message->endpoint_count; i++) {
        Endpoint *home = message->endpoints[i] ? message->endpoints[i]->peer : NULL;
        if (home && home->port && home->agent == agent) home->address.source = *source;
    }
    cluster_unlock(message->cluster);
}

static bool enqueue(Agent *sender, Endpoint *receiver, Message *message) {
    if (!send_news(sender, receiver)) return false;
    list_append(&receiver->messages, &message->link);
    return true;
}

static PostResult broadcast(Agent *agent, Endpoint *sender, const Message *message) {
    if (agent->host->ports->relays_broadcasts && agent->worker && agent->worker->closing)
        return POST_SENT;
    list_for_each (link, &sender->cluster->broadcasters) {
        Endpoint *receiver = container_of(link, Endpoint, link);
        if (receiver == sender || strcmp(receiver->name, sender->name) != 0) continue;
        Message *copy = calloc(1, sizeof *copy);
        if (!copy || !clone_duplicate(&copy->clone, &message->clone) ||
            !enqueue(agent, receiver, copy)) {
            message_free(agent, copy);
            return POST_OUT_OF_MEMORY;
        }
    }
    return POST_SENT;
}

static PostResult send_to_peer(Agent *agent, Endpoint *sender, Message *message) {
    if (!sender->peer) return POST_UNHEARD;
    for (uint32_t i = 0; i < message->endpoint_count; i++) {
        if (message->endpoints[i] == sender->peer) return POST_TO_ITSELF;
    }
    return enqueue(agent, sender->peer, message) ? POST_SENT : POST_OUT_OF_MEMORY;
}

PostResult endpoint_post(Agent *agent, Endpoint *sender, Message *message) {
    cluster_lock(sender->cluster);
    PostResult result = sender->is_broadcaster ? broadcast(agent, sender, message)
                                               : send_to_peer(agent, sender, message);
    cluster_unlock(sender->cluster);
    if (sender->is_broadcaster || result != POST_SENT) message_free(agent, message);
    return result;
}

Message *endpoint_take(Endpoint *endpoint) {
    cluster_lock(endpoint->cluster);
    Link *link = list_shift(&endpoint->messages);
    cluster_unlock(endpoint->cluster);
    return link ? container_of(link, Message, link) : NULL;
}

bool endpoint_is_exhausted(Endpoint *endpoint) {
    cluster_lock(endpoint->cluster);
    bool exhausted = is_hung_up(endpoint) && list_is_empty(&endpoint->messages);
    cluster_unlock(endpoint->cluster);
    return exhausted;
}
