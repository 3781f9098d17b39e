#include "agent/agent.h"
#include "node/child/command.h"
#include "node/handle.h"
#include "node/net/stream_handle.h"

typedef struct ChildHandle {
    Handle handle;
    Child *child;
} ChildHandle;

static void release(Handle *handle) {
    ChildHandle *self = (ChildHandle *)handle;
    if (self->child) child_close(self->child);
}

static void set_referenced(Handle *handle, bool referenced) {
    child_set_referenced(((ChildHandle *)handle)->child, referenced);
}

static SharedClassId class_id;
static const HandleType child_type = {"ChildHandle", sizeof(ChildHandle), &class_id,
                                      release,       set_referenced,      "PROCESSWRAP"};

static void report_exit(void *owner, ChildExit exit) {
    Handle *handle = owner;
    JSValue results[] = {JS_NewInt32(handle->ctx, exit.code),
                         JS_NewInt32(handle->ctx, exit.signal)};
    handle_call(handle, "onexit", countof(results), results);
}

static bool is_pipe(const Command *command, int fd) {
    return command->child.descriptors[fd] == CHILD_PIPE;
}

static bool attach_pipes(JSContext *ctx, JSValueConst handles, Command *command) {
    static const char *const labels[] = {"child.stdin", "child.stdout", "child.stderr"};
    for (int fd = 0; fd < command->child.descriptor_count; fd++) {
        JSValue handle = JS_GetPropertyUint32(ctx, handles, (uint32_t)fd);
        Stream *stream = is_pipe(command, fd) ? stream_of_handle(handle) : NULL;
        JS_FreeValue(ctx, handle);
        bytes_append(&command->pipes, (const void *)&stream, sizeof(Stream *));
        if (!is_pipe(command, fd)) continue;
        if (!stream) {
            JS_ThrowTypeError(ctx, "descriptor %d has no pipe", fd);
            return false;
        }
        stream->remote = true;
        stream_begin(stream, REACH_OUTSIDE, fd < (int)countof(labels) ? labels[fd] : "child.stdio");
    }
    command->child.pipes = (Stream **)command->pipes.data;
    if (command->pipes.failed) JS_ThrowOutOfMemory(ctx);
    return !command->pipes.failed;
}

static JSValue start_child(JSContext *ctx, const Command *command) {
    ChildHandle *self = handle_new(ctx, &child_type);
    if (!self) return JS_EXCEPTION;
    int status = child_spawn(loop_of(ctx), &command->child, report_exit, self, &self->child);
    return handle_or_failure(&self->handle, status);
}

static JSValue spawn(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    Command command = {0};
    bool ready = agent_require_access(ctx, ACCESS_PROCESSES, "child_process.spawn") &&
                 command_read(ctx, argv[0], &command) && attach_pipes(ctx, argv[1], &command);
    JSValue result = ready ? start_child(ctx, &command) : JS_EXCEPTION;
    command_free(ctx, &command);
    return result;
}

static JSValue kill_child(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv) {
    int signal;
    if (JS_ToInt32(ctx, &signal, argv[0])) return JS_EXCEPTION;
    ChildHandle *self = handle_of(object, &child_type);
    return JS_NewInt32(ctx, self ? child_kill(self->child, signal) : -ESRCH);
}

static JSValue get_pid(JSContext *ctx, JSValueConst object) {
    ChildHandle *self = handle_of(object, &child_type);
    return self ? JS_NewInt32(ctx, self->child->pid) : JS_UNDEFINED;
}

/* The blocking form */

static JSValue list_output(JSContext *ctx, const Command *command, const ChildRun *run) {
    JSValue list = JS_NewArray(ctx);
    for (int fd = 0; fd < command->child.descriptor_count; fd++) {
        const Bytes *output = &run->outputs[fd];
        JSValue item = fd > 0 && is_pipe(command, fd)
                           ? JS_NewArrayBufferCopy(ctx, (uint8_t *)bytes_text(output), output->size)
                           : JS_NULL;
        array_put(ctx, &list, (uint32_t)fd, item);
    }
    return list;
}

static JSValue run_command(JSContext *ctx, const Command *command, ChildRun *run) {
    int status = child_run(loop_of(ctx), &command->child, run, "child_process.spawnSync");
    /* The next interrupt poll may be many slow calls away. */
    if (engine_has_stopped(engine_of(ctx))) return engine_stop(engine_of(ctx));

    JSValue result = JS_NewObject(ctx);
    if (!object_set(ctx, result, "output", list_output(ctx, command, run)) ||
        !object_set(ctx, result, "errno", JS_NewInt32(ctx, status)) ||
        !object_set(ctx, result, "pid", JS_NewInt32(ctx, run->pid)) ||
        !object_set(ctx, result, "code", JS_NewInt32(ctx, run->exit.code)) ||
        !object_set(ctx, result, "signal", JS_NewInt32(ctx, run->exit.signal)))
        value_replace(ctx, &result, JS_EXCEPTION);
    return result;
}

static JSValue spawn_sync(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    JSValue result = JS_EXCEPTION;
    Command command = {0};
    ChildRun run = {0};
    if (!agent_require_access(ctx, ACCESS_PROCESSES, "child_process.spawnSync") ||
        !command_read(ctx, argv[0], &command) || JS_ToIndex(ctx, &run.timeout_ms, argv[2]) ||
        JS_ToFloat64(ctx, &run.output_limit, argv[3]) || JS_ToInt32(ctx, &run.kill_signal, argv[4]))
        goto done;
    run.outputs = js_mallocz(ctx, (size_t)command.child.descriptor_count * sizeof *run.outputs);
    if (!run.outputs) goto done;
    run.input.data = (const char *)typed_array_bytes(ctx, argv[1], &run.input.size);
    if (run.input.data) result = run_command(ctx, &command, &run);
done:
    for (int fd = 0; run.outputs && fd < command.child.descriptor_count; fd++)
        bytes_free(&run.outputs[fd]);
    js_free(ctx, run.outputs);
    command_free(ctx, &command);
    return result;
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_DEF("kill", 1, kill_child),
    JS_CGETSET_DEF("pid", get_pid, NULL),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("spawn", 2, spawn),
    JS_CFUNC_DEF("spawnSync", 5, spawn_sync),
    JS_PROP_INT32_DEF("IGNORE", CHILD_IGNORE, 0),
    JS_PROP_INT32_DEF("PIPE", CHILD_PIPE, 0),
};

JSValue spawn_binding(JSContext *ctx) {
    if (!handle_class_define(ctx, &child_type, methods, countof(methods))) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
