/* The system's notices of changes to a file or a folder. */
#include <stdlib.h>
#include <string.h>

#include "agent/agent.h"
#include "node/handle.h"

typedef struct Watcher {
    Handle handle;
    uv_fs_event_t *uv; /* outlives the watcher, until libuv has closed it */
    Source source;
    Task task;
    Bytes changes; /* each is libuv's event bits, as one byte, and then a name with its NUL */
} Watcher;

static JSClassID watcher_class;

static void release(Handle *handle) {
    Watcher *watcher = (Watcher *)handle;
    Loop *loop = loop_of(handle->ctx);
    task_cancel(loop, &watcher->task);
    wait_end(loop, &watcher->source.wait);
    bytes_free(&watcher->changes);
    if (watcher->uv) uv_close((uv_handle_t *)watcher->uv, io_free_handle);
}

static void set_referenced(Handle *handle, bool referenced) {
    wait_set_referenced(loop_of(handle->ctx), &((Watcher *)handle)->source.wait, referenced);
}

static const HandleType watcher_type = {"Watcher", sizeof(Watcher), &watcher_class, release,
                                        set_referenced};

static void report_changes(Task *task, Loop *loop) {
    Watcher *watcher = container_of(task, Watcher, task);
    JSContext *ctx = watcher->handle.ctx;
    Bytes changes = watcher->changes;
    watcher->changes = (Bytes){0};

    for (size_t offset = 0; offset < changes.size && watcher->handle.open;) {
        const char *name = changes.data + offset + 1;
        JSValue arguments[] = {JS_NewBool(ctx, changes.data[offset] & UV_RENAME),
                               uint8_array_copy(ctx, name, strlen(name))};
        handle_call(&watcher->handle, "onchange", countof(arguments), arguments);
        engine_checkpoint(engine_of(ctx));
        offset += strlen(name) + 2;
    }
    bytes_free(&changes);
}

static const TaskType changes_task = {"file changes", report_changes};

static void note_change(uv_fs_event_t *uv, const char *name, int events, int status) {
    Watcher *watcher = uv->data;
    size_t size = strlen(name ? name : "") + 1;
    char *change = bytes_extend(&watcher->changes, 1 + size);
    if (!change) return;
    change[0] = (char)events;
    memcpy(change + 1, name ? name : "", size);
    if (!task_is_queued(&watcher->task))
        source_deliver(loop_of_uv(uv->loop), &watcher->source, &watcher->task);
}

static int start(Loop *loop, Watcher *watcher, const char *path) {
    task_init(&watcher->task, &changes_task);
    watcher->uv = malloc(sizeof *watcher->uv);
    if (!watcher->uv) return UV_ENOMEM;
    uv_fs_event_init(io_uv_loop(loop), watcher->uv);
    watcher->uv->data = watcher;
    int status = uv_fs_event_start(watcher->uv, note_change, path, 0);
    if (status < 0) return status;
    source_init(loop, &watcher->source, REACH_PROCESS, "fs.watch");
    wait_begin(loop, &watcher->source.wait, WAIT_WATCHER, "fs.watch", path);
    return 0;
}

static JSValue watch(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!agent_require_access(ctx, ACCESS_FILES, "fs.watch")) return JS_EXCEPTION;
    const char *path = JS_ToCString(ctx, argv[0]);
    Watcher *watcher = path ? handle_new(ctx, &watcher_type) : NULL;
    int status = watcher ? start(loop_of(ctx), watcher, path) : 0;
    JS_FreeCString(ctx, path);
    if (!watcher) return JS_EXCEPTION;
    return handle_or_failure(&watcher->handle, status);
}

static const JSCFunctionListEntry members[] = {JS_CFUNC_DEF("watch", 1, watch)};

JSValue watch_binding(JSContext *ctx) {
    if (!handle_class_define(ctx, &watcher_type, NULL, 0)) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
