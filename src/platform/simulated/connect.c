/* Where a connection goes: to a listener of this world, to another program, or nowhere. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/simulated/memory_socket.h"

/* The next poll reports how the connect has ended. */
static int begin(MemorySocket *self, ConnectionEnd *end) {
    memory_socket_attach(self, end);
    self->is_connecting = true;
    pollable_set_watched(&self->pollable, true);
    return 0;
}

static int fail_at_next_poll(MemorySocket *self, const SocketAddress *address, int error) {
    ConnectionEnd *end = malloc(sizeof *end);
    if (!end) return -ENOMEM;
    *end = (ConnectionEnd){.is_tcp = true, .local = *address, .is_reset = true, .error = error};
    address_set_port(&end->local, port_make(world_of(self->pollable.loop)));
    return begin(self, end);
}

static SocketAddress loopback_of(const SocketAddress *address) {
    SocketAddress plain = address_for_version(address, 4), loopback;
    address_from_host(address_version(&plain) == 4 ? "127.0.0.1" : "::1", address_port(address),
                      &loopback);
    return address_for_version(&loopback, address_version(address));
}

static void name_ends(MemorySocket *self, const MemorySocket *listener,
                      const SocketAddress *address, ConnectionEnd *near) {
    near->remote = *address;
    near->local = address_is_loopback(address) ? loopback_of(address) : *address;
    if (self->is_bound && !address_is_wildcard(&self->address)) near->local = self->address;
    address_set_port(&near->local, self->is_bound ? address_port(&self->address)
                                                  : port_make(world_of(self->pollable.loop)));
    int version = address_version(&listener->address);
    near->peer->local = address_for_version(&near->remote, version);
    near->peer->remote = address_for_version(&near->local, version);
}

static int connect_in_memory(MemorySocket *self, MemorySocket *listener,
                             const SocketAddress *address) {
    ConnectionEnd *near = malloc(sizeof *near), *far = malloc(sizeof *far);
    if (!near || !far) {
        free(near);
        free(far);
        return -ENOMEM;
    }
    bool is_tcp = address_version(address) != 0;
    *near = (ConnectionEnd){.peer = far, .is_tcp = is_tcp};
    *far = (ConnectionEnd){.peer = near, .is_tcp = is_tcp};
    if (is_tcp) name_ends(self, listener, address, near);
    list_append(&listener->backlog, &far->link);
    memory_socket_notify(listener, self->pollable.loop);
    return begin(self, near);
}

/* On loopback, the kernel refuses a port without a listener at once. That is reported through the
 * simulated poller, so that it has a fixed order among the events of the program's other
 * sockets. */
static int connect_really(MemorySocket *self, const SocketAddress *address) {
    Socket *real = self->real;
    int status = real->type->connect(real, address);
    if (status < 0) return status;
    if (address_version(address) && !self->base.stream->remote) {
        int error = (int)real->type->control(real, SOCKET_TAKE_ERROR, 0);
        if (error) return fail_at_next_poll(self, address, error);
    }
    listeners_open_real(world_of(self->pollable.loop));
    memory_socket_become_real(self);
    return 0;
}

/* Only this machine's own addresses can be bound, and binding sends nothing. */
static bool is_own_address(MemorySocket *self, SocketAddress address) {
    Socket *probe;
    Stream *stream = self->base.stream;
    if (world_of(stream->loop)->machine->open_socket(stream, NO_DESCRIPTOR, &probe) < 0)
        return false;
    address_set_port(&address, 0);
    int status = probe->type->bind(probe, &address, false);
    probe->type->close(probe);
    return status == 0;
}

static int refuse(Loop *loop, const SocketAddress *address) {
    Bytes destination = {0};
    address_describe(address, &destination);
    int status = world_refuse(loop, bytes_text(&destination));
    bytes_free(&destination);
    return status;
}

static int connect_to_address(MemorySocket *self, SocketAddress address) {
    World *world = world_of(self->pollable.loop);
    if (address_is_wildcard(&address)) address = loopback_of(&address);
    bool is_loopback = address_is_loopback(&address);
    MemorySocket *listener = listener_at_address(world, &address);
    if (listener && (is_loopback || is_own_address(self, address)))
        return connect_in_memory(self, listener, &address);
    if (!is_loopback && !world->real_network) return refuse(self->pollable.loop, &address);
    int port = address_port(&address);
    if (!self->real ||
        (is_loopback && (port == world->own_port || port_is_held_by_fork(world, port))))
        return fail_at_next_poll(self, &address, -ECONNREFUSED);
    return connect_really(self, &address);
}

/* The socket file may be another program's, which the view can have moved. */
static int connect_to_disk(MemorySocket *self, Files *files, const SocketAddress *address) {
    if (!self->real) return -ECONNREFUSED;
    Bytes path = {0};
    SocketAddress on_disk;
    int status = files->locate(files, address->local.sun_path, &path);
    if (status == 0 && !address_from_path(bytes_text(&path), &on_disk)) on_disk = *address;
    bytes_free(&path);
    return status < 0 ? -ECONNREFUSED : connect_really(self, &on_disk);
}

static int connect_to_path(MemorySocket *self, const SocketAddress *address) {
    World *world = world_of(self->pollable.loop);
    Files *files = world->platform.files;
    const char *path = address->local.sun_path;
    Bytes real_path = {0};
    int status = files->access(files, path, W_OK);
    if (status == 0) status = files->realpath(files, path, &real_path);
    if (status == 0 && files_type_of(files, path) != S_IFSOCK) status = -ECONNREFUSED;
    MemorySocket *listener = status == 0 ? listener_at_path(world, bytes_text(&real_path)) : NULL;
    bytes_free(&real_path);
    if (status < 0) return status;
    return listener ? connect_in_memory(self, listener, address)
                    : connect_to_disk(self, files, address);
}

static int connect_to_name(MemorySocket *self, const SocketAddress *address) {
    MemorySocket *listener = listener_at_name(world_of(self->pollable.loop), address);
    if (listener) return connect_in_memory(self, listener, address);
    return self->real ? connect_really(self, address) : -ECONNREFUSED;
}

int memory_socket_connect(Socket *socket, const SocketAddress *address) {
    MemorySocket *self = memory_socket_of(socket);
    if (self->bind_error) return self->bind_error;
    if (self->end || memory_socket_listens(self)) return -EISCONN;
    if (address_is_abstract(address)) return connect_to_name(self, address);
    return address_version(address) ? connect_to_address(self, *address)
                                    : connect_to_path(self, address);
}
