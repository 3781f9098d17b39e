/* Listening and accepting, in memory and on the real socket. */
#include <string.h>
#include <sys/stat.h>

#include "platform/simulated/memory_socket.h"

int listener_listen(Socket *socket, int backlog) {
    MemorySocket *self = memory_socket_of(socket);
    if (self->bind_error) return self->bind_error;
    if (!self->is_bound || self->end || memory_socket_listens(self)) return -EINVAL;
    if (address_version(&self->address) && memory_socket_address_is_taken(self)) return -EADDRINUSE;
    /* The parallel runs of a search can all bind one real port, but only one can listen on it. */
    bool is_contested = self->has_fixed_port && world_of_socket(self)->is_forked;
    self->listens_late = self->real && (self->owns_file || self->binds_late || is_contested);
    int status =
        self->real && !self->listens_late ? self->real->type->listen(self->real, backlog) : 0;
    if (status < 0) return status;
    self->backlog_size = backlog;
    list_prepend(&world_of_socket(self)->listeners, &self->listener_link);
    pollable_set_watched(&self->pollable, true);
    return 0;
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

void listeners_open_real(World *world) {
    listeners_for_each (listener, world) {
        if (!listener->listens_late || (listener->owns_file && !replace_dead_file(listener)))
            continue;
        listener->listens_late = false;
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
    if (status == 0) memory_socket_become_real(accepted);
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
