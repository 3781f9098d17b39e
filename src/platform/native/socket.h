/* The kernel's sockets, pipes and terminals. */
#ifndef GYRE_PLATFORM_NATIVE_SOCKET_H
#define GYRE_PLATFORM_NATIVE_SOCKET_H

#include "platform/native/io.h"
#include "platform/socket_type.h"

typedef struct NativeSocket {
    Socket base; /* which has no stream once it is closing */
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
        uv_tty_t terminal;
    } uv;
    union {
        uv_connect_t connect;
        uv_write_t write;
    } request;
    char *unsent;
    int accept_status;
    uv_pipe_t *attached; /* holds the descriptor that goes with a write */
    int received;        /* a descriptor that has come, or NO_DESCRIPTOR */
    bool expects_descriptors, shares_port;
    bool is_raw; /* a terminal whose mode must be restored */
} NativeSocket;

static inline NativeSocket *native_socket_of(const Socket *socket) {
    return container_of(socket, NativeSocket, base);
}

/* Negative if it has none yet. */
static inline int native_socket_descriptor(const NativeSocket *self) {
    int fd;
    int status = uv_fileno(&self->uv.handle, &fd);
    return status < 0 ? status : fd;
}

/* connection.c: the part of its SocketType that makes connections. */
int native_socket_bind(Socket *socket, const SocketAddress *address, bool ipv6_only);
int native_socket_listen(Socket *socket, int backlog);
int native_socket_accept(Socket *server, Socket *client);
int native_socket_connect(Socket *socket, const SocketAddress *address);
int native_socket_name(const Socket *socket, SocketEnd end, SocketAddress *address);

/* descriptors.c: passing descriptors over a Unix socket. */
int native_socket_attach(NativeSocket *self, int fd);
void native_socket_drop_attached(NativeSocket *self);
/* As read(), but it also keeps a descriptor that comes with the bytes. */
ssize_t native_socket_receive(NativeSocket *self, void *buffer, size_t size);
int native_socket_take_received(NativeSocket *self);
void native_socket_drop_received(NativeSocket *self);

#endif
