/* A socket carries a stream's bytes, through the kernel or through memory. The waits and the tasks
 * belong to the stream, and so are the same for both. */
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
    /* If this returns 0, the outcome comes later, through stream_report_finished(). */
    int (*connect)(Socket *socket, const SocketAddress *address);
    int (*name)(const Socket *socket, SocketEnd end, SocketAddress *address);

    /* While `reading` is true, each poll that finds data or an end calls
     * stream_report_readable(). */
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
