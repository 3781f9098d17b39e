#include "io/stream.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/bypass.h"
#include "io/loopback.h"
#include "io/socket.h"

/* Nobody awaits a paused connection, or an idle one in a pool. */
void stream_update_awaited(Stream *stream) {
    bool listens = stream->reading && !stream->source.wait.unreferenced;
    source_set_awaited(stream->loop, &stream->source,
                       stream->remote && (listens || stream->request_wait.active));
}

/* An empty buffer makes libuv report UV_ENOBUFS in place of reading. */
static void offer_no_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    *buffer = uv_buf_init(NULL, 0);
}

static void on_readable(uv_stream_t *uv, ssize_t count, const uv_buf_t *buffer) {
    Stream *stream = uv->data;
    /* While the scheduler holds the task, every poll would return at once to say the same. */
    if (task_is_queued(&stream->ready)) uv_read_stop(uv);
    stream_report_ready(stream);
}

static void run_ready(Task *task, Loop *loop) {
    Stream *stream = container_of(task, Stream, ready);
    if (stream->reading) uv_read_start(&stream->uv.stream, offer_no_buffer, on_readable);
    stream->events->ready(stream->owner);
}

static void run_finished(Task *task, Loop *loop) {
    Stream *stream = container_of(task, Stream, finished);
    wait_end(loop, &stream->request_wait);
    stream_update_awaited(stream);
    stream->events->finished(stream->owner, stream->status);
}

static const TaskType ready_task = {"readable", run_ready};
static const TaskType finished_task = {"request", run_finished};

void stream_report_ready(Stream *stream) {
    if (!task_is_queued(&stream->ready))
        source_deliver(stream->loop, &stream->source, &stream->ready);
}

void stream_report_finished(Stream *stream, int status) {
    if (!stream->request_wait.active) return; /* closed, or answered at once */
    stream->status = status;
    /* In the stream's order, but as the answer to the request. */
    Source source = stream->source;
    source.wait = stream->request_wait;
    source_deliver(stream->loop, &source, &stream->finished);
}

static Stream *allocate(Loop *loop, StreamKind kind, const StreamEvents *events, void *owner) {
    Stream *stream = calloc(1, sizeof *stream);
    if (!stream) return NULL;
    stream->uv.handle.data = stream;
    stream->kind = kind;
    stream->loop = loop;
    stream->events = events;
    stream->owner = owner;
    list_init(&stream->unaccepted);
    task_init(&stream->ready, &ready_task);
    task_init(&stream->finished, &finished_task);
    return stream;
}

Stream *stream_new(Loop *loop, StreamKind kind, const StreamEvents *events, void *owner) {
    Stream *stream = allocate(loop, kind, events, owner);
    if (!stream) return NULL;
    if (kind == STREAM_TCP)
        uv_tcp_init(io_uv_loop(loop), &stream->uv.tcp);
    else
        uv_pipe_init(io_uv_loop(loop), &stream->uv.pipe, false);
    return stream;
}

static int open_terminal(Loop *loop, int fd, const StreamEvents *events, void *owner,
                         Stream **result) {
    Stream *stream = allocate(loop, STREAM_TERMINAL, events, owner);
    if (!stream) return UV_ENOMEM;
    int status = uv_tty_init(io_uv_loop(loop), &stream->uv.terminal, fd, true);
    if (status < 0) {
        free(stream);
        return status;
    }
    stream_begin(stream, REACH_OUTSIDE, "terminal");
    *result = stream;
    return 0;
}

int stream_open(Loop *loop, int fd, const StreamEvents *events, void *owner, Stream **result) {
    uv_handle_type type = uv_guess_handle(fd);
    if (type == UV_TTY) return open_terminal(loop, fd, events, owner, result);
    if (type != UV_TCP && type != UV_NAMED_PIPE) return UV_EINVAL;

    Stream *stream = stream_new(loop, type == UV_TCP ? STREAM_TCP : STREAM_PIPE, events, owner);
    if (!stream) return UV_ENOMEM;
    int status =
        type == UV_TCP ? uv_tcp_open(&stream->uv.tcp, fd) : uv_pipe_open(&stream->uv.pipe, fd);
    if (status < 0) {
        stream_close(stream);
        return status;
    }
    stream_begin(stream, REACH_OUTSIDE, fd == STDIN_FILENO ? "process.stdin" : "pipe");
    *result = stream;
    return 0;
}

static void on_closed(uv_handle_t *handle) {
    Stream *stream = handle->data;
    free(stream->unsent);
    free(stream);
}

void stream_close(Stream *stream) {
    Loop *loop = stream->loop;
    if (stream->raw) stream_set_raw(stream, false);
    bypass_close(stream);
    task_cancel(loop, &stream->ready);
    task_cancel(loop, &stream->finished);
    wait_end(loop, &stream->source.wait);
    wait_end(loop, &stream->request_wait);
    source_set_awaited(loop, &stream->source, false);
    uv_close(&stream->uv.handle, on_closed);
}

void stream_begin(Stream *stream, Reach reach, const char *label) {
    bool referenced = !stream->source.wait.unreferenced;
    source_init(stream->loop, &stream->source, reach,
                stream->is_renamed ? stream->source.label : label);
    stream_set_referenced(stream, referenced);
}

