/* One whole conversation with the page's server, during which the page runs no task. */
#include "agent/server.h"
#include "engine/bind/objects.h"
#include "platform/socket.h"

#define PAUSE MILLISECOND

enum {
    READ_SIZE = 16 * 1024
};

/* False if the program was stopped meanwhile. */
static bool pause_briefly(Loop *loop) {
    loop_charge(loop, STEPS_PER_BLOCKING_CALL);
    loop_sleep(loop, loop_peek_time(loop) + PAUSE);
    loop->poller->poll(loop->poller, 0);
    return !engine_has_stopped(engine_of_loop(loop));
}

/* Takes the place of the task that ends a connect or a write. */
static int complete(Stream *stream, int status) {
    if (status != STREAM_IN_PROGRESS) return status;
    socket_forbid_delays(stream);
    while (!task_is_queued(&stream->finished))
        if (!pause_briefly(stream->loop)) return -ECANCELED;
    task_cancel(stream->loop, &stream->finished);
    wait_end(stream->loop, &stream->request_wait);
    return stream->status;
}

static int read_to_end(Stream *stream, Bytes *response) {
    char buffer[READ_SIZE];
    for (;;) {
        ssize_t count = stream_read(stream, buffer, sizeof buffer);
        if (count >= 0)
            bytes_append(response, buffer, (size_t)count);
        else if (count != -EAGAIN)
            return count == ERROR_END_OF_FILE ? 0 : (int)count;
        else if (!pause_briefly(stream->loop))
            return -ECANCELED;
        if (response->failed) return -ENOMEM;
    }
}

static int converse(Loop *loop, const Server *server, const Piece *request, Bytes *response) {
    Stream *stream = stream_new(loop, STREAM_TCP, NULL, NULL);
    if (!stream) return -ENOMEM;
    int status = complete(stream, socket_connect(stream, server_host(server), server_port(server)));
    if (status == 0) status = complete(stream, stream_write(stream, request, 1));
    if (status == 0) status = read_to_end(stream, response);
    stream_close(stream);
    return status;
}

static JSValue ask_server(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Server *server = agent_of(ctx)->settings->server;
    Piece request;
    request.data = (const char *)typed_array_bytes(ctx, argv[0], &request.size);
    if (!request.data) return JS_EXCEPTION;
    Bytes response = {0};
    Time began = loop_block_begin(loop_of(ctx));
    int status = converse(loop_of(ctx), server, &request, &response);
    loop_block_end(loop_of(ctx), began, "a request to the server", false);
    JSValue result =
        status < 0 ? JS_UNDEFINED : uint8_array_copy(ctx, bytes_text(&response), response.size);
    bytes_free(&response);
    return engine_of(ctx)->stopped ? engine_stop(engine_of(ctx)) : result;
}

static JSValue has_server(JSContext *ctx, JSValueConst self) {
    return JS_NewBool(ctx, agent_of(ctx)->settings->server != NULL);
}

static const JSCFunctionListEntry members[] = {
    JS_CGETSET_DEF("hasServer", has_server, NULL),
    JS_CFUNC_DEF("askServer", 1, ask_server),
};

JSValue blocking_request_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
