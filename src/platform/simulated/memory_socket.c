#include "platform/simulated/memory_socket.h"

#include <stdlib.h>

void memory_socket_notify(MemorySocket *self, const Loop *loop) {
    if (!self) return;
    pollable_notify(&self->pollable);
    if (self->pollable.loop != loop) loop_wake(self->pollable.loop);
}

static bool is_ready(const Pollable *pollable) {
    const MemorySocket *self = container_of(pollable, MemorySocket, pollable);
    if (memory_socket_listens(self)) return !list_is_empty(&self->backlog);
    return self->is_connecting || (self->end && end_is_readable(self->end));
}

static void report(Pollable *pollable) {
    MemorySocket *self = container_of(pollable, MemorySocket, pollable);
    if (memory_socket_listens(self)) {
        listener_offer(self);
    } else if (self->is_connecting) {
        self->is_connecting = false;
        pollable_set_watched(pollable, self->is_reading);
        stream_report_finished(self->base.stream, end_take_error(self->end));
    } else {
        stream_report_readable(self->base.stream);
    }
}

static int name(const Socket *socket, SocketEnd which, SocketAddress *address) {
    const MemorySocket *self = memory_socket_of(socket);
    const ConnectionEnd *end = self->end;
    if (self->bind_error) return self->bind_error;
    if (which == SOCKET_REMOTE) {
        if (!end || end_is_hung_up(end)) return -ENOTCONN;
        *address = end->remote;
    } else {
        if (!end && !self->is_bound) return -EBADF;
        *address = end ? end->local : self->address;
    }
    return 0;
}

static int set_reading(Socket *socket, bool reading) {
    MemorySocket *self = memory_socket_of(socket);
    if (!self->end) return reading ? -ENOTCONN : 0;
    self->is_reading = reading;
    pollable_set_watched(&self->pollable, reading || self->is_connecting);
    return 0;
}

static ssize_t read_bytes(Socket *socket, void *buffer, size_t size) {
    ConnectionEnd *end = memory_socket_of(socket)->end;
    return end ? end_read(end, buffer, size) : -ENOTCONN;
}

static int write_pieces(Socket *socket, const Piece *pieces, unsigned count, size_t size) {
    ConnectionEnd *end = memory_socket_of(socket)->end;
    return end ? end_write(end, pieces, count) : -EBADF;
}

static int shut_down(Socket *socket) {
    ConnectionEnd *end = memory_socket_of(socket)->end;
    return end ? end_shut_down(end) : -ENOTCONN;
}

static int64_t control(Socket *socket, SocketControl which, int value) {
    MemorySocket *self = memory_socket_of(socket);
    if (self->real) return self->real->type->control(self->real, which, value);
    ConnectionEnd *end = self->end;
    switch (which) {
    case SOCKET_SET_NO_DELAY:
    case SOCKET_SET_KEEP_ALIVE:
    case SOCKET_SET_PROBE_INTERVAL:
    case SOCKET_SET_PROBE_COUNT:
    case SOCKET_SET_TYPE_OF_SERVICE:
        return 0;
    case SOCKET_SET_RAW:
        return -ENOTTY;
    case SOCKET_RESET_ON_CLOSE:
        self->resets_on_close = true;
        return 0;
    case SOCKET_DESCRIPTOR:
    case SOCKET_SHARE_PORT:
    case SOCKET_ATTACH_DESCRIPTOR:
    case SOCKET_EXPECT_DESCRIPTORS:
    case SOCKET_TAKE_DESCRIPTOR:
        return -ENOTSUP;
    case SOCKET_UNSENT:
        return end ? (int64_t)end_unsent(end) : 0;
    case SOCKET_IS_HUNG_UP:
        return end && end_is_hung_up(end);
    case SOCKET_HAS_BACKLOG:
        return !list_is_empty(&self->backlog);
    case SOCKET_TAKE_ERROR:
        return end ? end_take_error(end) : 0;
    }
    return -EINVAL;
}

void memory_socket_close_real(MemorySocket *self) {
    if (self->real) self->real->type->close(self->real);
    self->real = NULL;
}

static void close_socket(Socket *socket) {
    MemorySocket *self = memory_socket_of(socket);
    memory_socket_close_real(self);
    listener_close(self);
    if (self->end) end_close(self->end, socket->stream->loop, self->resets_on_close);
    pollable_destroy(&self->pollable);
    free(self);
}

void memory_socket_become_real(MemorySocket *self) {
    if (!self->real) return;
    self->base.stream->socket = self->real;
    self->real = NULL;
    close_socket(&self->base);
}

void memory_socket_attach(MemorySocket *self, ConnectionEnd *end) {
    memory_socket_close_real(self);
    self->end = end;
    end->socket = self;
}

static const SocketType memory_type = {
    .bind = memory_socket_bind,
    .listen = listener_listen,
    .accept = listener_accept,
    .connect = memory_socket_connect,
    .name = name,
    .set_reading = set_reading,
    .read = read_bytes,
    .write = write_pieces,
    .shut_down = shut_down,
    .control = control,
    .close = close_socket,
};

int memory_socket_open(Stream *stream, int fd, Socket **socket) {
    Platform *machine = world_of(stream->loop)->machine;
    if (fd != NO_DESCRIPTOR) return machine->open_socket(stream, fd, socket);
    MemorySocket *self = malloc(sizeof *self);
    if (!self) return -ENOMEM;
    *self = (MemorySocket){{&memory_type, stream}, {stream->loop, is_ready, report}};
    int status = machine->open_socket(stream, fd, &self->real);
    if (status < 0 && status != -ENOSYS) {
        free(self);
        return status;
    }
    pollable_init(&self->pollable);
    list_init(&self->listener_link);
    list_init(&self->backlog);
    *socket = &self->base;
    return 0;
}
