#include "platform/posix/output.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "platform/posix/pipe_guard.h"

int output_write(int descriptor, const void *bytes, size_t size) {
    pipe_guard_block();
    for (size_t written = 0; written < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + written, size - written);
        if (count >= 0)
            written += (size_t)count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return -errno;
    }
    return 0;
}

bool output_is_terminal(int descriptor) {
    return isatty(descriptor);
}
