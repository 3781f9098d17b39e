/* A child that is run to its end, on a libuv loop of its own so that nothing else happens. */
#include "io/child.h"

typedef struct Runner {
    uv_loop_t uv;
    uv_process_t process;
    uv_timer_t timer;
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
    Bytes *output = &container_of(stream, ChildPipe, uv)->output;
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

static int start_pipe(ChildPipe *pipe, int fd) {
    uv_stream_t *stream = (uv_stream_t *)&pipe->uv;
    int status = pipe->input.len ? uv_write(&pipe->write, stream, &pipe->input, 1, on_written) : 0;
    if (status == 0) status = uv_shutdown(&pipe->shutdown, stream, NULL);
    if (status == 0 && fd > 0) status = uv_read_start(stream, offer_buffer, on_read);
    return status;
}

static void supervise(Runner *runner, const uv_process_options_t *options) {
    ChildRun *run = runner->run;
    run->pid = runner->process.pid;
    if (run->timeout_ms > 0) {
        uv_timer_init(&runner->uv, &runner->timer);
        uv_timer_start(&runner->timer, on_timeout, run->timeout_ms, 0);
        uv_unref((uv_handle_t *)&runner->timer);
    }
    for (int fd = 0; fd < options->stdio_count && runner->status == 0; fd++) {
        if (!(options->stdio[fd].flags & UV_CREATE_PIPE)) continue;
        int status = start_pipe(&run->pipes[fd], fd);
        if (status < 0) give_up(runner, status);
    }
    uv_run(&runner->uv, UV_RUN_DEFAULT);
}

int child_run(uv_process_options_t options, ChildRun *run) {
    Runner runner = {.run = run};
    int status = io_uv_init(&runner.uv);
    if (status < 0) return status;
    for (int fd = 0; fd < options.stdio_count; fd++) {
        if (!(options.stdio[fd].flags & UV_CREATE_PIPE)) continue;
        uv_pipe_init(&runner.uv, &run->pipes[fd].uv, false);
        options.stdio[fd].data.stream = (uv_stream_t *)&run->pipes[fd].uv;
    }
    options.exit_cb = on_process_exit;
    runner.status = uv_spawn(&runner.uv, &runner.process, &options);
    if (runner.status == 0) supervise(&runner, &options);

    uv_walk(&runner.uv, close_handle, NULL);
    uv_run(&runner.uv, UV_RUN_DEFAULT);
    uv_loop_close(&runner.uv);
    return runner.status;
}
