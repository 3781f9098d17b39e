/* The bytes, the ends and the errors of a connection in memory. */
#include <stdlib.h>
#include <string.h>

#include "platform/simulated/memory_socket.h"

/* How many bytes Linux buffers before a writer has to wait. */
enum {
    TCP_CAPACITY = 2560 * 1024,
    UNIX_CAPACITY = 214 * 1024
};

static size_t capacity(const ConnectionEnd *self) {
    return self->is_tcp ? TCP_CAPACITY : UNIX_CAPACITY;
}

static size_t unread(const ConnectionEnd *self) {
    return self->inbox.size - self->consumed;
}

static Loop *loop_of_end(const ConnectionEnd *self) {
    return self->socket->pollable.loop;
}

/* A write goes into the peer's inbox whole. The part beyond the capacity counts as not yet sent. */
size_t end_unsent(const ConnectionEnd *self) {
    size_t waiting = self->peer ? unread(self->peer) : 0;
    return waiting > capacity(self) ? waiting - capacity(self) : 0;
}

int end_take_error(ConnectionEnd *self) {
    int error = self->error;
    self->error = 0;
    return error;
}

bool end_is_readable(const ConnectionEnd *self) {
    return unread(self) > 0 || self->has_received_end || self->is_reset;
}

bool end_is_hung_up(const ConnectionEnd *self) {
    return self->is_reset || (self->has_sent_end && self->has_received_end);
}

/* If the peer is waiting for a write to this end to finish, finishes it with `status`. */
static void release_writer(const ConnectionEnd *self, const Loop *loop, int status) {
    Stream *writer = self->peer && self->peer->socket ? self->peer->socket->base.stream : NULL;
    if (!writer || !writer->request_wait.active || writer->request_wait.kind != WAIT_WRITE ||
        task_is_queued(&writer->finished))
        return;
    stream_report_finished(writer, status);
    if (writer->loop != loop) loop_wake(writer->loop);
}

static void drop_consumed(ConnectionEnd *self) {
    memmove(self->inbox.data, self->inbox.data + self->consumed, unread(self));
    bytes_truncate(&self->inbox, unread(self));
    self->consumed = 0;
}

/* As on Linux, unread bytes come before an error or the end. Over TCP, the end also comes before an
 * error that followed it. */
ssize_t end_read(ConnectionEnd *self, void *buffer, size_t size) {
    if (unread(self) == 0) {
        if (self->error && !(self->is_tcp && self->has_received_end)) return end_take_error(self);
        return end_is_readable(self) ? ERROR_END_OF_FILE : -EAGAIN;
    }
    if (size > unread(self)) size = unread(self);
    memcpy(buffer, self->inbox.data + self->consumed, size);
    self->consumed += size;
    if (self->consumed >= unread(self)) drop_consumed(self);
    if (unread(self) <= capacity(self)) release_writer(self, loop_of_end(self), 0);
    return (ssize_t)size;
}

static void receive_reset(ConnectionEnd *self, const Loop *loop) {
    if (end_is_hung_up(self)) return;
    self->is_reset = true;
    self->error = self->has_received_end ? -EPIPE : -ECONNRESET;
    memory_socket_notify(self->socket, loop);
}

static void receive_end(ConnectionEnd *self, const Loop *loop) {
    if (self->has_received_end) return;
    self->has_received_end = true;
    memory_socket_notify(self->socket, loop);
}

int end_write(ConnectionEnd *self, const Piece *pieces, unsigned count) {
    if (self->is_tcp && self->error) return end_take_error(self);
    if (self->has_sent_end || self->is_reset) return -EPIPE;
    ConnectionEnd *peer = self->peer;
    if (!peer) { /* TCP takes the bytes, and only then hears that nobody is there */
        receive_reset(self, loop_of_end(self));
        return 0;
    }
    bool was_empty = unread(peer) == 0;
    for (unsigned i = 0; i < count; i++)
        bytes_append(&peer->inbox, pieces[i].data, pieces[i].size);
    if (peer->inbox.failed) return -ENOMEM;
    if (was_empty) memory_socket_notify(peer->socket, loop_of_end(self));
    return unread(peer) > capacity(self) ? STREAM_IN_PROGRESS : 0;
}

/* Linux wakes both ends: the peer first over TCP, and last otherwise. */
int end_shut_down(ConnectionEnd *self) {
    if (self->is_tcp && end_is_hung_up(self)) return -ENOTCONN;
    self->has_sent_end = true;
    if (!self->is_tcp) pollable_notify(&self->socket->pollable);
    if (self->peer) receive_end(self->peer, loop_of_end(self));
    pollable_notify(&self->socket->pollable);
    return 0;
}

/* As on Linux, closing with bytes unread resets the connection. Closing a Unix socket ends both
 * directions for its peer at once. */
static void leave_peer(ConnectionEnd *self, const Loop *loop, bool resets) {
    ConnectionEnd *peer = self->peer;
    release_writer(self, loop, self->is_tcp ? -ECONNRESET : -EPIPE);
    peer->peer = NULL;
    if (unread(peer) > capacity(peer))
        bytes_truncate(&peer->inbox, peer->consumed + capacity(peer));
    resets |= unread(self) > 0;
    if (self->is_tcp) {
        (resets ? receive_reset : receive_end)(peer, loop);
        return;
    }
    peer->has_sent_end = peer->has_received_end = true;
    if (resets) peer->error = -ECONNRESET;
    memory_socket_notify(peer->socket, loop);
}

void end_close(ConnectionEnd *self, const Loop *loop, bool resets) {
    if (self->peer) leave_peer(self, loop, resets);
    bytes_free(&self->inbox);
    free(self);
}