void stream_set_referenced(Stream *stream, bool referenced) {
    wait_set_referenced(stream->loop, &stream->source.wait, referenced);
    stream_update_awaited(stream);
}

int stream_descriptor(const Stream *stream) {
    int fd;
    int status = uv_fileno(&stream->uv.handle, &fd);
    return status < 0 ? status : fd;
}

static void wait_for_input(Stream *stream) {
    static const WaitKind kinds[] = {
        [STREAM_TCP] = WAIT_SOCKET, [STREAM_PIPE] = WAIT_PIPE, [STREAM_TERMINAL] = WAIT_TERMINAL};
    Bytes peer = {0};
    if (stream->loop->observer) socket_describe_peer(stream, &peer);
    wait_begin(stream->loop, &stream->source.wait, kinds[stream->kind], stream->source.label,
               peer.data);
    bytes_free(&peer);
}

void stream_rename(Stream *stream, const char *label) {
    stream->source.label = label;
    stream->is_renamed = true;
    if (stream->reading) wait_for_input(stream);
}

int stream_start_reading(Stream *stream) {
    if (stream->reading) return 0;
    int status = uv_read_start(&stream->uv.stream, offer_no_buffer, on_readable);
    if (status < 0) return status;
    stream->reading = true;
    wait_for_input(stream);
    stream_update_awaited(stream);
    return 0;
}

void stream_stop_reading(Stream *stream) {
    if (!stream->reading) return;
    stream->reading = false;
    uv_read_stop(&stream->uv.stream);
    task_cancel(stream->loop, &stream->ready);
    wait_end(stream->loop, &stream->source.wait);
    stream_update_awaited(stream);
}

ssize_t stream_read_socket(const Stream *stream, void *buffer, size_t size) {
    ssize_t count;
    do {
        count = read(stream_descriptor(stream), buffer, size);
    } while (count < 0 && errno == EINTR);

    if (count <= 0) return count == 0 ? UV_EOF : uv_translate_sys_error(errno);
    if (loopback_is_controlled(stream)) loopback_acknowledge(stream);
    return count;
}

ssize_t stream_read(Stream *stream, void *buffer, size_t size) {
    ssize_t count = stream->bypass ? bypass_read(stream, buffer, size)
                                   : stream_read_socket(stream, buffer, size);
    if (count < 0 && count != UV_EAGAIN) stream_stop_reading(stream);
    return count;
}

bool stream_is_hung_up(const Stream *stream) {
    struct pollfd entry = {.fd = stream_descriptor(stream)};
    return poll(&entry, 1, 0) == 1 && (entry.revents & POLLHUP);
}

static void on_written(uv_write_t *request, int status) {
    Stream *stream = request->handle->data;
    free(stream->unsent);
    stream->unsent = NULL;
    stream_report_finished(stream, status);
}

/* A copy, because script may detach its buffers while the write is in progress. */
static char *copy_tail(const uv_buf_t *pieces, unsigned count, size_t size) {
    char *copy = malloc(size);
    while (copy && size > 0) {
        const uv_buf_t *piece = &pieces[--count];
        size_t part = piece->len < size ? piece->len : size;
        size -= part;
        if (part > 0) memcpy(copy + size, piece->base + piece->len - part, part);
    }
    return copy;
}

static int write_socket(Stream *stream, const uv_buf_t *pieces, unsigned count, size_t size) {
    int sent = uv_try_write(&stream->uv.stream, pieces, count);
    if (sent < 0 && sent != UV_EAGAIN) return sent;
    if (sent > 0) size -= (size_t)sent;
    if (size == 0) return 0;

    stream->unsent = copy_tail(pieces, count, size);
    if (!stream->unsent) return UV_ENOMEM;
    uv_buf_t rest = {.base = stream->unsent, .len = size};
    int status = uv_write(&stream->request.write, &stream->uv.stream, &rest, 1, on_written);
    if (status == 0) return STREAM_IN_PROGRESS;
    free(stream->unsent);
    stream->unsent = NULL;
    return status;
}

int stream_write(Stream *stream, const uv_buf_t *pieces, unsigned count) {
    if (stream->request_wait.active) return UV_EBUSY;
    size_t size = 0;
    for (unsigned i = 0; i < count; i++)
        size += pieces[i].len;
    if (size == 0) return 0;
    stream->bytes_written += size;

    int status = stream->bypass ? bypass_write(stream, pieces, count)
                                : write_socket(stream, pieces, count, size);
    if (status == STREAM_IN_PROGRESS) {
        wait_begin(stream->loop, &stream->request_wait, WAIT_WRITE, "socket.write", NULL);
        stream_update_awaited(stream);
    }
    return status;
}

int stream_shut_down(Stream *stream) {
    return shutdown(stream_descriptor(stream), SHUT_WR) == 0 ? 0 : uv_translate_sys_error(errno);
}

int stream_set_raw(Stream *terminal, bool raw) {
    if (terminal->kind != STREAM_TERMINAL) return UV_ENOTTY;
    terminal->raw = raw;
    return uv_tty_set_mode(&terminal->uv.terminal, raw ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL);
}
