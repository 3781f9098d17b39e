/* Binding a socket, and finding the listener at an address. The real socket is bound too, which is
 * what picks a free port and finds one that is taken. */
#include <string.h>

#include "platform/simulated/memory_socket.h"

/* Linux's range of ephemeral ports. */
enum {
    FIRST_PORT = 32768,
    PORT_COUNT = 28232
};

/* Internet addresses */

static int effective_version(const SocketAddress *address) {
    SocketAddress plain = address_for_version(address, 4);
    return address_version(&plain);
}

static bool answers_at(const MemorySocket *self, const SocketAddress *address) {
    const SocketAddress *own = &self->address;
    if (!address_version(own) || address_port(own) != address_port(address)) return false;
    if (!address_is_wildcard(own)) return address_has_same_host(own, address);
    return effective_version(own) == effective_version(address) ||
           (effective_version(own) == 6 && !self->is_ipv6_only);
}

MemorySocket *listener_at_address(World *world, const SocketAddress *address) {
    listeners_for_each (listener, world)
        if (answers_at(listener, address)) return listener;
    return NULL;
}

bool memory_socket_address_is_taken(const MemorySocket *self) {
    listeners_for_each (other, world_of_socket(self))
        if (address_version(&other->address) &&
            (answers_at(other, &self->address) || answers_at(self, &other->address)))
            return true;
    return false;
}

static bool port_is_listened_on(World *world, int port) {
    listeners_for_each (listener, world)
        if (address_version(&listener->address) && address_port(&listener->address) == port)
            return true;
    return false;
}

int port_make(World *world) {
    int port, tries = 0;
    do {
        port = FIRST_PORT + (int)(world->ports_made++ % PORT_COUNT);
    } while (port_is_listened_on(world, port) && ++tries < PORT_COUNT);
    return port;
}

bool port_is_held_by_fork(const World *world, int port) {
    const int *ports = (const int *)world->forked_ports.data;
    for (size_t i = 0; i < world->forked_ports.size / sizeof *ports; i++)
        if (ports[i] == port) return true;
    return false;
}

void listeners_before_fork(World *world) {
    listeners_for_each (listener, world) {
        if (!listener->real || listener->listens_late || !address_version(&listener->address))
            continue;
        int port = address_port(&listener->address);
        if (!port_is_held_by_fork(world, port))
            bytes_append(&world->forked_ports, &port, sizeof port);
    }
}

static int bind_to_address(MemorySocket *self) {
    World *world = world_of_socket(self);
    self->has_fixed_port = address_port(&self->address) != 0;
    if (self->has_fixed_port && address_port(&self->address) == world->own_port)
        memory_socket_close_real(self);
    Socket *real = self->real;
    if (real) {
        int status = real->type->bind(real, &self->address, self->is_ipv6_only);
        if (status < 0) return status;
        self->bind_error = real->type->name(real, SOCKET_LOCAL, &self->address);
    }
    if (self->bind_error == -EADDRINUSE &&
        port_is_held_by_fork(world, address_port(&self->address))) {
        memory_socket_close_real(self);
        self->bind_error = 0;
    }
    if (address_port(&self->address) == 0) address_set_port(&self->address, port_make(world));
    if (memory_socket_address_is_taken(self)) self->bind_error = -EADDRINUSE;
    return 0;
}

/* Paths */

MemorySocket *listener_at_path(World *world, const char *real_path) {
    listeners_for_each (listener, world)
        if (strcmp(bytes_text(&listener->real_path), real_path) == 0) return listener;
    return NULL;
}

/* The file of a private view is not on the disk, so the machine's socket stays unbound for now. */
static int bind_to_path(MemorySocket *self) {
    World *world = world_of_socket(self);
    Files *files = world->platform.files;
    const char *path = self->address.local.sun_path;
    bool is_real = self->real && world_has_real_files(world);
    int status = is_real ? self->real->type->bind(self->real, &self->address, false)
                         : files->mksock(files, path);
    if (status < 0) return status == -EEXIST ? -EADDRINUSE : status == -ENOENT ? -EACCES : status;
    self->owns_file = !is_real;
    return files->realpath(files, path, &self->real_path);
}

/* Abstract names */

MemorySocket *listener_at_name(World *world, const SocketAddress *address) {
    listeners_for_each (listener, world)
        if (address_is_abstract(&listener->address) &&
            strcmp(listener->address.local.sun_path + 1, address->local.sun_path + 1) == 0)
            return listener;
    return NULL;
}

/* The parallel runs of a search cannot all bind one real name, so each does that only when another
 * program may connect. */
static int bind_to_name(MemorySocket *self) {
    World *world = world_of_socket(self);
    if (listener_at_name(world, &self->address)) return -EADDRINUSE;
    self->binds_late = world->is_forked;
    return self->real && !self->binds_late
               ? self->real->type->bind(self->real, &self->address, false)
               : 0;
}

/* All three */

int memory_socket_bind(Socket *socket, const SocketAddress *address, bool ipv6_only) {
    MemorySocket *self = memory_socket_of(socket);
    if (self->is_bound || self->end) return -EINVAL;
    self->address = *address;
    self->is_ipv6_only = ipv6_only;
    int status = address_version(address)       ? bind_to_address(self)
                 : address_is_abstract(address) ? bind_to_name(self)
                                                : bind_to_path(self);
    self->is_bound = status == 0;
    return status;
}
