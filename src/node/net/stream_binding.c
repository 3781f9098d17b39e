#include <string.h>

#include "engine/builtins.h"
#include "io/socket.h"
#include "node/net/handle.h"
#include "node/net/stream_handle.h"
#include "node/node.h"

/* As in libuv: how much one read takes, and how many reads one stream gets from a poll. */
enum {
    ACCEPTS_PER_TURN = 256, /* of an overdue backlog */
    READ_SIZE = 64 * 1024,
    READS_PER_POLL = 32
};

typedef struct StreamHandle {
    Handle handle;
    Stream *stream;
    /* A result for the pending phase. */
    Task pending;
    Wait pending_wait;
    int pending_status;
} StreamHandle;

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

static JSClassID class_id;
static const HandleType stream_type = {"StreamHandle", sizeof(StreamHandle), &class_id, release,
                                       set_referenced};

Stream *stream_of_handle(JSValueConst object) {
    StreamHandle *self = handle_of(object, &stream_type);
    return self ? self->stream : NULL;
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
    if (JS_IsException(chunk)) {
        engine_report_exception(engine_of(ctx));
        return;
    }
    handle_call(&self->handle, "onread", 1, &chunk);
    JS_FreeValue(ctx, chunk);
}

/* A short read has emptied the kernel's buffer, so even an end waits for the next poll. */
static void read_available(StreamHandle *self) {
    Engine *engine = engine_of(self->handle.ctx);
    Reader *reader = engine_state(engine->ctx, &reader_state); /* made with the binding */
    for (int reads = 0; reads < READS_PER_POLL; reads++) {
        ssize_t count = stream_read(self->stream, reader->bytes, READ_SIZE);
        if (count < 0) {
            if (count != UV_EAGAIN) call_with_status(self, "onend", (int)count);
            return;
        }
        hand_over_bytes(self, reader, (size_t)count);
        if (count < READ_SIZE) return;
        engine_checkpoint(engine);
        if (engine->stopped || !self->stream || !self->stream->reading) return;
    }
}

static StreamHandle *new_stream_handle(JSContext *ctx, StreamKind kind);

