#include "io/socket.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "io/bypass.h"
#include "io/loopback.h"

#define BACKLOG_PATIENCE (100 * MILLISECOND)

enum {
    PATH_LIMIT = sizeof((struct sockaddr_un){0}.sun_path),
    DETAIL_SIZE = PATH_LIMIT + sizeof " port 65535"
};

static int parse_address(const char *host, int port, SocketAddress *address) {
    return strchr(host, ':') ? uv_ip6_addr(host, port, &address->v6)
                             : uv_ip4_addr(host, port, &address->v4);
}

/* libuv would cut a long path short, and so use another file. */
static bool path_fits(const char *path) {
    return path[0] != '\0' && strlen(path) < PATH_LIMIT;
}

int socket_address_port(const struct sockaddr *address) {
    const SocketAddress *known = (const SocketAddress *)address;
    if (address->sa_family == AF_INET) return ntohs(known->v4.sin_port);
    return address->sa_family == AF_INET6 ? ntohs(known->v6.sin6_port) : -1;
}

int socket_name(const Stream *stream, SocketEnd end, SocketAddress *address) {
    if (stream->kind != STREAM_TCP) return UV_EINVAL;
    int size = sizeof *address;
    return end == SOCKET_LOCAL ? uv_tcp_getsockname(&stream->uv.tcp, &address->any, &size)
                               : uv_tcp_getpeername(&stream->uv.tcp, &address->any, &size);
}

int socket_bind(Stream *stream, const char *name, int port, bool ipv6_only) {
    if (stream->kind != STREAM_TCP)
        return path_fits(name) ? uv_pipe_bind(&stream->uv.pipe, name) : UV_EINVAL;
    SocketAddress address;
    int status = parse_address(name, port, &address);
    if (status < 0) return status;
    bool exclusive = ipv6_only && address.any.sa_family == AF_INET6;
    return uv_tcp_bind(&stream->uv.tcp, &address.any, exclusive ? UV_TCP_IPV6ONLY : 0);
}

/* libuv stops listening until the connection is accepted: one for each poll, as in Node. */
static void on_connection(uv_stream_t *uv, int status) {
    Stream *server = uv->data;
    server->status = status;
    stream_report_ready(server);
}

/* The address in the program's terms, for traces. */
static void describe_listener(const Stream *stream, char detail[DETAIL_SIZE]) {
    SocketAddress address;
    size_t size = DETAIL_SIZE;
    if (socket_name(stream, SOCKET_LOCAL, &address) == 0)
        (void)snprintf(detail, size, "port %d", socket_address_port(&address.any));
    else if (uv_pipe_getsockname(&stream->uv.pipe, detail, &size) < 0)
        detail[0] = '\0';
}

int socket_listen(Stream *stream, int backlog) {
    int status = uv_listen(&stream->uv.stream, backlog, on_connection);
    if (status < 0) return status;
    stream->listening = true;
    stream_begin(stream, REACH_PROCESS, "server.listen");
    char detail[DETAIL_SIZE];
    describe_listener(stream, detail);
    wait_begin(stream->loop, &stream->source.wait,
               stream->kind == STREAM_TCP ? WAIT_SERVER : WAIT_PIPE, stream->source.label, detail);
    return 0;
}

void socket_describe_peer(const Stream *stream, Bytes *text) {
    SocketAddress address;
    char name[INET6_ADDRSTRLEN];
    if (socket_name(stream, SOCKET_REMOTE, &address) == 0 &&
        uv_ip_name(&address.any, name, sizeof name) == 0)
        bytes_printf(text, "%s port %d", name, socket_address_port(&address.any));
}

static void begin_connection(Stream *stream, bool remote, const char *label) {
    stream->remote = remote;
    stream_begin(stream, remote ? REACH_OUTSIDE : REACH_PROCESS, label);
    if (loopback_is_controlled(stream)) loopback_steady(stream);
}

bool socket_backlog_is_overdue(Stream *server) {
    struct pollfd entry = {.fd = stream_descriptor(server), .events = POLLIN};
    if (server->loop->scheduler->is_virtual || poll(&entry, 1, 0) != 1) {
        server->backlog_since = 0;
        return false;
    }
    Time now = clock_monotonic();
    if (!server->backlog_since) server->backlog_since = now;
    return now - server->backlog_since > BACKLOG_PATIENCE;
}

/* One that libuv has not seen yet. A failure is left for it to meet, and report. */
static int accept_ahead(Stream *server, Stream *client) {
    int fd = accept4(stream_descriptor(server), NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0) return UV_EAGAIN;
    int status = client->kind == STREAM_TCP ? uv_tcp_open(&client->uv.tcp, fd)
                                            : uv_pipe_open(&client->uv.pipe, fd);
    if (status < 0) close(fd);
    return status;
}

int socket_accept(Stream *server, Stream *client) {
    if (server->status < 0) return server->status;
    int status = uv_accept(&server->uv.stream, &client->uv.stream);
    if (status == UV_EAGAIN) status = accept_ahead(server, client);
    if (status < 0) return status;
    bypass_accept(server, client);
    begin_connection(client, !client->bypass && loopback_came_from_outside(client),
                     "server socket");
    return 0;
}

static void on_connected(uv_connect_t *request, int status) {
    stream_report_finished(request->handle->data, status);
}

int socket_connect(Stream *stream, const char *name, int port) {
    if (stream->request_wait.active) return UV_EALREADY;
    bool is_tcp = stream->kind == STREAM_TCP;
    SocketAddress address;
    int status = is_tcp ? parse_address(name, port, &address) : path_fits(name) ? 0 : UV_EINVAL;
    if (status < 0) return status;
    if (is_tcp)
        status =
            uv_tcp_connect(&stream->request.connect, &stream->uv.tcp, &address.any, on_connected);
    else
        uv_pipe_connect(&stream->request.connect, &stream->uv.pipe, name, on_connected);
    /* libuv keeps some failures for its own pending phase; the host wants them for its own. */
    if (status == 0) status = stream->uv.stream.delayed_error;
    if (status < 0) return status;

    if (is_tcp && stream->loop->scheduler->is_virtual && loopback_is_address(&address.any))
        bypass_offer(stream, &address);
    bool remote = !stream->bypass && loopback_goes_outside(stream, is_tcp ? &address.any : NULL);
    begin_connection(stream, remote, "client socket");
    char detail[DETAIL_SIZE];
    (void)snprintf(detail, sizeof detail, "%s port %d", name, port);
    wait_begin(stream->loop, &stream->request_wait, WAIT_CONNECT, "socket.connect",
               is_tcp ? detail : name);
    stream_update_awaited(stream);
    return STREAM_IN_PROGRESS;
}

int socket_set_no_delay(Stream *stream, bool no_delay) {
    if (stream->kind != STREAM_TCP) return 0;
    return uv_tcp_nodelay(&stream->uv.tcp, no_delay || loopback_is_controlled(stream));
}

int socket_reset_on_close(Stream *stream) {
    struct linger at_once = {.l_onoff = 1};
    if (setsockopt(stream_descriptor(stream), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) < 0)
        return uv_translate_sys_error(errno);
    return 0;
}

static void count_if_referenced(uv_handle_t *handle, void *count) {
    if (handle->type != UV_TCP || uv_is_closing(handle)) return;
    const Stream *stream = handle->data;
    *(size_t *)count += !stream->listening && !stream->source.wait.unreferenced;
}

size_t socket_count_referenced(Loop *loop) {
    size_t count = 0;
    uv_walk(io_uv_loop(loop), count_if_referenced, &count);
    return count;
}
