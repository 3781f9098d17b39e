#include "platform/stream.h"

#include <stdlib.h>

#include "platform/socket_type.h"

/* Virtual time waits for another process only while the program wants something from it. It does
 * not for a paused connection, or an idle one in a pool. */
void stream_update_awaited(Stream *stream) {
    bool listens = stream->reading && !stream->source.wait.unreferenced;
    source_set_awaited(stream->loop, &stream->source,
                       stream->remote && (listens || stream->request_wait.active));
}

static int set_reading(Stream *stream, bool reading) {
    return stream->socket->type->set_reading(stream->socket, reading);
}

static void run_ready(Task *task, Loop *loop) {
    Stream *stream = container_of(task, Stream, ready);
    if (stream->reading) set_reading(stream, true);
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

void stream_report_readable(Stream *stream) {
    /* While the scheduler holds the task, every poll would return at once to say the same. */
    if (task_is_queued(&stream->ready)) set_reading(stream, false);
    stream_report_ready(stream);
}

void stream_report_finished(Stream *stream, int status) {
    if (!stream->request_wait.active) return; /* closed, or answered at once */
    stream->status = status;
    /* The copy keeps the stream's order, while a trace shows the task as the result of the
     * request. */
    Source source = stream->source;
    source.wait = stream->request_wait;
    source_deliver(stream->loop, &source, &stream->finished);
}

static int create(Loop *loop, StreamKind kind, int fd, const StreamEvents *events, void *owner,
                  Stream **result) {
    Stream *stream = malloc(sizeof *stream);
    if (!stream) return -ENOMEM;
    *stream = (Stream){.kind = kind, .loop = loop, .events = events, .owner = owner};
    task_init(&stream->ready, &ready_task);
    task_init(&stream->finished, &finished_task);
    int status = platform_of(loop)->open_socket(stream, fd, &stream->socket);
    if (status < 0) {
        free(stream);
        return status;
    }
    list_append(&io_of(loop)->streams, &stream->link);
    *result = stream;
    return 0;
}

Stream *stream_new(Loop *loop, StreamKind kind, const StreamEvents *events, void *owner) {
    Stream *stream = NULL;
    create(loop, kind, NO_DESCRIPTOR, events, owner, &stream);
    return stream;
}

int stream_open(Loop *loop, int fd, const StreamEvents *events, void *owner, Stream **result) {
    DescriptorKind found = platform_of(loop)->descriptor_kind(fd);
    if (found == DESCRIPTOR_UNKNOWN || found == DESCRIPTOR_FILE) return -EINVAL;
    StreamKind kind = found == DESCRIPTOR_TCP ? STREAM_TCP : STREAM_PIPE;
    const char *label = fd == 0 ? "process.stdin" : "pipe";
    if (found == DESCRIPTOR_TERMINAL) {
        kind = STREAM_TERMINAL;
        label = "terminal";
    }
    int status = create(loop, kind, fd, events, owner, result);
    if (status == 0) stream_begin(*result, REACH_OUTSIDE, label);
    return status;
}

void stream_close(Stream *stream) {
    Loop *loop = stream->loop;
    stream->socket->type->close(stream->socket);
    task_cancel(loop, &stream->ready);
    task_cancel(loop, &stream->finished);
    wait_end(loop, &stream->source.wait);
    wait_end(loop, &stream->request_wait);
    source_set_awaited(loop, &stream->source, false);
    list_remove(&stream->link);
    free(stream);
}

void stream_begin(Stream *stream, Reach reach, const char *label) {
    bool referenced = !stream->source.wait.unreferenced;
    source_init(stream->loop, &stream->source, reach,
                stream->is_renamed ? stream->source.label : label);
    if (stream->remote) virtual_expect_answer(stream->loop, &stream->source); /* to the connect */
    stream_set_referenced(stream, referenced);
}

void stream_set_referenced(Stream *stream, bool referenced) {
    wait_set_referenced(stream->loop, &stream->source.wait, referenced);
    stream_update_awaited(stream);
}

static void wait_for_input(Stream *stream) {
    static const WaitKind kinds[] = {
        [STREAM_TCP] = WAIT_SOCKET, [STREAM_PIPE] = WAIT_PIPE, [STREAM_TERMINAL] = WAIT_TERMINAL};
    Bytes peer = {0};
    SocketAddress address;
    if (stream->loop->observer && socket_name(stream, SOCKET_REMOTE, &address) == 0)
        address_describe(&address, &peer);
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
    int status = set_reading(stream, true);
    if (status < 0) return status;
    stream->reading = true;
    wait_for_input(stream);
    stream_update_awaited(stream);
    return 0;
}

void stream_stop_reading(Stream *stream) {
    if (!stream->reading) return;
    stream->reading = false;
    set_reading(stream, false);
    task_cancel(stream->loop, &stream->ready);
    wait_end(stream->loop, &stream->source.wait);
    stream_update_awaited(stream);
}

ssize_t stream_read(Stream *stream, void *buffer, size_t size) {
    ssize_t count = stream->socket->type->read(stream->socket, buffer, size);
    if (count < 0 && count != -EAGAIN) stream_stop_reading(stream);
    return count;
}

int stream_write(Stream *stream, const Piece *pieces, unsigned count) {
    if (stream->request_wait.active) return -EBUSY;
    size_t size = 0;
    for (unsigned i = 0; i < count; i++)
        size += pieces[i].size;
    if (size == 0) return 0;
    stream->bytes_written += size;

    if (stream->remote) virtual_expect_answer(stream->loop, &stream->source);
    int status = stream->socket->type->write(stream->socket, pieces, count, size);
    if (status == STREAM_IN_PROGRESS) {
        wait_begin(stream->loop, &stream->request_wait, WAIT_WRITE, "socket.write", NULL);
        stream_update_awaited(stream);
    }
    return status;
}

int stream_shut_down(Stream *stream) {
    return stream->socket->type->shut_down(stream->socket);
}

int64_t stream_control(Stream *stream, SocketControl control, int value) {
    return stream->socket->type->control(stream->socket, control, value);
}
