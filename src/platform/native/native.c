#include "platform/native/native.h"

#include <uv.h>

#include "platform/native/calls.h"
#include "platform/posix/entropy.h"

static void before_fork(Loop *loop) {}
static void before_child(Loop *loop, const ChildCommand *command) {}
static void keep(Platform *platform) {}

static void fill_random(Loop *loop, void *bytes, size_t size) {
    entropy_fill(bytes, size);
}

static Platform native = {
    .open_io = native_open_io,
    .settle_io = native_settle_io,
    .close_io = native_close_io,
    .share_io = native_share_io,
    .io_timeout = native_io_timeout,
    .before_fork = before_fork,
    .after_fork = native_after_fork,
    .open_socket = native_open_socket,
    .look_up = native_look_up,
    .before_child = before_child,
    .start_child = native_start_child,
    .forget_child = native_forget_child,
    .run_child = native_run_child,
    .start_thread = native_start_thread,
    .join_thread = native_join_thread,
    .watch_signal = native_watch_signal,
    .unwatch_signal = native_unwatch_signal,
    .send_signal = uv_kill,
    .get_priority = uv_os_getpriority,
    .set_priority = uv_os_setpriority,
    .descriptor_kind = native_descriptor_kind,
    .terminal_size = native_terminal_size,
    .describe = native_describe,
    .figure = native_figure,
    .environment = native_environment,
    .random = fill_random,
    .free = keep,
};

static void add_files(void) {
    native.files = native_files();
}

Platform *native_platform(void) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, add_files);
    return &native;
}
