/* How streams come to be connected: TCP, and Unix sockets, which are pipes with a path. */
#ifndef GYRE_IO_SOCKET_H
#define GYRE_IO_SOCKET_H

#include "base/bytes.h"
#include "io/stream.h"

typedef union SocketAddress {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

typedef enum SocketEnd {
    SOCKET_LOCAL,
    SOCKET_REMOTE
} SocketEnd;

/* `name` is a numeric host, or a path for a pipe, which ignores the port. */
int socket_bind(Stream *stream, const char *name, int port, bool ipv6_only);
int socket_listen(Stream *stream, int backlog);
/* When a listening stream is ready. `client` is new, and of the same kind. UV_EAGAIN if no
 * connection is to be had after all. */
int socket_accept(Stream *server, Stream *client);
/* Node accepts one connection in each turn. gyre's turns are slower, so under load the last of many
 * would time out. After each accept, this tells whether to take another at once. */
bool socket_backlog_is_overdue(Stream *server);
/* STREAM_IN_PROGRESS, and `finished` will follow; or an error. */
int socket_connect(Stream *stream, const char *name, int port);

int socket_set_no_delay(Stream *stream, bool no_delay);
/* Makes closing send a reset. */
int socket_reset_on_close(Stream *stream);

/* The open TCP sockets that do not listen and are referenced, whether or not they are being read.
 */
size_t socket_count_referenced(Loop *loop);

int socket_name(const Stream *stream, SocketEnd end, SocketAddress *address);
/* For traces. Appends nothing unless the other end has an Internet address. */
void socket_describe_peer(const Stream *stream, Bytes *text);
/* Negative unless it is an Internet address. */
int socket_address_port(const struct sockaddr *address);

#endif
