/* What `process` needs from the agent and the system. */
#include <gyre.h>
#include <stdlib.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "node/state.h"
#include "node/timers/timeout.h"
#include "options/node_options.h"
#include "platform/socket.h"

static Platform *platform_of_context(JSContext *ctx) {
    return platform_of(loop_of(ctx));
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

static JSValue environment_options(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    JSValue names = JS_NewArray(ctx);
    uint32_t count = 0;
    for (const NodeOption *option = node_options_known; option->text; option++)
        if (!option->is_only_for_command_line)
            array_put(ctx, &names, count++, JS_NewString(ctx, option->text));
    return names;
}

static JSValue collect_garbage(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JS_RunGC(JS_GetRuntime(ctx));
    return JS_UNDEFINED;
}

static JSValue environment(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return array_from(ctx, platform_of_context(ctx)->environment());
}

static JSValue has_channel(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, getenv("NODE_CHANNEL_FD") != NULL);
}

static JSValue eval_text(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return string_from(ctx, bytes_text(&node_of(ctx)->eval_text));
}

static JSValue main_path(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return string_from(ctx, bytes_text(&node_of(ctx)->main_path));
}

/* Frees the text. */
static JSValue text_or_error(JSContext *ctx, int status, Bytes *text, const char *call) {
    JSValue result = status < 0 ? throw_error(ctx, error_name(status), "%s: %s, %s",
                                              error_name(status), error_message(status), call)
                                : string_from(ctx, bytes_text(text));
    bytes_free(text);
    return result;
}

static JSValue describe(JSContext *ctx, Topic topic) {
    Bytes text = {0};
    return text_or_error(ctx, platform_of_context(ctx)->describe(topic, &text), &text,
                         "uv_exepath");
}

static JSValue program_name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return describe(ctx, TOPIC_PROGRAM_NAME);
}

static JSValue exec_path(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *path = agent_of(ctx)->settings->exec_path;
    return path ? string_from(ctx, path) : describe(ctx, TOPIC_PROGRAM_PATH);
}

static JSValue current_folder(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Files *files = platform_of_context(ctx)->files;
    Bytes path = {0};
    return text_or_error(ctx, files->getcwd(files, &path), &path, "uv_cwd");
}

static JSValue change_folder(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!agent_require_access(ctx, ACCESS_FILES, "process.chdir")) return JS_EXCEPTION;
    const char *path = JS_ToCString(ctx, argv[0]);
    if (!path) return JS_EXCEPTION;
    Files *files = platform_of_context(ctx)->files;
    Time began = loop_block_begin(loop_of(ctx));
    int status = files->chdir(files, path);
    loop_block_end(loop_of(ctx), began, "process.chdir", false);
    JS_FreeCString(ctx, path);
    return JS_NewInt32(ctx, status);
}

static JSValue change_umask(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t mask;
    if (JS_ToUint32(ctx, &mask, argv[0]) < 0) return JS_EXCEPTION;
    Files *files = platform_of_context(ctx)->files;
    uint32_t previous = files->umask(files, mask);
    if (JS_IsUndefined(argv[0])) files->umask(files, previous);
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

static JSValue hand_over(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, agent_hand_over_uncaught(agent_of(ctx), argv[0]));
}

static JSValue nanoseconds(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBigInt64(ctx, loop_now(loop_of(ctx)));
}

static size_t count_resources(JSContext *ctx, WaitKind kind) {
    if (kind == WAIT_TIMER) return timeout_count_active(node_of(ctx));
    if (kind == WAIT_SOCKET) return socket_count_referenced(loop_of(ctx));
    return loop_of(ctx)->holds_by_kind[kind];
}

