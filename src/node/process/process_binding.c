/* What `process` needs from the agent and the system. */
#include <errno.h>
#include <gyre.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/bind/objects.h"
#include "io/socket.h"
#include "node/state.h"
#include "node/timers/timeout.h"

static JSValue throw_system_error(JSContext *ctx, int status, const char *call) {
    return throw_error(ctx, uv_err_name(status), "%s: %s, %s", uv_err_name(status),
                       uv_strerror(status), call);
}

static JSValue string_from(JSContext *ctx, const char *text) {
    return string_from_utf8(ctx, text, strlen(text));
}

static JSValue array_from(JSContext *ctx, char *const *texts) {
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0; texts && texts[i]; i++)
        array_put(ctx, &array, i, string_from(ctx, texts[i]));
    return array;
}

static JSValue script_arguments(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return array_from(ctx, agent_of(ctx)->settings->arguments);
}

static JSValue node_options(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return array_from(ctx, agent_of(ctx)->settings->node_options);
}

static JSValue collect_garbage(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JS_RunGC(JS_GetRuntime(ctx));
    return JS_UNDEFINED;
}

static JSValue environment(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return array_from(ctx, environ);
}

static JSValue has_channel(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, getenv("NODE_CHANNEL_FD") != NULL);
}

static JSValue main_path(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return string_from(ctx, bytes_text(&node_of(ctx)->main_path));
}

static JSValue program_name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return string_from(ctx, program_invocation_name);
}

static JSValue path_from(JSContext *ctx, int (*read)(char *, size_t *), const char *call) {
    char path[PATH_MAX];
    size_t size = sizeof path;
    int status = read(path, &size);
    return status < 0 ? throw_system_error(ctx, status, call) : string_from_utf8(ctx, path, size);
}

static JSValue exec_path(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *path = agent_of(ctx)->settings->exec_path;
    return path ? string_from(ctx, path) : path_from(ctx, uv_exepath, "uv_exepath");
}

static JSValue current_folder(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return path_from(ctx, uv_cwd, "uv_cwd");
}

static JSValue change_folder(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!agent_require_access(ctx, ACCESS_FILES, "process.chdir")) return JS_EXCEPTION;
    const char *path = JS_ToCString(ctx, argv[0]);
    if (!path) return JS_EXCEPTION;
    Time began = loop_block_begin(loop_of(ctx));
    int status = uv_chdir(path);
    loop_block_end(loop_of(ctx), began, "process.chdir", false);
    JS_FreeCString(ctx, path);
    return JS_NewInt32(ctx, status);
}

static JSValue change_umask(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t mask;
    if (JS_ToUint32(ctx, &mask, argv[0]) < 0) return JS_EXCEPTION;
    mode_t previous = umask((mode_t)mask);
    if (JS_IsUndefined(argv[0])) umask(previous);
    return JS_NewUint32(ctx, previous);
}