static bool accept_connection(StreamHandle *self) {
    StreamHandle *client = new_stream_handle(self->handle.ctx, self->stream->kind);
    if (!client) {
        engine_report_exception(engine_of(self->handle.ctx));
        return false;
    }
    int status = socket_accept(self->stream, client->stream);
    if (status == 0) {
        handle_call(&self->handle, "onconnection", 1, &client->handle.object);
    } else {
        handle_discard(&client->handle);
        if (status != UV_EAGAIN) call_with_status(self, "onerror", status);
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
    if (wants_shutdown(self) && stream_is_hung_up(self->stream)) shut_down_early(self);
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
    if (self->pending_wait.active) return UV_EBUSY;
    Loop *loop = self->stream->loop;
    self->pending_status = status;
    wait_begin(loop, &self->pending_wait, kind, label, NULL);
    node_queue_pending(loop, &self->pending, &self->pending_wait);
    return STREAM_IN_PROGRESS;
}

/* Making handles */

static StreamHandle *new_empty_handle(JSContext *ctx) {
    StreamHandle *self = handle_new(ctx, &stream_type);
    if (self) task_init(&self->pending, &pending_task);
    return self;
}

static StreamHandle *new_stream_handle(JSContext *ctx, StreamKind kind) {
    StreamHandle *self = new_empty_handle(ctx);
    if (!self) return NULL;
    self->stream = stream_new(loop_of(ctx), kind, &events, self);
    if (self->stream) return self;
    handle_discard(&self->handle);
    JS_ThrowOutOfMemory(ctx);
    return NULL;
}

static JSValue create(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv, int kind) {
    StreamHandle *self = new_stream_handle(ctx, (StreamKind)kind);
    return self ? JS_DupValue(ctx, self->handle.object) : JS_EXCEPTION;
}

static JSValue open_descriptor(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    int fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    StreamHandle *self = new_empty_handle(ctx);
    if (!self) return JS_EXCEPTION;
    int status = stream_open(loop_of(ctx), fd, &events, self, &self->stream);
    if (status == 0) return JS_DupValue(ctx, self->handle.object);
    handle_discard(&self->handle);
    return JS_NewInt32(ctx, status);
}

/* Methods. Arguments are converted first, since that could run script that closes the handle. */

typedef enum AddressUse {
    USE_BIND,
    USE_CONNECT
} AddressUse;

static int connect_to(StreamHandle *self, const char *name, int port) {
    int status = socket_connect(self->stream, name, port);
    bool is_late = self->stream->kind == STREAM_PIPE || status == UV_ECONNREFUSED;
    if (status >= 0 || !is_late) return status;
    return finish_when_pending(self, WAIT_CONNECT, "socket.connect", status);
}

static JSValue use_address(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv,
                           int use) {
    const char *api = use == USE_BIND ? "server.listen" : "socket.connect";
    int port;
    if (!agent_require_access(ctx, ACCESS_NETWORK, api) || JS_ToInt32(ctx, &port, argv[1]))
        return JS_EXCEPTION;
    size_t size;
    const char *name = JS_ToCStringLen(ctx, &size, argv[0]);
    if (!name) return JS_EXCEPTION;
    StreamHandle *self = handle_of(object, &stream_type);
    int status;
    if (!self)
        status = UV_EBADF;
    else if (strlen(name) != size)
        status = UV_EINVAL;
    else if (use == USE_BIND)
        status = socket_bind(self->stream, name, port, JS_ToBool(ctx, argv[2]));
    else
        status = connect_to(self, name, port);
    JS_FreeCString(ctx, name);
    return JS_NewInt32(ctx, status);
}

typedef enum Control {
    CONTROL_LISTEN,
    CONTROL_READ_START,
    CONTROL_READ_STOP,
    CONTROL_SHUTDOWN,
    CONTROL_RESET,
    CONTROL_MARK_AS_HTTP,
    CONTROL_NO_DELAY,
    CONTROL_KEEP_ALIVE,
    CONTROL_RAW_MODE,
    CONTROL_DESCRIPTOR,
    CONTROL_UNSENT
} Control;

static int64_t apply_control(StreamHandle *self, Control control, int value) {
    Stream *stream = self->stream;
    switch (control) {
    case CONTROL_LISTEN:
        return socket_listen(stream, value);
    case CONTROL_READ_START:
        return stream_start_reading(stream);
    case CONTROL_READ_STOP:
        stream_stop_reading(stream);
        return 0;
    case CONTROL_SHUTDOWN:
        return finish_when_pending(self, WAIT_SHUTDOWN, "socket.end", 0);
    case CONTROL_RESET:
        return socket_reset_on_close(stream);
    case CONTROL_MARK_AS_HTTP:
        stream_rename(stream, "HTTP connection");
        return 0;
    case CONTROL_NO_DELAY:
        return socket_set_no_delay(stream, value);
    case CONTROL_KEEP_ALIVE:
        if (stream->kind != STREAM_TCP) return 0;
        return uv_tcp_keepalive(&stream->uv.tcp, value > 0, (unsigned)value);
    case CONTROL_RAW_MODE:
        return stream_set_raw(stream, value);
    case CONTROL_DESCRIPTOR:
        return stream->bypass ? UV_ENOTSUP : stream_descriptor(stream);
    case CONTROL_UNSENT:
        return (int64_t)uv_stream_get_write_queue_size(&stream->uv.stream);
    }
    return UV_EINVAL;
}

static JSValue control(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv,
                       int which) {
    int value = 0;
    if (argc > 0 && JS_ToInt32(ctx, &value, argv[0])) return JS_EXCEPTION;
    StreamHandle *self = handle_of(object, &stream_type);
    return JS_NewInt64(ctx, self ? apply_control(self, (Control)which, value) : UV_EBADF);
}

static JSValue get_by_control(JSContext *ctx, JSValueConst object, int which) {
    return control(ctx, object, 0, NULL, which);
}

static bool borrow_piece(JSContext *ctx, JSValueConst value, uv_buf_t *piece) {
    piece->base = JS_IsString(value) ? (char *)JS_ToCStringLen(ctx, &piece->len, value)
                                     : (char *)typed_array_bytes(ctx, value, &piece->len);
    return piece->base != NULL;
}

static JSValue write_pieces(JSContext *ctx, JSValueConst object, uint32_t count,
                            JSValueConst *values, uv_buf_t *pieces) {
    uint32_t borrowed = 0;
    while (borrowed < count && borrow_piece(ctx, values[borrowed], &pieces[borrowed]))
        borrowed++;
    JSValue result = JS_EXCEPTION;
    if (borrowed == count) {
        Stream *stream = stream_of_handle(object);
        result = JS_NewInt32(ctx, stream ? stream_write(stream, pieces, count) : UV_EBADF);
    }
    for (uint32_t i = 0; i < borrowed; i++)
        if (JS_IsString(values[i])) JS_FreeCString(ctx, pieces[i].base);
    return result;
}

static JSValue write_one(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv) {
    uv_buf_t piece;
    return write_pieces(ctx, object, 1, argv, &piece);
}

static JSValue write_all(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv) {
    uint32_t count;
    if (JS_ToUint32(ctx, &count, argv[1])) return JS_EXCEPTION;
    JSValue *values = js_malloc(ctx, count * (sizeof(JSValue) + sizeof(uv_buf_t)));
    if (!values) return JS_EXCEPTION;
    for (uint32_t i = 0; i < count; i++)
        values[i] = JS_GetPropertyUint32(ctx, argv[0], i);
    JSValue result = write_pieces(ctx, object, count, values, (uv_buf_t *)(values + count));
    for (uint32_t i = 0; i < count; i++)
        JS_FreeValue(ctx, values[i]);
    js_free(ctx, values);
    return result;
}

static JSValue get_bytes_written(JSContext *ctx, JSValueConst object) {
    Stream *stream = stream_of_handle(object);
    return JS_NewInt64(ctx, stream ? (int64_t)stream->bytes_written : 0);
}

static JSValue get_is_tcp(JSContext *ctx, JSValueConst object) {
    Stream *stream = stream_of_handle(object);
    return JS_NewBool(ctx, stream && stream->kind == STREAM_TCP);
}

static JSValue get_address(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv,
                           int end) {
    Stream *stream = stream_of_handle(object);
    SocketAddress address;
    char host[INET6_ADDRSTRLEN];
    if (!stream || socket_name(stream, (SocketEnd)end, &address) < 0 ||
        uv_ip_name(&address.any, host, sizeof host) < 0)
        return JS_UNDEFINED;
    JSValue result = JS_NewObject(ctx);
    const char *family = address.any.sa_family == AF_INET ? "IPv4" : "IPv6";
    JSValue port = JS_NewInt32(ctx, socket_address_port(&address.any));
    if (JS_IsException(result) ||
        JS_SetPropertyStr(ctx, result, "address", JS_NewString(ctx, host)) < 0 ||
        JS_SetPropertyStr(ctx, result, "family", JS_NewString(ctx, family)) < 0 ||
        JS_SetPropertyStr(ctx, result, "port", port) < 0)
        value_replace(ctx, &result, JS_EXCEPTION);
    return result;
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_MAGIC_DEF("bind", 3, use_address, USE_BIND),
    JS_CFUNC_MAGIC_DEF("connect", 2, use_address, USE_CONNECT),
    JS_CFUNC_MAGIC_DEF("listen", 1, control, CONTROL_LISTEN),
    JS_CFUNC_MAGIC_DEF("readStart", 0, control, CONTROL_READ_START),
    JS_CFUNC_MAGIC_DEF("readStop", 0, control, CONTROL_READ_STOP),
    JS_CFUNC_MAGIC_DEF("shutdown", 0, control, CONTROL_SHUTDOWN),
    JS_CFUNC_MAGIC_DEF("resetOnClose", 0, control, CONTROL_RESET),
    JS_CFUNC_MAGIC_DEF("markAsHttp", 0, control, CONTROL_MARK_AS_HTTP),
    JS_CFUNC_MAGIC_DEF("setNoDelay", 1, control, CONTROL_NO_DELAY),
    JS_CFUNC_MAGIC_DEF("setKeepAlive", 1, control, CONTROL_KEEP_ALIVE),
    JS_CFUNC_MAGIC_DEF("setRawMode", 1, control, CONTROL_RAW_MODE),
    JS_CFUNC_MAGIC_DEF("localAddress", 0, get_address, SOCKET_LOCAL),
    JS_CFUNC_MAGIC_DEF("remoteAddress", 0, get_address, SOCKET_REMOTE),
    JS_CFUNC_DEF("write", 1, write_one),
    JS_CFUNC_DEF("writeAll", 2, write_all),
    JS_CGETSET_MAGIC_DEF("fd", get_by_control, NULL, CONTROL_DESCRIPTOR),
    JS_CGETSET_MAGIC_DEF("writeQueueSize", get_by_control, NULL, CONTROL_UNSENT),
    JS_CGETSET_DEF("bytesWritten", get_bytes_written, NULL),
    JS_CGETSET_DEF("isTcp", get_is_tcp, NULL),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("createTcp", 0, create, STREAM_TCP),
    JS_CFUNC_MAGIC_DEF("createPipe", 0, create, STREAM_PIPE),
    JS_CFUNC_DEF("open", 1, open_descriptor),
    JS_PROP_INT32_DEF("IN_PROGRESS", STREAM_IN_PROGRESS, 0),
};

JSValue stream_binding(JSContext *ctx) {
    if (!engine_state(ctx, &reader_state) ||
        !handle_class_define(ctx, &stream_type, methods, countof(methods)))
        return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
