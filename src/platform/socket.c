#include "platform/socket.h"

#include "platform/socket_type.h"

#define LONGEST_BACKLOG_WAIT (100 * MILLISECOND)

int socket_name(const Stream *stream, SocketEnd end, SocketAddress *address) {
    if (stream->kind != STREAM_TCP) return -EINVAL;
    return stream->socket->type->name(stream->socket, end, address);
}

int socket_bind_to(Stream *stream, const SocketAddress *address, bool ipv6_only) {
    return stream->socket->type->bind(stream->socket, address,
                                      ipv6_only && address_version(address) == 6);
}

int socket_bind(Stream *stream, const char *host, int port, bool ipv6_only) {
    SocketAddress address;
    if (!address_from_host(host, port, &address)) return -EINVAL;
    return socket_bind_to(stream, &address, ipv6_only);
}

/* The address in the program's terms, for traces. */
static void describe_listener(const Stream *stream, Bytes *detail) {
    SocketAddress address;
    if (stream->socket->type->name(stream->socket, SOCKET_LOCAL, &address) < 0) return;
    if (stream->kind == STREAM_TCP)
        bytes_printf(detail, "port %d", address_port(&address));
    else
        address_describe(&address, detail);
}

int socket_listen(Stream *stream, int backlog) {
    int status = stream->socket->type->listen(stream->socket, backlog);
    if (status < 0) return status;
    stream->listening = true;
    stream_begin(stream, REACH_PROCESS, "server.listen");
    Bytes detail = {0};
    describe_listener(stream, &detail);
    wait_begin(stream->loop, &stream->source.wait,
               stream->kind == STREAM_TCP ? WAIT_SERVER : WAIT_PIPE, stream->source.label,
               bytes_text(&detail));
    bytes_free(&detail);
    return 0;
}

bool socket_backlog_is_overdue(Stream *server) {
    if (server->loop->scheduler->is_virtual || !stream_control(server, SOCKET_HAS_BACKLOG, 0)) {
        server->backlog_since = 0;
        return false;
    }
    Time now = clock_monotonic();
    if (!server->backlog_since) server->backlog_since = now;
    return now - server->backlog_since > LONGEST_BACKLOG_WAIT;
}

static void begin_connection(Stream *stream, const char *label) {
    stream_begin(stream, stream->remote ? REACH_OUTSIDE : REACH_PROCESS, label);
}

int socket_accept(Stream *server, Stream *client) {
    int status = server->socket->type->accept(server->socket, client->socket);
    if (status < 0) return status;
    begin_connection(client, "server socket");
    if (server->source.reach == REACH_THREAD) socket_forbid_delays(client);
    return 0;
}

int socket_connect_to(Stream *stream, const SocketAddress *address) {
    if (stream->request_wait.active) return -EALREADY;
    int status = stream->socket->type->connect(stream->socket, address);
    if (status < 0) return status;

    begin_connection(stream, "client socket");
    Bytes detail = {0};
    if (stream->loop->observer) address_describe(address, &detail);
    wait_begin(stream->loop, &stream->request_wait, WAIT_CONNECT, "socket.connect", detail.data);
    bytes_free(&detail);
    stream_update_awaited(stream);
    return STREAM_IN_PROGRESS;
}

int socket_connect(Stream *stream, const char *host, int port) {
    SocketAddress address;
    return address_from_host(host, port, &address) ? socket_connect_to(stream, &address) : -EINVAL;
}

void socket_forbid_delays(Stream *stream) {
    if (!stream->remote) stream->source.reach = REACH_THREAD;
}

size_t socket_count_referenced(Loop *loop) {
    size_t count = 0;
    list_for_each (link, &io_of(loop)->streams) {
        const Stream *stream = container_of(link, Stream, link);
        count +=
            stream->kind == STREAM_TCP && !stream->listening && !stream->source.wait.unreferenced;
    }
    return count;
}
