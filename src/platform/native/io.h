/* libuv as the loop's poller and thread pool. Its callbacks never enter script: they only hand
 * tasks to source_deliver(), so libuv's own phase order cannot leak.
 *
 * Leave libuv handles referenced. Liveness is the business of waits (loop/wait.h), and libuv's own
 * count lets a turn skip the system call when nothing could happen. */
#ifndef GYRE_PLATFORM_NATIVE_IO_H
#define GYRE_PLATFORM_NATIVE_IO_H

#include <uv.h>

#include "platform/platform.h"

typedef struct NativeIo {
    Io base;
    Loop *loop;
    uv_loop_t uv;
    uv_async_t wakeup;
    uv_timer_t alarm;
    uv_prepare_t before_wait;
    struct Pool *pool; /* made by the first operation */
} NativeIo;

/* uv_loop_init(), safe without descriptors. */
int io_uv_init(uv_loop_t *uv);

/* The close callback of a handle that is an allocation of its own. */
void io_free_handle(uv_handle_t *handle);

static inline uv_loop_t *io_uv_loop(Loop *loop) {
    return &container_of(io_of(loop)->machine, NativeIo, base)->uv;
}

/* The loop of a handle: loop_of_uv(handle->loop). */
static inline Loop *loop_of_uv(const uv_loop_t *uv) {
    return container_of(uv, NativeIo, uv)->loop;
}

#endif
