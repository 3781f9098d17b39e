#include "node/net/stream_handle.h"

#include "engine/bind/builtins.h"
#include "node/node.h"

enum {
    ACCEPTS_PER_TURN = 256, /* of an overdue backlog */
    /* As in libuv: how much one read takes, and how many reads one stream gets from a poll. */
    READ_SIZE = 64 * 1024,
    READS_PER_POLL = 32
};

typedef struct Reader {
    JSValue uint8_array, buffer; /* the constructors */
    uint8_t bytes[READ_SIZE];
} Reader;

static bool init_reader(JSContext *ctx, void *state) {
    Reader *reader = state;
    reader->buffer = builtin_get(ctx, "node/modules/buffer", "Buffer");
    if (JS_IsException(reader->buffer)) return false;
    JSValue global = JS_GetGlobalObject(ctx);
    reader->uint8_array = JS_GetPropertyStr(ctx, global, "Uint8Array");
    JS_FreeValue(ctx, global);
    return true;
}

static void close_reader(JSContext *ctx, void *state) {
    Reader *reader = state;
    JS_FreeValue(ctx, reader->uint8_array);
    JS_FreeValue(ctx, reader->buffer);
}

static const StateType reader_state = {sizeof(Reader), init_reader, close_reader};

static void release(Handle *handle) {
    StreamHandle *self = (StreamHandle *)handle;
    Loop *loop = loop_of(handle->ctx);
    task_cancel(loop, &self->pending);
    wait_end(loop, &self->pending_wait);
    if (self->stream) stream_close(self->stream);
    self->stream = NULL;
}

static void set_referenced(Handle *handle, bool referenced) {
    stream_set_referenced(((StreamHandle *)handle)->stream, referenced);
}

static SharedClassId class_id;
static const HandleType stream_type = {"StreamHandle", sizeof(StreamHandle), &class_id, release,
                                       set_referenced};

bool stream_handle_define(JSContext *ctx, const JSCFunctionListEntry *methods, size_t count) {
    return engine_state(ctx, &reader_state) &&
           handle_class_define(ctx, &stream_type, methods, count);
}

StreamHandle *stream_handle_of(JSValueConst object) {
    return handle_of(object, &stream_type);
}

/* Results */

static void call_with_status(StreamHandle *self, const char *method, int status) {
    JSValue argument = JS_NewInt32(self->handle.ctx, status);
    handle_call(&self->handle, method, 1, &argument);
}

static void hand_over_bytes(StreamHandle *self, const Reader *reader, size_t size) {
    JSContext *ctx = self->handle.ctx;
    JSValue chunk = JS_NewArrayBufferCopy(ctx, reader->bytes, size);
    if (!JS_IsException(chunk))
        value_replace(ctx, &chunk,
                      JS_CallConstructor2(ctx, reader->uint8_array, reader->buffer, 1, &chunk));
    handle_call(&self->handle, "onread", 1, &chunk);
}

/* A short read has emptied the kernel's buffer, so even an end waits for the next poll. */
static void read_available(StreamHandle *self) {
    Engine *engine = engine_of(self->handle.ctx);
    Reader *reader = engine_state(engine->ctx, &reader_state); /* made with the class */
    for (int reads = 0; reads < READS_PER_POLL; reads++) {
        ssize_t count = stream_read(self->stream, reader->bytes, READ_SIZE);
        if (count < 0) {
            if (count != -EAGAIN) call_with_status(self, "onend", (int)count);
            return;
        }
        hand_over_bytes(self, reader, (size_t)count);
        if (count < READ_SIZE) return;
        engine_checkpoint(engine);
        if (engine->stopped || !self->stream || !self->stream->reading) return;
    }
}

static bool accept_connection(StreamHandle *self) {
    StreamHandle *client = stream_handle_new(self->handle.ctx, self->stream->kind);
    if (!client) {
        engine_report_exception(engine_of(self->handle.ctx));
        return false;
    }
    int status = socket_accept(self->stream, client->stream);
    if (status == 0) {
        JSValue results[] = {JS_NewInt32(self->handle.ctx, 0),
                             JS_DupValue(self->handle.ctx, client->handle.object)};
        stream_handle_announce(client, false);
        handle_call(&self->handle, "onconnection", countof(results), results);
    } else {
        handle_discard(&client->handle);
        if (status != -EAGAIN) call_with_status(self, "onconnection", status);
    }
    return status == 0;
}

