/* How streams come to be connected: TCP, and Unix sockets, which are pipes with a path. */
#ifndef GYRE_PLATFORM_SOCKET_H
#define GYRE_PLATFORM_SOCKET_H

#include "platform/address.h"
#include "platform/stream.h"

typedef enum SocketEnd {
    SOCKET_LOCAL,
    SOCKET_REMOTE
} SocketEnd;

int socket_bind_to(Stream *stream, const SocketAddress *address, bool ipv6_only);
int socket_listen(Stream *stream, int backlog);
/* When a listening stream is ready. `client` is new, and of the same kind. -EAGAIN if no
 * connection is to be had after all. */
int socket_accept(Stream *server, Stream *client);
/* libuv accepts one connection in each turn. gyre's turns are slower, so under load the last of
 * many would time out. After each accept, this tells whether to take another at once. */
bool socket_backlog_is_overdue(Stream *server);
/* STREAM_IN_PROGRESS, and `finished` will follow; or an error. */
int socket_connect_to(Stream *stream, const SocketAddress *address);

/* The same for TCP, from a numeric host. */
int socket_bind(Stream *stream, const char *host, int port, bool ipv6_only);
int socket_connect(Stream *stream, const char *host, int port);

/* For a socket that listens or connects, and whose owner lets the scheduler delay whole messages
 * instead of its events. Connections that it accepts follow it. */
void socket_forbid_delays(Stream *stream);

/* The open TCP sockets that do not listen and are referenced, whether or not they are being read.
 */
size_t socket_count_referenced(Loop *loop);

/* Of a TCP socket only. */
int socket_name(const Stream *stream, SocketEnd end, SocketAddress *address);

#endif