/* What Node calls the waits that it lists, in its order. */
static const struct {
    WaitKind kind;
    const char *name;
} resources[] = {
    {WAIT_FILE, "FSReqCallback"},    {WAIT_FILE_PROMISE, "FSReqPromise"},
    {WAIT_WATCHER, "FSEventWrap"},   {WAIT_LOOKUP, "GetAddrInfoReqWrap"},
    {WAIT_CONNECT, "ConnectWrap"},   {WAIT_WRITE, "SimpleWriteWrap"},
    {WAIT_SHUTDOWN, "ShutdownWrap"}, {WAIT_SERVER, "TCPServerWrap"},
    {WAIT_SOCKET, "TCPSocketWrap"},  {WAIT_PIPE, "PipeWrap"},
    {WAIT_TERMINAL, "TTYWrap"},      {WAIT_CHILD, "ProcessWrap"},
    {WAIT_PORT, "MessagePort"},      {WAIT_WORKER, "Worker"},
    {WAIT_TIMER, "Timeout"},         {WAIT_IMMEDIATE, "Immediate"},
};

static JSValue active_resources(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue names = JS_NewArray(ctx);
    uint32_t count = 0;
    for (size_t i = 0; i < countof(resources); i++)
        for (size_t active = count_resources(ctx, resources[i].kind); active > 0; active--)
            array_put(ctx, &names, count++, JS_NewString(ctx, resources[i].name));
    return names;
}

static JSValue get_figure(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int figure) {
    if (figure == FIGURE_PID || figure == FIGURE_PARENT_PID)
        loop_tell_strategy(loop_of(ctx), NOTE_TOUCH, NULL); /* it differs in each run */
    return JS_NewInt64(ctx, platform_of_context(ctx)->figure((Figure)figure));
}

#if defined(__aarch64__)
#define ARCHITECTURE "arm64"
#else
#define ARCHITECTURE "x64"
#endif

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("scriptArguments", 0, script_arguments),
    JS_CFUNC_DEF("nodeOptions", 0, node_options),
    JS_CFUNC_DEF("environmentOptions", 0, environment_options),
    JS_CFUNC_DEF("gc", 0, collect_garbage),
    JS_CFUNC_DEF("environment", 0, environment),
    JS_CFUNC_DEF("hasParentChannel", 0, has_channel),
    JS_CFUNC_DEF("evalText", 0, eval_text),
    JS_CFUNC_DEF("mainPath", 0, main_path),
    JS_CFUNC_DEF("programName", 0, program_name),
    JS_CFUNC_DEF("execPath", 0, exec_path),
    JS_CFUNC_DEF("cwd", 0, current_folder),
    JS_CFUNC_DEF("chdir", 1, change_folder),
    JS_CFUNC_DEF("umask", 1, change_umask),
    JS_CFUNC_DEF("setExitCode", 1, set_exit_code),
    JS_CFUNC_DEF("stop", 0, stop),
    JS_CFUNC_DEF("reportRejection", 1, report_rejection),
    JS_CFUNC_DEF("handOverUncaught", 1, hand_over),
    JS_CFUNC_DEF("nanoseconds", 0, nanoseconds),
    JS_CFUNC_DEF("getActiveResourcesInfo", 0, active_resources),
    JS_CFUNC_MAGIC_DEF("getpid", 0, get_figure, FIGURE_PID),
    JS_CFUNC_MAGIC_DEF("getppid", 0, get_figure, FIGURE_PARENT_PID),
    JS_CFUNC_MAGIC_DEF("getuid", 0, get_figure, FIGURE_USER),
    JS_CFUNC_MAGIC_DEF("getgid", 0, get_figure, FIGURE_GROUP),
    JS_CFUNC_MAGIC_DEF("geteuid", 0, get_figure, FIGURE_EFFECTIVE_USER),
    JS_CFUNC_MAGIC_DEF("getegid", 0, get_figure, FIGURE_EFFECTIVE_GROUP),
    JS_PROP_STRING_DEF("arch", ARCHITECTURE, 0),
    JS_PROP_STRING_DEF("gyreVersion", GYRE_VERSION, 0),
};

JSValue process_binding(JSContext *ctx) {
    node_of(ctx)->has_process = true;
    return object_with(ctx, members, countof(members));
}
