/* Passing descriptors over a Unix socket, one at a time. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/native/io.h"
#include "platform/native/socket.h"

void native_socket_drop_attached(NativeSocket *self) {
    if (self->attached) uv_close((uv_handle_t *)self->attached, io_free_handle);
    self->attached = NULL;
}

/* libuv sends only the descriptor of a handle. A copy outlasts the original, which script may close
 * while the write waits. */
int native_socket_attach(NativeSocket *self, int fd) {
    if (self->uv.handle.type != UV_NAMED_PIPE || self->attached) return -EINVAL;
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy < 0) return -errno;
    self->attached = malloc(sizeof *self->attached);
    int status = -ENOMEM;
    if (self->attached) {
        uv_pipe_init(self->uv.handle.loop, self->attached, false);
        status = uv_pipe_open(self->attached, copy);
    }
    if (status < 0) {
        close(copy);
        native_socket_drop_attached(self);
    }
    self->uv.pipe.ipc = true;
    return status;
}

int native_socket_take_received(NativeSocket *self) {
    int fd = self->received;
    self->received = NO_DESCRIPTOR;
    return fd == NO_DESCRIPTOR ? -EBADF : fd;
}

void native_socket_drop_received(NativeSocket *self) {
    int fd = native_socket_take_received(self);
    if (fd >= 0) close(fd);
}

ssize_t native_socket_receive(NativeSocket *self, void *buffer, size_t size) {
    /* No room is offered for a second descriptor, so the kernel would close it. */
    _Alignas(struct cmsghdr) char room[CMSG_SPACE(sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){buffer, size},
                             .msg_iovlen = 1,
                             .msg_control = room,
                             .msg_controllen = CMSG_LEN(sizeof(int))};
    ssize_t count = recvmsg(native_socket_descriptor(self), &message, MSG_CMSG_CLOEXEC);
    const struct cmsghdr *extra = count < 0 ? NULL : CMSG_FIRSTHDR(&message);
    if (extra && extra->cmsg_level == SOL_SOCKET && extra->cmsg_type == SCM_RIGHTS) {
        native_socket_drop_received(self);
        memcpy(&self->received, CMSG_DATA(extra), sizeof self->received);
    }
    return count;
}
