#include "platform/native/socket.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/native/calls.h"
#include "platform/posix/inherited.h"
#include "platform/posix/pipe_guard.h"

_Static_assert(sizeof(Piece) == sizeof(uv_buf_t) &&
                   offsetof(Piece, size) == offsetof(uv_buf_t, len),
               "pieces are passed on as they are");

/* An empty buffer makes libuv report UV_ENOBUFS in place of reading. */
static void offer_no_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    *buffer = uv_buf_init(NULL, 0);
}

static void on_readable(uv_stream_t *uv, ssize_t count, const uv_buf_t *buffer) {
    stream_report_readable(((NativeSocket *)uv->data)->base.stream);
}

static int set_reading(Socket *socket, bool reading) {
    uv_stream_t *uv = &native_socket_of(socket)->uv.stream;
    return reading ? uv_read_start(uv, offer_no_buffer, on_readable) : uv_read_stop(uv);
}

static ssize_t read_bytes(Socket *socket, void *buffer, size_t size) {
    NativeSocket *self = native_socket_of(socket);
    ssize_t count;
    do {
        count = self->expects_descriptors ? native_socket_receive(self, buffer, size)
                                          : read(native_socket_descriptor(self), buffer, size);
    } while (count < 0 && errno == EINTR);

    return count > 0 ? count : count == 0 ? ERROR_END_OF_FILE : -errno;
}

static void end_write(NativeSocket *self) {
    free(self->unsent);
    self->unsent = NULL;
    native_socket_drop_attached(self);
}

static void on_written(uv_write_t *request, int status) {
    NativeSocket *self = request->handle->data;
    end_write(self);
    if (self->base.stream) stream_report_finished(self->base.stream, status);
}

/* A copy, because script may detach its buffers while the write is in progress. */
static char *copy_tail(const Piece *pieces, unsigned count, size_t size) {
    char *copy = malloc(size);
    while (copy && size > 0) {
        const Piece *piece = &pieces[--count];
        size_t part = piece->size < size ? piece->size : size;
        size -= part;
        if (part > 0) memcpy(copy + size, piece->data + piece->size - part, part);
    }
    return copy;
}

static int write_pieces(Socket *socket, const Piece *pieces, unsigned count, size_t size) {
    NativeSocket *self = native_socket_of(socket);
    pipe_guard_block();
    int sent = self->attached ? 0 : uv_try_write(&self->uv.stream, (const uv_buf_t *)pieces, count);
    if (sent < 0 && sent != -EAGAIN) return sent;
    if (sent > 0) size -= (size_t)sent;
    if (size == 0) return 0;

    self->unsent = copy_tail(pieces, count, size);
    if (!self->unsent) return -ENOMEM;
    uv_buf_t rest = {.base = self->unsent, .len = size};
    int status = uv_write2(&self->request.write, &self->uv.stream, &rest, 1,
                           (uv_stream_t *)self->attached, on_written);
    if (status == 0) return STREAM_IN_PROGRESS;
    end_write(self);
    return status;
}

static int shut_down(Socket *socket) {
    return shutdown(native_socket_descriptor(native_socket_of(socket)), SHUT_WR) == 0 ? 0 : -errno;
}

static bool shows_event(int fd, short event) {
    struct pollfd entry = {.fd = fd, .events = event};
    return poll(&entry, 1, 0) == 1 && (entry.revents & event);
}

static int reset_on_close(int fd) {
    struct linger at_once = {.l_onoff = 1};
    return setsockopt(fd, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) == 0 ? 0 : -errno;
}

static int set_option(int fd, int level, int name, int value) {
    return setsockopt(fd, level, name, &value, sizeof value) == 0 ? 0 : -errno;
}

/* An IPv6 socket has both, as it may carry either version. */
static int set_type_of_service(int fd, int value) {
    (void)set_option(fd, IPPROTO_IPV6, IPV6_TCLASS, value);
    return set_option(fd, IPPROTO_IP, IP_TOS, value);
}

static int take_error(int fd) {
    int error = 0;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    return -error;
}

static int set_raw(NativeSocket *self, bool raw) {
    if (self->uv.handle.type != UV_TTY) return -ENOTTY;
    int fd = native_socket_descriptor(self);
    if (raw) inherited_note_raw(fd);
    self->is_raw = raw;
    int status = uv_tty_set_mode(&self->uv.terminal, raw ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL);
    if (!raw) inherited_restore(fd);
    return status;
}

