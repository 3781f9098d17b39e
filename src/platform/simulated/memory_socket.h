/* A socket of the simulated platform. A connection between two of them is in memory alone, and
 * behaves as Linux's does on loopback.
 *
 * Each starts out with a real socket too. A listener keeps that one, so that other programs can
 * reach it. When a socket turns out to lead to another program, the real one replaces it. */
#ifndef GYRE_PLATFORM_SIMULATED_MEMORY_SOCKET_H
#define GYRE_PLATFORM_SIMULATED_MEMORY_SOCKET_H

#include "platform/simulated/poller.h"
#include "platform/socket_type.h"

/* One end of a connection. */
typedef struct ConnectionEnd {
    Link link;                   /* among its listener's, until it is accepted */
    struct MemorySocket *socket; /* NULL until then */
    struct ConnectionEnd *peer;  /* NULL once that has closed */
    bool is_tcp;
    SocketAddress local, remote;

    Bytes inbox;
    size_t consumed;
    bool has_sent_end, has_received_end, is_reset;
    int error; /* what the next call fails with, once */
} ConnectionEnd;

typedef struct MemorySocket {
    Socket base;
    Pollable pollable;
    Socket *real; /* the machine's; may be NULL */

    ConnectionEnd *end; /* NULL until it is connected */
    bool is_connecting, is_reading, resets_on_close;

    /* Once it is bound: */
    bool is_bound, is_ipv6_only, has_fixed_port;
    SocketAddress address;
    int bind_error;  /* as in libuv, EADDRINUSE is kept for the next call */
    Bytes real_path; /* of a Unix socket */
    bool owns_file;  /* in a private view */
    bool binds_late; /* the machine's socket does not have its abstract name yet */

    /* Once it listens: */
    Link listener_link;
    Link backlog;
    ConnectionEnd *offered; /* the connection that the stream has been reported ready for */
    int backlog_size;
    bool listens_late; /* the machine's socket does not listen yet */
    int open_error;    /* why the real socket could not listen late; the next accept gives it */
} MemorySocket;

static inline MemorySocket *memory_socket_of(const Socket *socket) {
    return container_of(socket, MemorySocket, base);
}

static inline bool memory_socket_listens(const MemorySocket *self) {
    return !list_is_empty(&self->listener_link);
}

#define listeners_for_each(listener, world)                                                        \
    for (MemorySocket *listener =                                                                  \
             container_of((world)->listeners.next, MemorySocket, listener_link);                   \
         &listener->listener_link != &(world)->listeners;                                          \
         listener = container_of(listener->listener_link.next, MemorySocket, listener_link))

static inline World *world_of_socket(const MemorySocket *self) {
    return world_of(self->pollable.loop);
}

/* memory_socket.c */
int memory_socket_open(Stream *stream, int fd, Socket **socket);
void memory_socket_close_real(MemorySocket *self);
/* Hands the stream over to the real socket, if there is one, and frees this one. */
void memory_socket_become_real(MemorySocket *self);
/* Makes it one end of a connection in memory. */
void memory_socket_attach(MemorySocket *self, ConnectionEnd *end);
/* Tells the poller that the socket may be ready. `loop` is that of the socket which caused this,
 * and may be another thread's. */
void memory_socket_notify(MemorySocket *self, const Loop *loop);

/* connection_end.c */
ssize_t end_read(ConnectionEnd *self, void *buffer, size_t size);
int end_write(ConnectionEnd *self, const Piece *pieces, unsigned count);
int end_shut_down(ConnectionEnd *self);
void end_close(ConnectionEnd *self, const Loop *loop, bool resets);
int end_take_error(ConnectionEnd *self);
bool end_is_readable(const ConnectionEnd *self);
bool end_is_hung_up(const ConnectionEnd *self);
size_t end_unsent(const ConnectionEnd *self);

/* listener.c */
int listener_listen(Socket *socket, int backlog);
int listener_accept(Socket *server, Socket *client);
void listener_offer(MemorySocket *self);
/* For any socket that closes. */
void listener_close(MemorySocket *self);
/* Makes the real sockets listen, since another program may be about to connect. */
void listeners_open_real(World *world);

/* bind.c */
int memory_socket_bind(Socket *socket, const SocketAddress *address, bool ipv6_only);
/* Whether a listener of this world is in the way of its Internet address. */
bool memory_socket_address_is_taken(const MemorySocket *self);
/* The one that would answer at an Internet address, a real path or an abstract name; or NULL. */
MemorySocket *listener_at_address(World *world, const SocketAddress *address);
MemorySocket *listener_at_path(World *world, const char *real_path);
MemorySocket *listener_at_name(World *world, const SocketAddress *address);
/* Whether the real port is taken only because another fork of this world listened on it. */
bool port_is_held_by_fork(const World *world, int port);
/* A port that no listener of this world has, for a socket that the machine has given none. */
int port_make(World *world);
void listeners_before_fork(World *world);

/* connect.c */
int memory_socket_connect(Socket *socket, const SocketAddress *address);

#endif
