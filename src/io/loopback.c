#include "io/loopback.h"

#include <dirent.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/socket.h"

enum {
    /* A local handshake takes microseconds, unless the listener's backlog is full. */
    HANDSHAKE_LIMIT_MS = 20
};

bool loopback_is_address(const struct sockaddr *address) {
    if (address->sa_family == AF_INET) {
        uint32_t host = ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
        return host == INADDR_ANY || host >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    }
    const struct in6_addr *host = &((const struct sockaddr_in6 *)address)->sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(host) || IN6_IS_ADDR_UNSPECIFIED(host) ||
           (IN6_IS_ADDR_V4MAPPED(host) && host->s6_addr[12] == IN_LOOPBACKNET);
}

static bool is_bound_to(int fd, int port) {
    SocketAddress address = {0};
    socklen_t size = sizeof address;
    return getsockname(fd, &address.any, &size) == 0 && socket_address_port(&address.any) == port;
}

/* Asks the descriptors, because the socket may be a worker's, or libcurl's. */
static bool process_has_port(int port) {
    DIR *descriptors = opendir("/dev/fd");
    if (!descriptors) return true;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(descriptors));)
        found = is_bound_to((int)strtol(entry->d_name, NULL, 10), port);
    closedir(descriptors);
    return found;
}

static bool pipe_leads_outside(const Stream *stream) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(stream_descriptor(stream), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.pid != 0 && peer.pid != getpid();
}

/* A peer that has refused or left already has nothing more to say, wherever it was. */
static bool peer_is_elsewhere(const Stream *stream, const struct sockaddr *peer) {
    if (!loopback_is_address(peer)) return true;
    if (!stream->loop->scheduler->is_virtual) return false;
    struct pollfd entry = {.fd = stream_descriptor(stream), .events = POLLOUT | POLLRDHUP};
    poll(&entry, 1, HANDSHAKE_LIMIT_MS);
    return entry.revents == POLLOUT && !process_has_port(socket_address_port(peer));
}

bool loopback_came_from_outside(const Stream *stream) {
    if (stream->kind == STREAM_PIPE) return pipe_leads_outside(stream);
    SocketAddress peer;
    return socket_name(stream, SOCKET_REMOTE, &peer) == 0 && peer_is_elsewhere(stream, &peer.any);
}

bool loopback_goes_outside(const Stream *stream, const struct sockaddr *address) {
    return address ? peer_is_elsewhere(stream, address) : pipe_leads_outside(stream);
}

void loopback_steady(Stream *stream) {
    static const char unpaced[] = "reno";
    int fd = stream_descriptor(stream);
    uv_tcp_nodelay(&stream->uv.tcp, true);
    setsockopt(fd, IPPROTO_TCP, TCP_CONGESTION, unpaced, sizeof unpaced - 1);
}

void loopback_acknowledge(const Stream *stream) {
    int on = 1;
    setsockopt(stream_descriptor(stream), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}