static JSValue set_exit_code(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_ToInt32(ctx, &agent_of(ctx)->exit_code, argv[0]) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static JSValue stop(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return engine_stop(engine_of(ctx));
}

static JSValue report_rejection(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    node_report_rejection(agent_of(ctx), argv[0]);
    return engine_of(ctx)->stopped ? stop(ctx, self, 0, NULL) : JS_UNDEFINED;
}

static JSValue nanoseconds(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBigInt64(ctx, loop_now(loop_of(ctx)));
}

static size_t count_resources(JSContext *ctx, WaitKind kind) {
    if (kind == WAIT_TIMER) return timeout_count_active(node_of(ctx));
    if (kind == WAIT_SOCKET) return socket_count_referenced(loop_of(ctx));
    return loop_of(ctx)->holds_by_kind[kind];
}

static JSValue active_resources(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue names = JS_NewArray(ctx);
    uint32_t count = 0;
    /* Node lists timers and immediates last, and they are the first two kinds. */
    for (int step = 0; step < WAIT_KIND_COUNT; step++) {
        WaitKind kind = (WaitKind)((step + WAIT_IMMEDIATE + 1) % WAIT_KIND_COUNT);
        const char *name = wait_kind_resource_name(kind);
        size_t active = count_resources(ctx, kind);
        for (size_t i = 0; name && i < active; i++)
            array_put(ctx, &names, count++, JS_NewString(ctx, name));
    }
    return names;
}

typedef enum Figure {
    FIGURE_PID,
    FIGURE_PARENT_PID,
    FIGURE_USER,
    FIGURE_GROUP,
    FIGURE_EFFECTIVE_USER,
    FIGURE_EFFECTIVE_GROUP,
    FIGURE_RESIDENT_BYTES,
    FIGURE_AVAILABLE_BYTES,
    FIGURE_CONSTRAINED_BYTES,
    FIGURE_HEAP_BYTES,
    FIGURE_USER_TIME,
    FIGURE_SYSTEM_TIME
} Figure;

static int64_t resident_bytes(void) {
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    return (int64_t)resident;
}

static int64_t available_bytes(void) {
    uint64_t spare = uv_get_free_memory(), limit = uv_get_constrained_memory();
    uint64_t used = (uint64_t)resident_bytes();
    return (int64_t)(limit > used && limit - used < spare ? limit - used : spare);
}

static int64_t cpu_microseconds(Figure figure) {
    uv_rusage_t usage = {0};
    uv_getrusage(&usage);
    uv_timeval_t time = figure == FIGURE_USER_TIME ? usage.ru_utime : usage.ru_stime;
    return time.tv_sec * (SECOND / MICROSECOND) + time.tv_usec;
}

static int64_t read_figure(JSContext *ctx, Figure figure) {
    switch (figure) {
    case FIGURE_PID:
    case FIGURE_PARENT_PID:
        loop_tell_strategy(loop_of(ctx), NOTE_TOUCH, NULL); /* each forked run has its own */
        return figure == FIGURE_PID ? getpid() : getppid();
    case FIGURE_USER:
        return getuid();
    case FIGURE_GROUP:
        return getgid();
    case FIGURE_EFFECTIVE_USER:
        return geteuid();
    case FIGURE_EFFECTIVE_GROUP:
        return getegid();
    case FIGURE_RESIDENT_BYTES:
        return resident_bytes();
    case FIGURE_AVAILABLE_BYTES:
        return available_bytes();
    case FIGURE_CONSTRAINED_BYTES:
        return (int64_t)(uv_get_constrained_memory() & INT64_MAX);
    case FIGURE_HEAP_BYTES:
        return (int64_t)JS_GetMemoryUsed(JS_GetRuntime(ctx));
    case FIGURE_USER_TIME:
    case FIGURE_SYSTEM_TIME:
        return cpu_microseconds(figure);
    }
    return 0;
}

static JSValue get_figure(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int figure) {
    return JS_NewInt64(ctx, read_figure(ctx, (Figure)figure));
}

#if defined(__aarch64__)
#define ARCHITECTURE "arm64"
#else
#define ARCHITECTURE "x64"
#endif

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("scriptArguments", 0, script_arguments),
    JS_CFUNC_DEF("nodeOptions", 0, node_options),
    JS_CFUNC_DEF("gc", 0, collect_garbage),
    JS_CFUNC_DEF("environment", 0, environment),
    JS_CFUNC_DEF("hasParentChannel", 0, has_channel),
    JS_CFUNC_DEF("mainPath", 0, main_path),
    JS_CFUNC_DEF("programName", 0, program_name),
    JS_CFUNC_DEF("execPath", 0, exec_path),
    JS_CFUNC_DEF("cwd", 0, current_folder),
    JS_CFUNC_DEF("chdir", 1, change_folder),
    JS_CFUNC_DEF("umask", 1, change_umask),
    JS_CFUNC_DEF("setExitCode", 1, set_exit_code),
    JS_CFUNC_DEF("stop", 0, stop),
    JS_CFUNC_DEF("reportRejection", 1, report_rejection),
    JS_CFUNC_DEF("nanoseconds", 0, nanoseconds),
    JS_CFUNC_DEF("getActiveResourcesInfo", 0, active_resources),
    JS_CFUNC_MAGIC_DEF("getpid", 0, get_figure, FIGURE_PID),
    JS_CFUNC_MAGIC_DEF("getppid", 0, get_figure, FIGURE_PARENT_PID),
    JS_CFUNC_MAGIC_DEF("getuid", 0, get_figure, FIGURE_USER),
    JS_CFUNC_MAGIC_DEF("getgid", 0, get_figure, FIGURE_GROUP),
    JS_CFUNC_MAGIC_DEF("geteuid", 0, get_figure, FIGURE_EFFECTIVE_USER),
    JS_CFUNC_MAGIC_DEF("getegid", 0, get_figure, FIGURE_EFFECTIVE_GROUP),
    JS_CFUNC_MAGIC_DEF("residentBytes", 0, get_figure, FIGURE_RESIDENT_BYTES),
    JS_CFUNC_MAGIC_DEF("availableMemory", 0, get_figure, FIGURE_AVAILABLE_BYTES),
    JS_CFUNC_MAGIC_DEF("constrainedMemory", 0, get_figure, FIGURE_CONSTRAINED_BYTES),
    JS_CFUNC_MAGIC_DEF("heapBytes", 0, get_figure, FIGURE_HEAP_BYTES),
    JS_CFUNC_MAGIC_DEF("userTime", 0, get_figure, FIGURE_USER_TIME),
    JS_CFUNC_MAGIC_DEF("systemTime", 0, get_figure, FIGURE_SYSTEM_TIME),
    JS_PROP_STRING_DEF("arch", ARCHITECTURE, 0),
    JS_PROP_STRING_DEF("gyreVersion", GYRE_VERSION, 0),
};

JSValue process_binding(JSContext *ctx) {
    node_of(ctx)->has_process = true;
    return object_with(ctx, members, countof(members));
}
