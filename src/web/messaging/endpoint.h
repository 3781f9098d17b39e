/* An endpoint is the part of a port that belongs to no thread: its queue of messages, and its peer.
 * Transferring a port moves its endpoint. These functions are called on the thread of `agent`, and
 * take the cluster's lock.
 *
 * A message joins the queue at once, where receiveMessageOnPort() can find it. The receiver is told
 * of it separately, and that notice is called its news. News from another thread goes through the
 * scheduler, which may delay it. */
#ifndef GYRE_WEB_MESSAGING_ENDPOINT_H
#define GYRE_WEB_MESSAGING_ENDPOINT_H

#include "engine/clone/clone.h"
#include "web/threads/cluster.h"

typedef struct Port Port;
typedef struct Endpoint Endpoint;

typedef struct Message {
    Link link;
    Cluster *cluster;
    Clone clone;
    uint32_t endpoint_count;
    uint32_t listed_count; /* the first so many were in its transfer list; the rest serve streams */
    Endpoint *endpoints[]; /* of the ports that it transfers; an entry may be NULL */
} Message;

/* Makes two that speak to each other. False when out of memory. */
bool endpoint_pair(Agent *agent, Cluster *cluster, Endpoint *pair[2]);
/* Makes one that speaks to every other of that name. NULL when out of memory. */
Endpoint *endpoint_broadcaster(Cluster *cluster, const char *name);
/* Frees it with its queue. Its peer gets news of that, after that of the last message. */
void endpoint_close(Agent *agent, Endpoint *endpoint);

/* From now on, news goes to `port`, starting with that of the messages already queued. With NULL,
 * it goes to nobody. */
void endpoint_attach(Endpoint *endpoint, Port *port);

typedef enum PostResult {
    POST_SENT,
    POST_UNHEARD,   /* the peer has closed */
    POST_TO_ITSELF, /* the message held its own receiver, and both are lost */
    POST_OUT_OF_MEMORY
} PostResult;

/* Consumes `message`. */
PostResult endpoint_post(Agent *agent, Endpoint *sender, Message *message);
/* The next message, or NULL. */
Message *endpoint_take(Endpoint *endpoint);
/* Whether the peer has closed, and all that it sent has been taken. */
bool endpoint_is_exhausted(Endpoint *endpoint);

/* Closes the ports that it still carries. Accepts NULL. */
void message_free(Agent *agent, Message *message);
/* Makes all replies to `agent`, over the ports that `message` carries, come from `source`. The
 * scheduler then keeps them in order with each other. */
void message_reply_by(const Message *message, Agent *agent, const Source *source);

/* The main agent's last act: frees the ports that were posted into each other's queues. */
void endpoints_free_lost(Agent *agent, Cluster *cluster);

#endif
