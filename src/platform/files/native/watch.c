#include "platform/files/native/watch.h"

#include <stdlib.h>

#include "platform/native/io.h"

static void on_change(uv_fs_event_t *handle, const char *name, int events, int status) {
    FileWatch *watch = handle->data;
    watch->notify(watch, name ? name : "", events & UV_RENAME);
}

int disk_watch(Files *files, const char *path, FileWatch *watch) {
    uv_fs_event_t *handle = malloc(sizeof *handle);
    if (!handle) return UV_ENOMEM;
    uv_fs_event_init(io_uv_loop(watch->loop), handle);
    handle->data = watch;
    watch->on_disk = handle;
    return uv_fs_event_start(handle, on_change, path, 0);
}

void disk_unwatch(Files *files, FileWatch *watch) {
    if (watch->on_disk) uv_close(watch->on_disk, io_free_handle);
    watch->on_disk = NULL;
}
