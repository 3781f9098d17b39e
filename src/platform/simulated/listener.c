/* Binding and listening. The machine's socket does both too, which is what picks a free port and
 * finds one that is taken. */
#include <string.h>
#include <sys/stat.h>

#include "platform/simulated/memory_socket.h"

/* Linux's range of ephemeral ports. */
enum {
    FIRST_PORT = 32768,
    PORT_COUNT = 28232
};

#define listeners_for_each(listener, world)                                                        \
    for (MemorySocket *listener =                                                                  \
             container_of((world)->listeners.next, MemorySocket, listener_link);                   \
         &listener->listener_link != &(world)->listeners;                                          \
         listener = container_of(listener->listener_link.next, MemorySocket, listener_link))

static World *world_of_socket(const MemorySocket *self) {
    return world_of(self->pollable.loop);
}

/* Internet addresses */

static int version_on_the_wire(const SocketAddress *address) {
    SocketAddress plain = address_for_version(address, 4);
    return address_version(&plain);
}

static bool answers_at(const MemorySocket *self, const SocketAddress *address) {
    const SocketAddress *own = &self->address;
    if (!address_version(own) || address_port(own) != address_port(address)) return false;
    if (!address_is_wildcard(own)) return address_has_same_host(own, address);
    return version_on_the_wire(own) == version_on_the_wire(address) ||
           (version_on_the_wire(own) == 6 && !self->is_ipv6_only);
}

MemorySocket *listener_at_address(World *world, const SocketAddress *address) {
    listeners_for_each (listener, world)
        if (answers_at(listener, address)) return listener;
    return NULL;
}

static bool address_is_taken(const MemorySocket *self) {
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

bool port_is_forked(const World *world, int port) {
    const int *ports = (const int *)world->forked_ports.data;
    for (size_t i = 0; i < world->forked_ports.size / sizeof *ports; i++)
        if (ports[i] == port) return true;
    return false;
}

void listeners_before_fork(World *world) {
    listeners_for_each (listener, world) {
        if (!listener->real || listener->is_unseen || !address_version(&listener->address))
            continue;
        int port = address_port(&listener->address);
        if (!port_is_forked(world, port)) bytes_append(&world->forked_ports, &port, sizeof port);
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
    if (self->bind_error == -EADDRINUSE && port_is_forked(world, address_port(&self->address))) {
        memory_socket_close_real(self);
        self->bind_error = 0;
    }
    if (address_port(&self->address) == 0) address_set_port(&self->address, port_make(world));
    if (address_is_taken(self)) self->bind_error = -EADDRINUSE;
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

/* When the view moves a folder to the disk for a child, a Unix socket's file there has no listener
 * behind it. This replaces that file by binding the real socket to its path. */
static bool replace_dead_file(MemorySocket *self) {
    Files *files = world_of_socket(self)->platform.files;
    const char *path = bytes_text(&self->real_path);
    Bytes on_disk = {0};
    bool is_shared = files->locate(files, path, &on_disk) == 0 &&
                     strcmp(bytes_text(&on_disk), path) == 0 &&
                     files_type_of(files, path) == S_IFSOCK;
    bytes_free(&on_disk);
    SocketAddress address;
    return is_shared && address_from_path(path, &address) &&
           files->disk->unlink(files->disk, path) == 0 &&
           self->real->type->bind(self->real, &address, false) == 0;
}

/* Abstract names */

MemorySocket *listener_at_name(World *world, const SocketAddress *address) {
    listeners_for_each (listener, world)
        if (address_is_abstract(&listener->address) &&
            strcmp(listener->address.local.sun_path + 1, address->local.sun_path + 1) == 0)
            return listener;
    return NULL;
}

/* Copies that run at once cannot all have one name, so each takes it only when it must. */
static int bind_to_name(MemorySocket *self) {
    World *world = world_of_socket(self);
    if (listener_at_name(world, &self->address)) return -EADDRINUSE;
    self->binds_late = world->is_forked;
    return self->real && !self->binds_late
               ? self->real->type->bind(self->real, &self->address, false)
               : 0;
}

/* All three */

int listener_bind(Socket *socket, const SocketAddress *address, bool ipv6_only) {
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

int listener_listen(Socket *socket, int backlog) {
    MemorySocket *self = memory_socket_of(socket);
    if (self->bind_error) return self->bind_error;
    if (!self->is_bound || self->end || memory_socket_listens(self)) return -EINVAL;
    if (address_version(&self->address) && address_is_taken(self)) return -EADDRINUSE;
    /* Copies that run at once can all bind one port, but only one can listen on it. */
    bool is_contested = self->has_fixed_port && world_of_socket(self)->is_forked;
    self->is_unseen = self->real && (self->owns_file || self->binds_late || is_contested);
    int status = self->real && !self->is_unseen ? self->real->type->listen(self->real, backlog) : 0;
    if (status < 0) return status;
    self->backlog_size = backlog;
    list_prepend(&world_of_socket(self)->listeners, &self->listener_link);
    pollable_set_watched(&self->pollable, true);
    return 0;
}

void listeners_open_up(World *world) {
    listeners_for_each (listener, world) {
        if (!listener->is_unseen || (listener->owns_file && !replace_dead_file(listener))) continue;
        listener->is_unseen = false;
        Socket *real = listener->real;
        int status = listener->binds_late ? real->type->bind(real, &listener->address, false) : 0;
        listener->open_error = status ? status : real->type->listen(real, listener->backlog_size);
        if (listener->open_error) stream_report_ready(listener->base.stream);
    }
}

void listener_offer(MemorySocket *self) {
    self->offered = container_of(list_shift(&self->backlog), ConnectionEnd, link);
    pollable_set_watched(&self->pollable, false);
    stream_report_ready(self->base.stream);
}

/* Both a real connection and one in memory may be waiting, behind one report of readiness. The real
 * one is accepted first, since only the one in memory can be reported again from here. */
int listener_accept(Socket *server, Socket *client) {
    MemorySocket *self = memory_socket_of(server), *accepted = memory_socket_of(client);
    int status = self->open_error ? self->open_error : -EAGAIN;
    if (self->real && !self->open_error)
        status = self->real->type->accept(self->real, accepted->real);
    self->open_error = 0;
    if (status == 0) memory_socket_give_way(accepted);
    if (!self->offered) return status;
    if (status != -EAGAIN) {
        stream_report_ready(server->stream);
        return status;
    }
    memory_socket_attach(accepted, self->offered);
    self->offered = NULL;
    pollable_set_watched(&self->pollable, true);
    return 0;
}

void listener_close(MemorySocket *self) {
    const Loop *loop = self->pollable.loop;
    Files *files = platform_of(loop)->files;
    list_remove(&self->listener_link);
    for (Link *link; (link = list_shift(&self->backlog));)
        end_close(container_of(link, ConnectionEnd, link), loop, true);
    if (self->offered) end_close(self->offered, loop, false);
    if (self->owns_file) files->unlink(files, self->address.local.sun_path);
    bytes_free(&self->real_path);
}
