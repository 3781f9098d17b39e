/* What carries a stream's bytes: the kernel, or memory. The stream keeps the waits and the tasks.
 */
#ifndef GYRE_PLATFORM_SOCKET_TYPE_H
#define GYRE_PLATFORM_SOCKET_TYPE_H

#include "platform/socket.h"

/* `accept` and `connect` set the `remote` of the stream that they connect, and may give it another
 * socket. */
typedef struct SocketType {
    int (*bind)(Socket *socket, const SocketAddress *address, bool ipv6_only);
    /* Reports the stream ready for one connection, and then waits until that is accepted. */
    int (*listen)(Socket *socket, int backlog);
    int (*accept)(Socket *server, Socket *client);
    /* After 0, the stream is reported finished. */
    int (*connect)(Socket *socket, const SocketAddress *address);
    int (*name)(const Socket *socket, SocketEnd end, SocketAddress *address);

    /* While it is set, each poll reports the stream readable if it is. */
    int (*set_reading)(Socket *socket, bool reading);
    ssize_t (*read)(Socket *socket, void *buffer, size_t size);
    /* `size` is that of all the pieces, and above zero. */
    int (*write)(Socket *socket, const Piece *pieces, unsigned count, size_t size);
    int (*shut_down)(Socket *socket);
    int64_t (*control)(Socket *socket, SocketControl control, int value);
    void (*close)(Socket *socket); /* and frees it */
} SocketType;

struct Socket {
    const SocketType *type;
    Stream *stream;
};

/* What a socket tells its stream. */
void stream_report_readable(Stream *stream);
void stream_report_ready(Stream *stream);
void stream_report_finished(Stream *stream, int status);

#endif
