/* The one table through which a program reaches what is outside its process. A runtime and its
 * workers share it. */
#ifndef GYRE_PLATFORM_PLATFORM_H
#define GYRE_PLATFORM_PLATFORM_H

#include "loop/loop.h"
#include "platform/errors.h"

typedef struct Platform Platform;

struct Platform {
    struct Files *files; /* the disk, or a private view of it */

    /* For `crypto`. Secure, unless nothing that the program makes can outlast the run. */
    void (*random)(Loop *loop, void *bytes, size_t size);

    /* Call the first before fork(), and the second in the new process. No other thread may have a
     * loop. The second returns 0 or a negative code. */
    void (*before_fork)(Loop *loop);
    int (*after_fork)(Loop *loop);
};

/* One loop's share of its platform. */
typedef struct Io {
    Poller poller;
    Platform *platform;
} Io;

static inline Io *io_of(const Loop *loop) {
    return container_of(loop->poller, Io, poller);
}

static inline Platform *platform_of(const Loop *loop) {
    return io_of(loop)->platform;
}

#endif