static int64_t control(Socket *socket, SocketControl which, int value) {
    NativeSocket *self = native_socket_of(socket);
    bool is_tcp = self->uv.handle.type == UV_TCP;
    int fd = native_socket_descriptor(self);
    switch (which) {
    case SOCKET_SET_NO_DELAY:
        return is_tcp ? uv_tcp_nodelay(&self->uv.tcp, value) : 0;
    case SOCKET_SET_KEEP_ALIVE:
        return is_tcp ? uv_tcp_keepalive(&self->uv.tcp, value > 0, (unsigned)value) : 0;
    case SOCKET_SET_PROBE_INTERVAL:
        return is_tcp ? set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, value) : 0;
    case SOCKET_SET_PROBE_COUNT:
        return is_tcp ? set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, value) : 0;
    case SOCKET_SET_TYPE_OF_SERVICE:
        return is_tcp ? set_type_of_service(fd, value) : 0;
    case SOCKET_SHARE_PORT:
        self->shares_port = true;
        return 0;
    case SOCKET_ATTACH_DESCRIPTOR:
        return native_socket_attach(self, value);
    case SOCKET_EXPECT_DESCRIPTORS:
        self->expects_descriptors = true;
        return 0;
    case SOCKET_TAKE_DESCRIPTOR:
        return native_socket_take_received(self);
    case SOCKET_SET_RAW:
        return set_raw(self, value);
    case SOCKET_RESET_ON_CLOSE:
        return reset_on_close(fd);
    case SOCKET_DESCRIPTOR:
        return fd;
    case SOCKET_UNSENT:
        return (int64_t)uv_stream_get_write_queue_size(&self->uv.stream);
    case SOCKET_IS_HUNG_UP:
        return shows_event(fd, POLLHUP);
    case SOCKET_HAS_BACKLOG:
        return shows_event(fd, POLLIN);
    case SOCKET_TAKE_ERROR:
        return take_error(fd);
    }
    return -EINVAL;
}

static void on_closed(uv_handle_t *handle) {
    NativeSocket *self = handle->data;
    free(self->unsent);
    free(self);
}

static void close_socket(Socket *socket) {
    NativeSocket *self = native_socket_of(socket);
    if (self->is_raw) set_raw(self, false);
    inherited_restore(native_socket_descriptor(self));
    socket->stream = NULL;
    uv_close(&self->uv.handle, on_closed);
    native_socket_drop_attached(self);
    native_socket_drop_received(self);
}

static const SocketType native_type = {
    .bind = native_socket_bind,
    .listen = native_socket_listen,
    .accept = native_socket_accept,
    .connect = native_socket_connect,
    .name = native_socket_name,
    .set_reading = set_reading,
    .read = read_bytes,
    .write = write_pieces,
    .shut_down = shut_down,
    .control = control,
    .close = close_socket,
};

static int init_handle(NativeSocket *self, const Stream *stream, int fd) {
    uv_loop_t *uv = io_uv_loop(stream->loop);
    if (stream->kind == STREAM_TERMINAL) return uv_tty_init(uv, &self->uv.terminal, fd, true);
    return stream->kind == STREAM_TCP ? uv_tcp_init(uv, &self->uv.tcp)
                                      : uv_pipe_init(uv, &self->uv.pipe, false);
}

int native_open_socket(Stream *stream, int fd, Socket **socket) {
    NativeSocket *self = calloc(1, sizeof *self);
    int status = self ? init_handle(self, stream, fd) : -ENOMEM;
    if (status < 0) {
        free(self);
        return status;
    }
    self->base = (Socket){&native_type, stream};
    self->uv.handle.data = self;
    self->received = NO_DESCRIPTOR;
    if (fd != NO_DESCRIPTOR && stream->kind != STREAM_TERMINAL) {
        inherited_note_non_blocking(fd);
        status = stream->kind == STREAM_TCP ? uv_tcp_open(&self->uv.tcp, fd)
                                            : uv_pipe_open(&self->uv.pipe, fd);
    }
    if (status < 0)
        close_socket(&self->base);
    else
        *socket = &self->base;
    return status;
}
