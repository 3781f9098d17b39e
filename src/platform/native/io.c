#include "platform/native/io.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "io/pool.h"

enum {
    LOOP_DESCRIPTORS =
        6 /* epoll, an eventfd, and pipes for signals: the loop's and the process's */
};

static NativeIo *native_of(Poller *poller) {
    return container_of(poller, NativeIo, base.poller);
}

static void on_wakeup(uv_async_t *wakeup) {}

/* libuv may run its timers before it waits, so stopping must be explicit. */
static void on_alarm(uv_timer_t *alarm) {
    uv_stop(alarm->loop);
}

static void on_before_wait(uv_prepare_t *prepare) {
    if (loop_of_uv(prepare->loop)->delivered) uv_stop(prepare->loop);
}

static void wait_for_events(NativeIo *io, Time timeout) {
    if (timeout != TIME_NEVER) {
        uv_update_time(&io->uv);
        uv_timer_start(&io->alarm, on_alarm, (uint64_t)((timeout - 1) / MILLISECOND + 1), 0);
    }
    io->loop->delivered = false;
    uv_prepare_start(&io->before_wait, on_before_wait);
    uv_run(&io->uv, UV_RUN_ONCE);
    uv_prepare_stop(&io->before_wait);
    uv_timer_stop(&io->alarm);
}

static void poll_events(Poller *poller, Time timeout) {
    NativeIo *io = native_of(poller);
    if (timeout > 0)
        wait_for_events(io, timeout);
    else if (uv_loop_alive(&io->uv))
        uv_run(&io->uv, UV_RUN_NOWAIT);
    if (io->pool) pool_deliver(io->pool);
}

static void submit(Poller *poller, Operation *operation) {
    NativeIo *io = native_of(poller);
    if (!io->pool) io->pool = pool_new(io->loop);
    if (io->pool && pool_submit(io->pool, operation)) return;
    /* Without a thread the operation blocks the loop, and still gives its result in order. */
    operation->effect(operation);
    source_set_awaited(io->loop, &operation->source, false);
    source_deliver(io->loop, &operation->source, &operation->task);
}

static void wake(Poller *poller) {
    uv_async_send(&native_of(poller)->wakeup);
}

static bool has_spare_descriptors(int count) {
    if (count == 0) return true;
    int descriptor = eventfd(0, EFD_CLOEXEC);
    bool has_them = descriptor >= 0 && has_spare_descriptors(count - 1);
    if (descriptor >= 0) close(descriptor);
    return has_them;
}

/* Short of descriptors, libuv aborts if this is the process's first loop, and else leaks one. */
int io_uv_init(uv_loop_t *uv) {
    return has_spare_descriptors(LOOP_DESCRIPTORS) ? uv_loop_init(uv) : UV_EMFILE;
}

bool io_init(NativeIo *io, Platform *platform, Loop *loop) {
    *io = (NativeIo){.base = {{poll_events, submit, wake}, platform}, .loop = loop};
    if (io_uv_init(&io->uv) < 0) return false;
    if (uv_async_init(&io->uv, &io->wakeup, on_wakeup) < 0) {
        uv_loop_close(&io->uv);
        return false;
    }
    uv_unref((uv_handle_t *)&io->wakeup);
    uv_timer_init(&io->uv, &io->alarm);
    uv_prepare_init(&io->uv, &io->before_wait);
    return true;
}

void io_free_handle(uv_handle_t *handle) {
    free(handle);
}

int io_share_descriptor(NativeIo *io) {
    uv_ref((uv_handle_t *)&io->wakeup); /* no poll may be skipped now: it would stay readable */
    return uv_backend_fd(&io->uv);
}

Time io_timeout(NativeIo *io) {
    if (!uv_has_ref((uv_handle_t *)&io->wakeup) && !uv_loop_alive(&io->uv)) return TIME_NEVER;
    uv_update_time(&io->uv);
    int milliseconds = uv_backend_timeout(&io->uv);
    return milliseconds < 0 ? TIME_NEVER : milliseconds * MILLISECOND;
}

static void note_closing(uv_handle_t *handle, void *any_closing) {
    if (uv_is_closing(handle)) *(bool *)any_closing = true;
}

void io_settle(NativeIo *io) {
    if (io->pool) pool_free(io->pool);
    io->pool = NULL;
    for (;;) {
        bool any_closing = false;
        uv_walk(&io->uv, note_closing, &any_closing);
        if (!any_closing) return;
        uv_run(&io->uv, UV_RUN_NOWAIT);
    }
}

void io_destroy(NativeIo *io) {
    uv_close((uv_handle_t *)&io->wakeup, NULL);
    uv_close((uv_handle_t *)&io->alarm, NULL);
    uv_close((uv_handle_t *)&io->before_wait, NULL);
    io_settle(io);
    uv_loop_close(&io->uv);
}
