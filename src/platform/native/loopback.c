#include "platform/native/loopback.h"

#include <dirent.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* A local handshake takes microseconds, unless the listener's backlog is full. */
    HANDSHAKE_LIMIT_MS = 20
};

static bool is_bound_to(int fd, int port) {
    SocketAddress address = {0};
    socklen_t size = sizeof address;
    return getsockname(fd, &address.any, &size) == 0 && address_version(&address) &&
           address_port(&address) == port;
}

/* Asks the descriptors, because the socket may be libcurl's. */
static bool process_has_port(int port) {
    DIR *descriptors = opendir("/dev/fd");
    if (!descriptors) return true;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(descriptors));)
        found = is_bound_to((int)strtol(entry->d_name, NULL, 10), port);
    closedir(descriptors);
    return found;
}

static bool pipe_leads_outside(int fd) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid != 0 &&
           peer.pid != getpid();
}

/* A peer that has refused or left already has nothing more to say, wherever it was. */
static bool peer_is_other_process(int fd, const SocketAddress *peer) {
    struct pollfd entry = {.fd = fd, .events = POLLOUT | POLLRDHUP};
    poll(&entry, 1, HANDSHAKE_LIMIT_MS);
    return entry.revents == POLLOUT && !process_has_port(address_port(peer));
}

/* Turns off the kernel's coalescing and pacing. */
static void make_steady(NativeSocket *self, int fd) {
    static const char unpaced[] = "reno";
    self->is_steady = true;
    uv_tcp_nodelay(&self->uv.tcp, true);
    setsockopt(fd, IPPROTO_TCP, TCP_CONGESTION, unpaced, sizeof unpaced - 1);
}

void loopback_classify(NativeSocket *self, const SocketAddress *address) {
    Stream *stream = self->base.stream;
    int fd = native_socket_descriptor(self);
    if (stream->kind == STREAM_PIPE) {
        stream->remote = pipe_leads_outside(fd);
        return;
    }
    SocketAddress peer;
    if (!address && native_socket_name(&self->base, SOCKET_REMOTE, &peer) == 0) address = &peer;
    bool is_virtual = stream->loop->scheduler->is_virtual;
    stream->remote = address && (!address_is_loopback(address) ||
                                 (is_virtual && peer_is_other_process(fd, address)));
    if (is_virtual && !stream->remote) make_steady(self, fd);
}

void loopback_acknowledge(const NativeSocket *self) {
    int on = 1;
    setsockopt(native_socket_descriptor(self), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}
