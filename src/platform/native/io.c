#include "platform/native/io.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "platform/native/calls.h"
#include "platform/native/pool.h"
#include "platform/posix/pipe_guard.h"

enum {
    LOOP_DESCRIPTORS =
        6 /* epoll, an eventfd, and pipes for signals: the loop's and the process's */
};

static NativeIo *native_of(Poller *poller) {
    return container_of(poller, NativeIo, base.poller);
}

static NativeIo *machine_of(const Io *base) {
    return container_of(base->machine, NativeIo, base);
}

static void on_wakeup(uv_async_t *wakeup) {}

/* If the alarm is already due, libuv runs it before it polls, and would then wait without a
 * timeout. uv_stop() prevents that. */
static void on_alarm(uv_timer_t *alarm) {
    uv_stop(alarm->loop);
}

/* If one of libuv's earlier phases has already delivered a result, the poll must not block. */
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
    pipe_guard_block();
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
    operation_deliver(io->loop, operation);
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

/* When descriptors run out, uv_loop_init() aborts for the process's first loop, and leaks a
 * descriptor for a later one. So this checks first. */
int io_uv_init(uv_loop_t *uv) {
    return has_spare_descriptors(LOOP_DESCRIPTORS) ? uv_loop_init(uv) : UV_EMFILE;
}

Io *native_open_io(Platform *platform, Loop *loop) {
    NativeIo *io = malloc(sizeof *io);
    if (!io) return NULL;
    *io = (NativeIo){{{poll_events, submit, wake, POOL_THREADS}, platform, &io->base}, loop};
    list_init(&io->base.streams);
    if (io_uv_init(&io->uv) < 0) goto no_loop;
    if (uv_async_init(&io->uv, &io->wakeup, on_wakeup) < 0) goto no_wakeup;
    uv_unref((uv_handle_t *)&io->wakeup);
    uv_timer_init(&io->uv, &io->alarm);
    uv_prepare_init(&io->uv, &io->before_wait);
    return &io->base;

no_wakeup:
    uv_loop_close(&io->uv);
no_loop:
    free(io);
    return NULL;
}

int native_after_fork(Loop *loop) {
    NativeIo *io = machine_of(io_of(loop));
    if (io->pool) pool_forget_threads(io->pool);
    return uv_loop_fork(&io->uv);
}

void io_free_handle(uv_handle_t *handle) {
    free(handle);
}

int native_share_io(Io *base) {
    NativeIo *io = machine_of(base);
    uv_ref((uv_handle_t *)&io->wakeup); /* a skipped poll would leave the descriptor readable */
    return uv_backend_fd(&io->uv);
}

Time native_io_timeout(Io *base) {
    NativeIo *io = machine_of(base);
    if (!uv_has_ref((uv_handle_t *)&io->wakeup) && !uv_loop_alive(&io->uv)) return TIME_NEVER;
    uv_update_time(&io->uv);
    int milliseconds = uv_backend_timeout(&io->uv);
    return milliseconds < 0 ? TIME_NEVER : milliseconds * MILLISECOND;
}

static void note_closing(uv_handle_t *handle, void *any_closing) {
    if (uv_is_closing(handle)) *(bool *)any_closing = true;
}

void native_settle_io(Io *base) {
    NativeIo *io = machine_of(base);
    if (io->pool) pool_free(io->pool);
    io->pool = NULL;
    for (;;) {
        bool any_closing = false;
        uv_walk(&io->uv, note_closing, &any_closing);
        if (!any_closing) return;
        uv_run(&io->uv, UV_RUN_NOWAIT);
    }
}

void native_close_io(Io *base) {
    NativeIo *io = machine_of(base);
    uv_close((uv_handle_t *)&io->wakeup, NULL);
    uv_close((uv_handle_t *)&io->alarm, NULL);
    uv_close((uv_handle_t *)&io->before_wait, NULL);
    native_settle_io(base);
    uv_loop_close(&io->uv);
    free(io);
}
