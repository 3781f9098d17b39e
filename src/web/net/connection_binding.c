/* An outgoing TCP connection, for the web APIs of either host. */
#include "agent/agent.h"
#include "engine/bind/objects.h"
#include "platform/socket.h"

enum {
    READ_SIZE = 64 * 1024,
    READS_PER_TASK = 32
};

typedef struct Connection {
    Link link; /* among those that are open */
    JSContext *ctx;
    JSValue object; /* a counted reference, while it is open */
    Stream *stream; /* NULL once it is closed */
} Connection;

static SharedClassId class_id;

/* This may free it. */
static void connection_close(Connection *connection) {
    stream_close(connection->stream);
    connection->stream = NULL;
    list_remove(&connection->link);
    JS_FreeValue(connection->ctx, connection->object);
}

static bool init_connections(JSContext *ctx, void *connections) {
    list_init(connections);
    return true;
}

static void close_connections(JSContext *ctx, void *state) {
    Link *connections = state;
    while (!list_is_empty(connections))
        connection_close(container_of(connections->next, Connection, link));
}

static const StateType connections_state = {sizeof(Link), init_connections, close_connections};

/* Consumes `argument`. */
static void notify(Connection *connection, const char *name, JSValue argument) {
    JSContext *ctx = connection->ctx;
    JSValue listener =
        JS_IsException(argument) ? argument : JS_GetPropertyStr(ctx, connection->object, name);
    if (JS_IsException(listener))
        engine_report_exception(engine_of(ctx));
    else
        engine_call_in_steps(engine_of(ctx), listener, 1, &argument);
    JS_FreeValue(ctx, listener);
    JS_FreeValue(ctx, argument);
}

/* Out of line, so that script does not run on top of the buffer. */
OUT_OF_LINE static ssize_t read_chunk(Connection *connection, JSValue *chunk) {
    uint8_t buffer[READ_SIZE];
    ssize_t count = stream_read(connection->stream, buffer, sizeof buffer);
    if (count >= 0) *chunk = uint8_array_copy(connection->ctx, buffer, (size_t)count);
    return count;
}

/* True if there may be more. */
static bool read_once(Connection *connection) {
    JSValue chunk;
    ssize_t count = read_chunk(connection, &chunk);
    if (count >= 0)
        notify(connection, "onread", chunk);
    else if (count != -EAGAIN)
        notify(connection, "onend", JS_NewInt32(connection->ctx, (int)count));
    return count == READ_SIZE;
}

static void on_ready(void *owner) {
    Connection *connection = owner;
    Engine *engine = engine_of(connection->ctx);
    JSValue object = JS_DupValue(engine->ctx, connection->object);
    for (int left = READS_PER_TASK; left > 0 && read_once(connection); left--) {
        engine_checkpoint(engine);
        if (engine->stopped || !connection->stream || !connection->stream->reading) break;
    }
    JS_FreeValue(engine->ctx, object);
}

static void on_finished(void *owner, int status) {
    Connection *connection = owner;
    notify(connection, "onfinished", JS_NewInt32(connection->ctx, status));
}

static JSValue connection_open(JSContext *ctx, const char *address, int port) {
    static const StreamEvents events = {on_ready, on_finished};
    Link *connections = engine_state(ctx, &connections_state);
    JSValue object = connections ? JS_NewObjectClass(ctx, (int)class_id) : JS_EXCEPTION;
    if (JS_IsException(object)) return object;
    Connection *connection = js_malloc(ctx, sizeof *connection);
    JS_SetOpaque(object, connection);
    Stream *stream = connection ? stream_new(loop_of(ctx), STREAM_TCP, &events, connection) : NULL;
    if (!stream) {
        JS_FreeValue(ctx, object);
        return JS_ThrowOutOfMemory(ctx);
    }
    *connection = (Connection){.ctx = ctx, .object = object, .stream = stream};
    list_append(connections, &connection->link);
    stream_rename(stream, "HTTP connection");
    int status = socket_connect(stream, address, port);
    if (status < 0) {
        connection_close(connection);
        return JS_NewInt32(ctx, status);
    }
    stream_control(stream, SOCKET_SET_NO_DELAY, true);
    return JS_DupValue(ctx, object);
}

static JSValue connect_to(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int port;
    if (!agent_require_access(ctx, ACCESS_NETWORK, "fetch") || JS_ToInt32(ctx, &port, argv[1]))
        return JS_EXCEPTION;
    const char *address = JS_ToCString(ctx, argv[0]);
    JSValue result = address ? connection_open(ctx, address, port) : JS_EXCEPTION;
    JS_FreeCString(ctx, address);
    return result;
}

static JSValue describe_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewString(ctx, error_message(JS_VALUE_GET_INT(argv[0])));
}

/* NULL once it is closed. */
static Connection *connection_of(JSValueConst object) {
    Connection *connection = JS_GetOpaque(object, class_id);
    return connection && connection->stream ? connection : NULL;
}

static JSValue write_bytes(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Piece piece;
    piece.data = (const char *)typed_array_bytes(ctx, argv[0], &piece.size);
    if (!piece.data) return JS_EXCEPTION;
    Connection *connection = connection_of(self);
    return JS_NewInt32(ctx, connection ? stream_write(connection->stream, &piece, 1) : -EBADF);
}

typedef enum Action {
    ACTION_READ_START,
    ACTION_READ_STOP,
    ACTION_REF,
    ACTION_UNREF,
    ACTION_FORBID_DELAYS,
    ACTION_CLOSE
} Action;

static JSValue act(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int action) {
    Connection *connection = connection_of(self);
    if (!connection) return JS_UNDEFINED;
    if (action == ACTION_READ_START)
        stream_start_reading(connection->stream);
    else if (action == ACTION_READ_STOP)
        stream_stop_reading(connection->stream);
    else if (action == ACTION_FORBID_DELAYS)
        socket_forbid_delays(connection->stream);
    else if (action == ACTION_CLOSE)
        connection_close(connection);
    else
        stream_set_referenced(connection->stream, action == ACTION_REF);
    return JS_UNDEFINED;
}

static void finalize(JSRuntime *rt, JSValue object) {
    js_free_rt(rt, JS_GetOpaque(object, class_id));
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_DEF("write", 1, write_bytes),
    JS_CFUNC_MAGIC_DEF("readStart", 0, act, ACTION_READ_START),
    JS_CFUNC_MAGIC_DEF("readStop", 0, act, ACTION_READ_STOP),
    JS_CFUNC_MAGIC_DEF("ref", 0, act, ACTION_REF),
    JS_CFUNC_MAGIC_DEF("unref", 0, act, ACTION_UNREF),
    JS_CFUNC_MAGIC_DEF("forbidDelays", 0, act, ACTION_FORBID_DELAYS),
    JS_CFUNC_MAGIC_DEF("close", 0, act, ACTION_CLOSE),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("connect", 2, connect_to),
    JS_CFUNC_DEF("describeError", 1, describe_error),
    JS_PROP_INT32_DEF("IN_PROGRESS", STREAM_IN_PROGRESS, 0),
    JS_PROP_INT32_DEF("END_OF_FILE", ERROR_END_OF_FILE, 0),
};

JSValue connection_binding(JSContext *ctx) {
    static const JSClassDef definition = {.class_name = "Connection", .finalizer = finalize};
    if (!class_define(ctx, &class_id, &definition, methods, countof(methods))) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
