/* What script can do with a stream handle. */
#include <string.h>

#include "agent/agent.h"
#include "node/net/stream_handle.h"

enum {
    USUAL_IDLE_SECONDS = 7200 /* before Linux sends the first keep-alive probe */
};

static JSValue create(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv, int kind) {
    StreamHandle *self = stream_handle_new(ctx, (StreamKind)kind);
    if (!self) return JS_EXCEPTION;
    JSValue object = JS_DupValue(ctx, self->handle.object);
    stream_handle_announce(self, JS_ToBool(ctx, argv[0]));
    return object;
}

static JSValue open_descriptor(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    int fd;
    if (JS_ToInt32(ctx, &fd, argv[0])) return JS_EXCEPTION;
    return stream_handle_open(ctx, fd);
}

/* Methods. Arguments are converted first, since that could run script that closes the handle. */

typedef enum AddressUse {
    USE_BIND,
    USE_CONNECT
} AddressUse;

static bool parse_address(const Stream *stream, const char *name, size_t size, int port,
                          SocketAddress *address) {
    if (stream->kind != STREAM_TCP) return address_from_name(name, size, address);
    return strlen(name) == size && address_from_host(name, port, address);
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
    StreamHandle *self = stream_handle_of(object);
    SocketAddress address;
    int status;
    if (!self)
        status = -EBADF;
    else if (!parse_address(self->stream, name, size, port, &address))
        status = -EINVAL;
    else if (use == USE_BIND)
        status = socket_bind_to(self->stream, &address, JS_ToBool(ctx, argv[2]));
    else
        status = stream_handle_connect(self, &address);
    JS_FreeCString(ctx, name);
    return JS_NewInt32(ctx, status);
}

typedef enum Control {
    CONTROL_LISTEN,
    CONTROL_READ_START,
    CONTROL_READ_STOP,
    CONTROL_SHUTDOWN,
    CONTROL_MARK_AS_HTTP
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
        return stream_handle_shut_down(self);
    case CONTROL_MARK_AS_HTTP:
        stream_rename(stream, "HTTP connection");
        return 0;
    }
    return -EINVAL;
}

static JSValue control(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv,
                       int which) {
    int value = 0;
    if (argc > 0 && JS_ToInt32(ctx, &value, argv[0])) return JS_EXCEPTION;
    StreamHandle *self = stream_handle_of(object);
    return JS_NewInt64(ctx, self ? apply_control(self, (Control)which, value) : -EBADF);
}

/* `which` is a SocketControl. */
static JSValue control_socket(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv,
                              int which) {
    int value = 0;
    if (argc > 0 && JS_ToInt32(ctx, &value, argv[0])) return JS_EXCEPTION;
    Stream *stream = stream_of_handle(object);
    return JS_NewInt64(ctx, stream ? stream_control(stream, (SocketControl)which, value) : -EBADF);
}

static JSValue get_by_control(JSContext *ctx, JSValueConst object, int which) {
    return control_socket(ctx, object, 0, NULL, which);
}

/* Takes (isOn, idleSeconds, intervalSeconds, count). A 0 leaves the choice to the system. */
static JSValue set_keep_alive(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv) {
    int idle, interval, count;
    if (JS_ToInt32(ctx, &idle, argv[1]) || JS_ToInt32(ctx, &interval, argv[2]) ||
        JS_ToInt32(ctx, &count, argv[3]))
        return JS_EXCEPTION;
    Stream *stream = stream_of_handle(object);
    if (!stream) return JS_NewInt32(ctx, -EBADF);
    if (idle <= 0) idle = USUAL_IDLE_SECONDS;
    int64_t status =
        stream_control(stream, SOCKET_SET_KEEP_ALIVE, JS_ToBool(ctx, argv[0]) ? idle : 0);
    if (status == 0 && interval > 0)
        status = stream_control(stream, SOCKET_SET_PROBE_INTERVAL, interval);
    if (status == 0 && count > 0) status = stream_control(stream, SOCKET_SET_PROBE_COUNT, count);
    return JS_NewInt64(ctx, status);
}

static bool borrow_piece(JSContext *ctx, JSValueConst value, Piece *piece) {
    piece->data = (const char *)data_borrow(ctx, value, &piece->size);
    return piece->data != NULL;
}

