#include "platform/native/child.h"

#include <stdlib.h>

#include "platform/native/calls.h"
#include "platform/native/socket.h"

int process_spawn(uv_loop_t *uv, uv_process_t *process, const ChildCommand *command,
                  uv_stdio_container_t *stdio, uv_exit_cb on_exit) {
    for (int fd = 0; fd < command->descriptor_count; fd++) {
        int given = command->descriptors[fd];
        if (given == CHILD_PIPE)
            stdio[fd].flags = UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE;
        else if (given != CHILD_IGNORE)
            stdio[fd] = (uv_stdio_container_t){UV_INHERIT_FD, .data.fd = given};
    }
    uv_process_options_t options = {
        .exit_cb = on_exit,
        .file = command->file,
        .args = command->arguments,
        .env = command->environment,
        .cwd = command->folder,
        .stdio = stdio,
        .stdio_count = command->descriptor_count,
        .uid = (uv_uid_t)command->user,
        .gid = (uv_gid_t)command->group,
    };
    if (command->user >= 0) options.flags |= UV_PROCESS_SETUID;
    if (command->group >= 0) options.flags |= UV_PROCESS_SETGID;
    if (command->is_detached) options.flags |= UV_PROCESS_DETACHED;
    return uv_spawn(uv, process, &options);
}

typedef struct Process {
    uv_process_t uv;
    uv_stdio_container_t stdio[];
} Process;

static void on_process_exit(uv_process_t *uv, int64_t code, int signal) {
    child_report_exit(uv->data, (ChildExit){(int)code, signal});
}

int native_start_child(Child *child, const ChildCommand *command) {
    Process *process =
        calloc(1, sizeof *process + (size_t)command->descriptor_count * sizeof *process->stdio);
    if (!process) return -ENOMEM;
    for (int fd = 0; fd < command->descriptor_count; fd++) {
        const Stream *pipe = command->pipes[fd];
        if (pipe) process->stdio[fd].data.stream = &native_socket_of(pipe->socket)->uv.stream;
    }
    int status = process_spawn(io_uv_loop(child->loop), &process->uv, command, process->stdio,
                               on_process_exit);
    process->uv.data = child;
    child->process = process;
    child->pid = process->uv.pid;
    if (status < 0) native_forget_child(child);
    return status;
}

void native_forget_child(Child *child) {
    uv_close(child->process, io_free_handle);
}
