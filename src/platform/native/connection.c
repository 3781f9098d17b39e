/* How the kernel's sockets come to be connected. */
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "platform/native/socket.h"
#include "platform/posix/pipe_guard.h"

enum {
    /* A local handshake takes microseconds, unless the listener's backlog is full. */
    HANDSHAKE_LIMIT_MS = 20
};

static bool is_tcp(const NativeSocket *self) {
    return self->uv.handle.type == UV_TCP;
}

int native_socket_name(const Socket *socket, SocketEnd end, SocketAddress *address) {
    const NativeSocket *self = native_socket_of(socket);
    if (is_tcp(self)) {
        int size = sizeof *address;
        return end == SOCKET_LOCAL ? uv_tcp_getsockname(&self->uv.tcp, &address->any, &size)
                                   : uv_tcp_getpeername(&self->uv.tcp, &address->any, &size);
    }
    if (end != SOCKET_LOCAL || self->uv.handle.type != UV_NAMED_PIPE) return -EINVAL;
    size_t size = sizeof address->local.sun_path;
    address->local = (struct sockaddr_un){.sun_family = AF_UNIX};
    return uv_pipe_getsockname(&self->uv.pipe, address->local.sun_path, &size);
}

/* libuv can do this itself only from version 1.49. */
static int open_shared(NativeSocket *self, int family) {
    int fd = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0) return -errno;
    bool is_shared = setsockopt(fd, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)) == 0;
    int status = is_shared ? uv_tcp_open(&self->uv.tcp, fd) : -errno;
    if (status < 0) close(fd);
    return status;
}

/* Binds or connects to an abstract name, which libuv can do itself only from version 1.46. */
static int open_abstract(NativeSocket *self, const SocketAddress *address, bool connects) {
    socklen_t size =
        offsetof(struct sockaddr_un, sun_path) + 1 + (socklen_t)strlen(address->local.sun_path + 1);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0) return -errno;
    int result = connects ? connect(fd, &address->any, size) : bind(fd, &address->any, size);
    int status = result == 0 ? uv_pipe_open(&self->uv.pipe, fd) : -errno;
    if (status < 0) close(fd);
    return status;
}

int native_socket_bind(Socket *socket, const SocketAddress *address, bool ipv6_only) {
    NativeSocket *self = native_socket_of(socket);
    if (address_is_abstract(address)) return open_abstract(self, address, false);
    if (!is_tcp(self)) return uv_pipe_bind(&self->uv.pipe, address->local.sun_path);
    int status = self->shares_port ? open_shared(self, address->any.sa_family) : 0;
    if (status < 0) return status;
    return uv_tcp_bind(&self->uv.tcp, &address->any, ipv6_only ? UV_TCP_IPV6ONLY : 0);
}

static bool pipe_leads_outside(int fd) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid != 0 &&
           peer.pid != getpid();
}

/* Whether a socket that has begun to connect to `peer` or, with NULL, was just accepted, leads to
 * another process. In real time the answer matters little, and loopback counts as inside. In
 * virtual time the program's own connections are in memory, so this one leads outside, unless its
 * peer has already refused it or closed it. */
static bool leads_outside(const NativeSocket *self, const SocketAddress *peer) {
    int fd = native_socket_descriptor(self);
    if (!is_tcp(self)) return pipe_leads_outside(fd);
    SocketAddress found;
    if (!peer && native_socket_name(&self->base, SOCKET_REMOTE, &found) < 0) return false;
    if (!address_is_loopback(peer ? peer : &found)) return true;
    if (!self->base.stream->loop->scheduler->is_virtual) return false;
    struct pollfd entry = {.fd = fd, .events = POLLOUT | POLLRDHUP};
    poll(&entry, 1, HANDSHAKE_LIMIT_MS);
    return !(entry.revents & ~POLLOUT);
}

static void on_connection(uv_stream_t *uv, int status) {
    NativeSocket *self = uv->data;
    self->accept_status = status;
    stream_report_ready(self->base.stream);
}

int native_socket_listen(Socket *socket, int backlog) {
    return uv_listen(&native_socket_of(socket)->uv.stream, backlog, on_connection);
}

/* Accepts a connection that libuv has not seen yet. A failure is ignored here: libuv will meet it
 * too, and report it. */
static int accept_ahead(NativeSocket *server, NativeSocket *client) {
    int fd = accept4(native_socket_descriptor(server), NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0) return -EAGAIN;
    int status =
        is_tcp(client) ? uv_tcp_open(&client->uv.tcp, fd) : uv_pipe_open(&client->uv.pipe, fd);
    if (status < 0) close(fd);
    return status;
}

int native_socket_accept(Socket *server, Socket *client) {
    NativeSocket *self = native_socket_of(server), *accepted = native_socket_of(client);
    int status = self->accept_status;
    self->accept_status = 0;
    if (status == 0) status = uv_accept(&self->uv.stream, &accepted->uv.stream);
    if (status == -EAGAIN) status = accept_ahead(self, accepted);
    if (status == 0) client->stream->remote = leads_outside(accepted, NULL);
    return status;
}

static void on_connected(uv_connect_t *request, int status) {
    const NativeSocket *self = request->handle->data;
    if (self->base.stream) stream_report_finished(self->base.stream, status);
}

static void on_abstract_connected(uv_write_t *request, int status) {
    const NativeSocket *self = request->handle->data;
    if (self->base.stream) stream_report_finished(self->base.stream, 0);
}

/* It has connected at once. Writing nothing makes libuv say so from the next poll. */
static int connect_abstract(NativeSocket *self, const SocketAddress *address) {
    int status = open_abstract(self, address, true);
    if (status < 0) return status;
    pipe_guard_block();
    return uv_write(&self->request.write, &self->uv.stream, &(uv_buf_t){0}, 1,
                    on_abstract_connected);
}

int native_socket_connect(Socket *socket, const SocketAddress *address) {
    NativeSocket *self = native_socket_of(socket);
    uv_connect_t *request = &self->request.connect;
    int status = 0;
    if (is_tcp(self))
        status = uv_tcp_connect(request, &self->uv.tcp, &address->any, on_connected);
    else if (address_is_abstract(address))
        status = connect_abstract(self, address);
    else
        uv_pipe_connect(request, &self->uv.pipe, address->local.sun_path, on_connected);
    /* libuv keeps some failures for its own pending phase; the host wants them for its own. */
    if (status == 0) status = self->uv.stream.delayed_error;
    if (status == 0) socket->stream->remote = leads_outside(self, address);
    return status;
}
