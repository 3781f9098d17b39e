/* The system's notices of changes to a file or a folder. */
#include <string.h>

#include "agent/agent.h"
#include "node/handle.h"
#include "platform/files/files.h"
#include "platform/platform.h"

typedef struct Watcher {
    Handle handle;
    FileWatch watch;
    Source source;
    Task task;
    Bytes changes; /* a listing of names; the type of each is 1 for a rename */
} Watcher;

static SharedClassId watcher_class;

static void release(Handle *handle) {
    Watcher *watcher = (Watcher *)handle;
    Loop *loop = loop_of(handle->ctx);
    task_cancel(loop, &watcher->task);
    wait_end(loop, &watcher->source.wait);
    bytes_free(&watcher->changes);
    Files *files = platform_of(loop)->files;
    files->unwatch(files, &watcher->watch);
}

static void set_referenced(Handle *handle, bool referenced) {
    wait_set_referenced(loop_of(handle->ctx), &((Watcher *)handle)->source.wait, referenced);
}

static const HandleType watcher_type = {"Watcher", sizeof(Watcher), &watcher_class,
                                        release,   set_referenced,  "FSEVENTWRAP"};

static void report_changes(Task *task, Loop *loop) {
    Watcher *watcher = container_of(task, Watcher, task);
    JSContext *ctx = watcher->handle.ctx;
    Bytes changes = watcher->changes;
    watcher->changes = (Bytes){0};

    for (const char *name = NULL; watcher->handle.open && (name = listing_next(&changes, name));) {
        JSValue arguments[] = {JS_NewBool(ctx, name[-1]),
                               uint8_array_copy(ctx, name, strlen(name))};
        handle_call(&watcher->handle, "onchange", countof(arguments), arguments);
        engine_checkpoint(engine_of(ctx));
    }
    bytes_free(&changes);
}

static const TaskType changes_task = {"file changes", report_changes};

static void note_change(FileWatch *watch, const char *name, bool is_rename) {
    Watcher *watcher = container_of(watch, Watcher, watch);
    listing_append(&watcher->changes, is_rename, name);
    if (watcher->changes.failed) bytes_free(&watcher->changes);
    if (!task_is_queued(&watcher->task))
        source_deliver(watch->loop, &watcher->source, &watcher->task);
}

/* With a `leader`, the two are one source, so that the scheduler keeps their changes in order. */
static int start(Loop *loop, Watcher *watcher, const char *path, const Watcher *leader) {
    task_init(&watcher->task, &changes_task);
    watcher->watch = (FileWatch){loop, note_change};
    Files *files = platform_of(loop)->files;
    int status = files->watch(files, path, &watcher->watch);
    if (status < 0) return status;
    source_init(loop, &watcher->source, REACH_PROCESS, "fs.watch");
    if (leader) watcher->source.serial = leader->source.serial;
    wait_begin(loop, &watcher->source.wait, WAIT_WATCHER, "fs.watch", path);
    return 0;
}

static JSValue watch(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!agent_require_access(ctx, ACCESS_FILES, "fs.watch")) return JS_EXCEPTION;
    const char *path = JS_ToCString(ctx, argv[0]);
    Watcher *watcher = path ? handle_new(ctx, &watcher_type) : NULL;
    int status =
        watcher ? start(loop_of(ctx), watcher, path, handle_of(argv[1], &watcher_type)) : 0;
    JS_FreeCString(ctx, path);
    if (!watcher) return JS_EXCEPTION;
    return handle_or_failure(&watcher->handle, status);
}

static const JSCFunctionListEntry members[] = {JS_CFUNC_DEF("watch", 2, watch)};

JSValue watch_binding(JSContext *ctx) {
    if (!handle_class_define(ctx, &watcher_type, NULL, 0)) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
