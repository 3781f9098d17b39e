/* libuv as the loop's poller. Its callbacks never enter script: they only hand tasks to
 * source_deliver(), so the order of libuv's own phases cannot affect a program.
 *
 * Do not unreference a libuv handle when script calls unref(). Waits (loop/wait.h) decide whether
 * the loop is alive. libuv's count of referenced handles tells whether anything could happen, and a
 * turn skips the system call when it is zero. */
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

/* uv_loop_init(), but it fails cleanly when the process is short of descriptors. */
int io_uv_init(uv_loop_t *uv);

/* A close callback that frees a handle from malloc(). */
void io_free_handle(uv_handle_t *handle);

static inline uv_loop_t *io_uv_loop(Loop *loop) {
    return &container_of(io_of(loop)->machine, NativeIo, base)->uv;
}

/* The loop of a handle: loop_of_uv(handle->loop). */
static inline Loop *loop_of_uv(const uv_loop_t *uv) {
    return container_of(uv, NativeIo, uv)->loop;
}

#endif
