#include "io/bypass.h"

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"

/* What Linux takes from a writer on loopback before the writer has to wait. */
enum {
    CAPACITY = 2560 * 1024
};

struct BypassEnd {
    Link link; /* among the listener's, until it is accepted */
    int peer_port;
    Stream *stream;  /* NULL until it is accepted */
    BypassEnd *peer; /* NULL once that has closed */
    Bytes inbox;
    size_t consumed;
};

static size_t unread(const BypassEnd *end) {
    return end->inbox.size - end->consumed;
}

static int local_port_of(const Stream *stream) {
    SocketAddress address = {0};
    socket_name(stream, SOCKET_LOCAL, &address);
    return socket_address_port(&address.any);
}

/* getpeername() would not tell once the peer has reset the connection. */
static int peer_port_of(const Stream *stream) {
    SocketAddress address = {0};
    socket_name(stream, SOCKET_LOCAL, &address);
    socklen_t size = address.any.sa_family == AF_INET ? sizeof address.v4 : sizeof address.v6;
    getsockopt(stream_descriptor(stream), SOL_SOCKET, SO_PEERNAME, &address, &size);
    return socket_address_port(&address.any);
}

static bool takes_ipv4(const Stream *listener) {
    int only = 1;
    socklen_t size = sizeof only;
    getsockopt(stream_descriptor(listener), IPPROTO_IPV6, IPV6_V6ONLY, &only, &size);
    return !only;
}

static bool listens_at(const Stream *listener, const SocketAddress *wanted) {
    SocketAddress own;
    if (socket_name(listener, SOCKET_LOCAL, &own) < 0 ||
        socket_address_port(&own.any) != socket_address_port(&wanted->any))
        return false;
    bool same_family = own.any.sa_family == wanted->any.sa_family;
    if (own.any.sa_family == AF_INET)
        return same_family && (own.v4.sin_addr.s_addr == INADDR_ANY ||
                               own.v4.sin_addr.s_addr == wanted->v4.sin_addr.s_addr);
    if (IN6_IS_ADDR_UNSPECIFIED(&own.v6.sin6_addr)) return same_family || takes_ipv4(listener);
    return same_family && IN6_ARE_ADDR_EQUAL(&own.v6.sin6_addr, &wanted->v6.sin6_addr);
}

typedef struct Search {
    const SocketAddress *address;
    Stream *listener;
} Search;

static void consider(uv_handle_t *handle, void *context) {
    if (handle->type != UV_TCP || uv_is_closing(handle)) return;
    Search *search = context;
    Stream *stream = handle->data;
    if (stream->listening && listens_at(stream, search->address)) search->listener = stream;
}

void bypass_offer(Stream *client, const SocketAddress *address) {
    Search search = {address, NULL};
    uv_walk(client->uv.handle.loop, consider, &search);
    if (!search.listener) return;
    BypassEnd *near = malloc(sizeof *near);
    BypassEnd *far = malloc(sizeof *far);
    if (!near || !far) {
        free(near);
        free(far);
        return;
    }
    *near = (BypassEnd){.stream = client, .peer = far};
    *far = (BypassEnd){.peer_port = local_port_of(client), .peer = near};
    list_append(&search.listener->unaccepted, &far->link);
    client->bypass = near;
}

void bypass_accept(Stream *server, Stream *accepted) {
    if (list_is_empty(&server->unaccepted)) return;
    int port = peer_port_of(accepted);
    list_for_each (link, &server->unaccepted) {
        BypassEnd *end = container_of(link, BypassEnd, link);
        if (end->peer_port != port) continue;
        list_remove(link);
        end->stream = accepted;
        accepted->bypass = end;
        return;
    }
}

/* A writer that waits for this end learns how its write has ended. */
static void release_writer(const BypassEnd *end, int status) {
    Stream *writer = end->peer ? end->peer->stream : NULL;
    if (writer && writer->request_wait.kind == WAIT_WRITE && !task_is_queued(&writer->finished))
        stream_report_finished(writer, status);
}

static void close_end(BypassEnd *end) {
    BypassEnd *peer = end->peer;
    release_writer(end, UV_ECONNRESET);
    if (peer) {
        peer->peer = NULL;
        if (unread(peer) > CAPACITY) bytes_truncate(&peer->inbox, peer->consumed + CAPACITY);
    }
    bytes_free(&end->inbox);
    free(end);
}

void bypass_close(Stream *stream) {
    for (Link *link; (link = list_shift(&stream->unaccepted));)
        close_end(container_of(link, BypassEnd, link));
    if (stream->bypass) close_end(stream->bypass);
    stream->bypass = NULL;
}

int bypass_write(Stream *stream, const uv_buf_t *pieces, unsigned count) {
    BypassEnd *peer = stream->bypass->peer;
    if (!peer || unread(peer) == 0) {
        uv_buf_t token = uv_buf_init("!", 1);
        int status = uv_try_write(&stream->uv.stream, &token, 1);
        if (status < 0) return status;
        if (!peer) return 0;
    }
    for (unsigned i = 0; i < count; i++)
        bytes_append(&peer->inbox, pieces[i].base, pieces[i].len);
    if (peer->inbox.failed) return UV_ENOMEM;
    return unread(peer) > CAPACITY ? STREAM_IN_PROGRESS : 0;
}

static void drop_consumed(BypassEnd *end) {
    memmove(end->inbox.data, end->inbox.data + end->consumed, unread(end));
    bytes_truncate(&end->inbox, unread(end));
    end->consumed = 0;
}

ssize_t bypass_read(Stream *stream, void *buffer, size_t size) {
    BypassEnd *end = stream->bypass;
    if (size >= unread(end)) {
        size = unread(end);
        char token;
        ssize_t status = stream_read_socket(stream, &token, 1);
        if (size == 0) return status < 0 ? status : UV_EAGAIN;
    }
    memcpy(buffer, end->inbox.data + end->consumed, size);
    end->consumed += size;
    if (end->consumed >= unread(end)) drop_consumed(end);
    if (unread(end) <= CAPACITY) release_writer(end, 0);
    return (ssize_t)size;
}