static void accept_connections(StreamHandle *self) {
    Engine *engine = engine_of(self->handle.ctx);
    for (int left = ACCEPTS_PER_TURN; left > 0 && accept_connection(self); left--) {
        if (!self->stream || !socket_backlog_is_overdue(self->stream)) return;
        engine_checkpoint(engine);
        if (engine->stopped || !self->stream) return;
    }
}

/* A shutdown is not only reported in the pending phase: libuv makes it there. */
static void run_pending(Task *task, Loop *loop) {
    StreamHandle *self = container_of(task, StreamHandle, pending);
    wait_end(loop, &self->pending_wait);
    bool shuts_down = self->pending_wait.kind == WAIT_SHUTDOWN;
    call_with_status(self, "onfinished",
                     shuts_down ? stream_shut_down(self->stream) : self->pending_status);
}

static bool wants_shutdown(StreamHandle *self) {
    engine_checkpoint(engine_of(self->handle.ctx));
    return self->pending_wait.active && self->pending_wait.kind == WAIT_SHUTDOWN;
}

/* libuv does not wait for that phase if the poll has shown the stream writable, or hung up. */
static void shut_down_early(StreamHandle *self) {
    task_cancel(self->stream->loop, &self->pending);
    run_pending(&self->pending, self->stream->loop);
}

static void on_ready(void *owner) {
    StreamHandle *self = owner;
    if (self->stream->listening) {
        accept_connections(self);
        return;
    }
    read_available(self);
    if (wants_shutdown(self) && stream_control(self->stream, SOCKET_IS_HUNG_UP, 0))
        shut_down_early(self);
}

static void on_finished(void *owner, int status) {
    StreamHandle *self = owner;
    bool was_write = self->stream->request_wait.kind == WAIT_WRITE;
    call_with_status(self, "onfinished", status);
    if (was_write && wants_shutdown(self)) shut_down_early(self);
}

static const StreamEvents events = {on_ready, on_finished};

static const TaskType pending_task = {"pending callback", run_pending};

static int finish_when_pending(StreamHandle *self, WaitKind kind, const char *label, int status) {
    if (self->pending_wait.active) return -EBUSY;
    Loop *loop = self->stream->loop;
    self->pending_status = status;
    wait_begin(loop, &self->pending_wait, kind, label, NULL);
    node_queue_pending(loop, &self->pending, &self->pending_wait);
    return STREAM_IN_PROGRESS;
}

int stream_handle_connect(StreamHandle *self, const SocketAddress *address) {
    int status = socket_connect_to(self->stream, address);
    bool is_late = self->stream->kind == STREAM_PIPE || status == -ECONNREFUSED;
    if (status >= 0 || !is_late) return status;
    return finish_when_pending(self, WAIT_CONNECT, "socket.connect", status);
}

int stream_handle_shut_down(StreamHandle *self) {
    return finish_when_pending(self, WAIT_SHUTDOWN, "socket.end", 0);
}

/* Making handles */

static StreamHandle *new_empty_handle(JSContext *ctx) {
    StreamHandle *self = handle_new(ctx, &stream_type);
    if (self) task_init(&self->pending, &pending_task);
    return self;
}

void stream_handle_announce(StreamHandle *self, bool is_server) {
    static const char *const types[][2] = {[STREAM_TCP] = {"TCPWRAP", "TCPSERVERWRAP"},
                                           [STREAM_PIPE] = {"PIPEWRAP", "PIPESERVERWRAP"},
                                           [STREAM_TERMINAL] = {"TTYWRAP", "TTYWRAP"}};
    handle_announce(&self->handle, types[self->stream->kind][is_server]);
}

StreamHandle *stream_handle_new(JSContext *ctx, StreamKind kind) {
    StreamHandle *self = new_empty_handle(ctx);
    if (!self) return NULL;
    self->stream = stream_new(loop_of(ctx), kind, &events, self);
    if (self->stream) return self;
    handle_discard(&self->handle);
    JS_ThrowOutOfMemory(ctx);
    return NULL;
}

JSValue stream_handle_open(JSContext *ctx, int fd) {
    StreamHandle *self = new_empty_handle(ctx);
    if (!self) return JS_EXCEPTION;
    int status = stream_open(loop_of(ctx), fd, &events, self, &self->stream);
    if (status == 0) stream_handle_announce(self, false);
    return handle_or_failure(&self->handle, status);
}
