/* A socket, pipe or terminal as a handle: which of its methods are called, and in which phase. The
 * methods that script calls are in stream_binding.c. */
#ifndef GYRE_NODE_NET_STREAM_HANDLE_H
#define GYRE_NODE_NET_STREAM_HANDLE_H

#include "node/handle.h"
#include "platform/socket.h"

typedef struct StreamHandle {
    Handle handle;
    Stream *stream; /* NULL once it is closed */
    /* A result for the pending phase. */
    Task pending;
    Wait pending_wait;
    int pending_status;
} StreamHandle;

bool stream_handle_define(JSContext *ctx, const JSCFunctionListEntry *methods, size_t count);
/* Neither bound nor connected. NULL with an exception pending. */
StreamHandle *stream_handle_new(JSContext *ctx, StreamKind kind);
/* Tells async_hooks of a new one. */
void stream_handle_announce(StreamHandle *self, bool is_server);
/* Takes over a descriptor. See handle_or_failure(). */
JSValue stream_handle_open(JSContext *ctx, int fd);

/* NULL unless `object` is an open one. */
StreamHandle *stream_handle_of(JSValueConst object);

static inline Stream *stream_of_handle(JSValueConst object) {
    StreamHandle *self = stream_handle_of(object);
    return self ? self->stream : NULL;
}

/* STREAM_IN_PROGRESS, and `onfinished` will be called; or a negative code. */
int stream_handle_connect(StreamHandle *self, const SocketAddress *address);
int stream_handle_shut_down(StreamHandle *self);

#endif