static JSValue write_pieces(JSContext *ctx, JSValueConst object, uint32_t count,
                            JSValueConst *values, Piece *pieces) {
    uint32_t borrowed = 0;
    while (borrowed < count && borrow_piece(ctx, values[borrowed], &pieces[borrowed]))
        borrowed++;
    JSValue result = JS_EXCEPTION;
    if (borrowed == count) {
        Stream *stream = stream_of_handle(object);
        result = JS_NewInt32(ctx, stream ? stream_write(stream, pieces, count) : -EBADF);
    }
    for (uint32_t i = 0; i < borrowed; i++)
        data_release(ctx, values[i], pieces[i].data);
    return result;
}

static JSValue write_one(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv) {
    Piece piece;
    return write_pieces(ctx, object, 1, argv, &piece);
}

static JSValue write_all(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv) {
    uint32_t count;
    if (JS_ToUint32(ctx, &count, argv[1])) return JS_EXCEPTION;
    JSValue *values = js_malloc(ctx, count * (sizeof(JSValue) + sizeof(Piece)));
    if (!values) return JS_EXCEPTION;
    for (uint32_t i = 0; i < count; i++)
        values[i] = JS_GetPropertyUint32(ctx, argv[0], i);
    JSValue result = write_pieces(ctx, object, count, values, (Piece *)(values + count));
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
    char host[ADDRESS_TEXT_SIZE];
    if (!stream || socket_name(stream, (SocketEnd)end, &address) < 0) return JS_UNDEFINED;
    address_host(&address, host);
    JSValue result = JS_NewObject(ctx);
    const char *family = address_version(&address) == 4 ? "IPv4" : "IPv6";
    JSValue port = JS_NewInt32(ctx, address_port(&address));
    if (!object_set(ctx, result, "address", JS_NewString(ctx, host)) ||
        !object_set(ctx, result, "family", JS_NewString(ctx, family)) ||
        !object_set(ctx, result, "port", port))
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
    JS_CFUNC_MAGIC_DEF("resetOnClose", 0, control_socket, SOCKET_RESET_ON_CLOSE),
    JS_CFUNC_MAGIC_DEF("markAsHttp", 0, control, CONTROL_MARK_AS_HTTP),
    JS_CFUNC_MAGIC_DEF("setNoDelay", 1, control_socket, SOCKET_SET_NO_DELAY),
    JS_CFUNC_DEF("setKeepAlive", 4, set_keep_alive),
    JS_CFUNC_MAGIC_DEF("setTypeOfService", 1, control_socket, SOCKET_SET_TYPE_OF_SERVICE),
    JS_CFUNC_MAGIC_DEF("sharePort", 0, control_socket, SOCKET_SHARE_PORT),
    JS_CFUNC_MAGIC_DEF("attachDescriptor", 1, control_socket, SOCKET_ATTACH_DESCRIPTOR),
    JS_CFUNC_MAGIC_DEF("expectDescriptors", 0, control_socket, SOCKET_EXPECT_DESCRIPTORS),
    JS_CFUNC_MAGIC_DEF("takeDescriptor", 0, control_socket, SOCKET_TAKE_DESCRIPTOR),
    JS_CFUNC_MAGIC_DEF("setRawMode", 1, control_socket, SOCKET_SET_RAW),
    JS_CFUNC_MAGIC_DEF("localAddress", 0, get_address, SOCKET_LOCAL),
    JS_CFUNC_MAGIC_DEF("remoteAddress", 0, get_address, SOCKET_REMOTE),
    JS_CFUNC_DEF("write", 1, write_one),
    JS_CFUNC_DEF("writeAll", 2, write_all),
    JS_CGETSET_MAGIC_DEF("fd", get_by_control, NULL, SOCKET_DESCRIPTOR),
    JS_CGETSET_MAGIC_DEF("writeQueueSize", get_by_control, NULL, SOCKET_UNSENT),
    JS_CGETSET_DEF("bytesWritten", get_bytes_written, NULL),
    JS_CGETSET_DEF("isTcp", get_is_tcp, NULL),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("createTcp", 1, create, STREAM_TCP),
    JS_CFUNC_MAGIC_DEF("createPipe", 1, create, STREAM_PIPE),
    JS_CFUNC_DEF("open", 1, open_descriptor),
    JS_PROP_INT32_DEF("IN_PROGRESS", STREAM_IN_PROGRESS, 0),
};

JSValue stream_binding(JSContext *ctx) {
    if (!stream_handle_define(ctx, methods, countof(methods))) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
