/* A child that is run to its end, on a libuv loop of its own so that nothing else happens. */
#include <stdlib.h>

#include "platform/native/calls.h"
#include "platform/native/child.h"
#include "platform/posix/pipe_guard.h"

typedef struct Pipe {
    uv_pipe_t uv; /* whose data is the Bytes that it reads into */
    uv_write_t write;
    uv_shutdown_t shutdown;
} Pipe;

typedef struct Runner {
    uv_loop_t uv;
    uv_process_t process;
    uv_timer_t timer;
    Pipe *pipes; /* one for each descriptor */
    ChildRun *run;
    size_t output_size;
    int status; /* the first failure */
    char buffer[16 * 1024];
} Runner;

static Runner *runner_of(uv_loop_t *uv) {
    return container_of(uv, Runner, uv);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

static void close_unless_process(uv_handle_t *handle, void *unused) {
    if (handle->type != UV_PROCESS) close_handle(handle, NULL);
}

/* The pipes are closed too, since a grandchild could keep them open for ever. */
static void give_up(Runner *runner, int status) {
    runner->status = status;
    if (uv_is_active((uv_handle_t *)&runner->process))
        uv_process_kill(&runner->process, runner->run->kill_signal);
    uv_walk(&runner->uv, close_unless_process, NULL);
}

static void on_timeout(uv_timer_t *timer) {
    give_up(runner_of(timer->loop), UV_ETIMEDOUT);
}

static void on_process_exit(uv_process_t *process, int64_t code, int signal) {
    runner_of(process->loop)->run->exit = (ChildExit){(int)code, signal};
}

static void offer_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    Runner *runner = runner_of(handle->loop);
    *buffer = uv_buf_init(runner->buffer, sizeof runner->buffer);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
    if (count <= 0) return;
    Runner *runner = runner_of(stream->loop);
    Bytes *output = stream->data;
    bytes_append(output, buffer->base, (size_t)count);
    runner->output_size += (size_t)count;
    if (output->failed)
        give_up(runner, UV_ENOMEM);
    else if ((double)runner->output_size > runner->run->output_limit)
        give_up(runner, UV_ENOBUFS);
}

static void on_written(uv_write_t *request, int status) {
    Runner *runner = runner_of(request->handle->loop);
    if (runner->status == 0) runner->status = status;
}

static int start_pipe(Pipe *pipe, int fd, ChildRun *run) {
    uv_stream_t *stream = (uv_stream_t *)&pipe->uv;
    stream->data = &run->outputs[fd];
    uv_buf_t input = {(char *)run->input.data, fd == 0 ? run->input.size : 0};
    pipe_guard_block();
    int status = input.len ? uv_write(&pipe->write, stream, &input, 1, on_written) : 0;
    if (status == 0) status = uv_shutdown(&pipe->shutdown, stream, NULL);
    if (status == 0 && fd > 0) status = uv_read_start(stream, offer_buffer, on_read);
    return status;
}

static void supervise(Runner *runner, const ChildCommand *command) {
    ChildRun *run = runner->run;
    run->pid = runner->process.pid;
    if (run->timeout_ms > 0) {
        uv_timer_init(&runner->uv, &runner->timer);
        uv_timer_start(&runner->timer, on_timeout, run->timeout_ms, 0);
        uv_unref((uv_handle_t *)&runner->timer);
    }
    for (int fd = 0; fd < command->descriptor_count && runner->status == 0; fd++) {
        if (command->descriptors[fd] != CHILD_PIPE) continue;
        int status = start_pipe(&runner->pipes[fd], fd, run);
        if (status < 0) give_up(runner, status);
    }
    uv_run(&runner->uv, UV_RUN_DEFAULT);
}

static int run_to_end(Runner *runner, const ChildCommand *command, uv_stdio_container_t *stdio) {
    int status = io_uv_init(&runner->uv);
    if (status < 0) return status;
    for (int fd = 0; fd < command->descriptor_count; fd++) {
        if (command->descriptors[fd] != CHILD_PIPE) continue;
        uv_pipe_init(&runner->uv, &runner->pipes[fd].uv, false);
        stdio[fd].data.stream = (uv_stream_t *)&runner->pipes[fd].uv;
    }
    runner->status = process_spawn(&runner->uv, &runner->process, command, stdio, on_process_exit);
    if (runner->status == 0) supervise(runner, command);

    uv_walk(&runner->uv, close_handle, NULL);
    uv_run(&runner->uv, UV_RUN_DEFAULT);
    uv_loop_close(&runner->uv);
    return runner->status;
}

int native_run_child(const ChildCommand *command, ChildRun *run) {
    size_t count = (size_t)command->descriptor_count;
    Runner runner = {.pipes = calloc(count, sizeof(Pipe)), .run = run};
    uv_stdio_container_t *stdio = calloc(count, sizeof *stdio);
    int status = runner.pipes && stdio ? run_to_end(&runner, command, stdio) : -ENOMEM;
    free(runner.pipes);
    free(stdio);
    return status;
}
