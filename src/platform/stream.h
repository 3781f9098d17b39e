/* Sockets, pipes and terminals.
 *
 * The poller only says that a stream is ready; bytes are read, and connections accepted, when that
 * task runs. So however long the scheduler holds the task, a stream that was paused or closed
 * meanwhile has taken nothing from the kernel.
 *
 * Functions that return an int give 0 or a negative code. */
#ifndef GYRE_PLATFORM_STREAM_H
#define GYRE_PLATFORM_STREAM_H

#include "platform/platform.h"

typedef enum StreamKind {
    STREAM_TCP,
    STREAM_PIPE,
    STREAM_TERMINAL
} StreamKind;

/* Both are called inside a task, and may close the stream. */
typedef struct StreamEvents {
    void (*ready)(void *owner);                /* to be read, or to accept a connection */
    void (*finished)(void *owner, int status); /* the connect or write that was in progress */
} StreamEvents;

/* Some of the bytes of one write. */
typedef struct Piece {
    const char *data;
    size_t size;
} Piece;

struct Stream {
    Link link;      /* among its loop's */
    Socket *socket; /* carries the bytes */
    StreamKind kind;
    Loop *loop;
    const StreamEvents *events;
    void *owner;

    Source source; /* its wait is active while the stream reads or listens */
    Task ready;
    bool listening, reading, is_renamed;
    bool remote; /* its other end is another process, whose answers are awaited */

    /* One request at a time: a connect, or a write that did not go through at once. */
    Wait request_wait;
    Task finished;
    int status;
    uint64_t bytes_written;

    Time backlog_since; /* of a listener that has had connections waiting ever since; else 0 */
};

/* A TCP socket or a pipe that is neither bound nor connected. NULL when out of memory. */
Stream *stream_new(Loop *loop, StreamKind kind, const StreamEvents *events, void *owner);
/* Takes over a descriptor, of whichever kind. */
int stream_open(Loop *loop, int fd, const StreamEvents *events, void *owner, Stream **result);
/* Nothing more is reported, not even a request in progress. Frees the stream. */
void stream_close(Stream *stream);

/* Makes the stream a source, once it is known what it leads to. */
void stream_begin(Stream *stream, Reach reach, const char *label);
/* Gives it a static label that says more than stream_begin()'s, before or after that call. */
void stream_rename(Stream *stream, const char *label);
void stream_set_referenced(Stream *stream, bool referenced);

int stream_start_reading(Stream *stream);
void stream_stop_reading(Stream *stream);
/* A count, or -EAGAIN; or else ERROR_END_OF_FILE or an error, which both stop the reading. */
ssize_t stream_read(Stream *stream, void *buffer, size_t size);

enum {
    STREAM_IN_PROGRESS = 1
};
/* Also STREAM_IN_PROGRESS: what could not be sent at once was copied, and `finished` will follow.
 */
int stream_write(Stream *stream, const Piece *pieces, unsigned count);
/* Ends the sending direction. No write may be in progress. */
int stream_shut_down(Stream *stream);

typedef enum SocketControl {
    SOCKET_SET_NO_DELAY,
    SOCKET_SET_KEEP_ALIVE,     /* to seconds, or 0 for off */
    SOCKET_SET_PROBE_INTERVAL, /* the seconds between keep-alive probes */
    SOCKET_SET_PROBE_COUNT,
    SOCKET_SET_TYPE_OF_SERVICE,
    SOCKET_SHARE_PORT, /* before it is bound: other sockets that do so may listen on its port */
    /* A Unix socket can carry descriptors. The reader must expect them before its first read. */
    SOCKET_ATTACH_DESCRIPTOR, /* a copy of it goes with the next write */
    SOCKET_EXPECT_DESCRIPTORS,
    SOCKET_TAKE_DESCRIPTOR, /* the last that has come, which is then the caller's */
    SOCKET_SET_RAW,         /* of a terminal */
    SOCKET_RESET_ON_CLOSE,
    SOCKET_DESCRIPTOR,
    SOCKET_UNSENT,      /* bytes of the write in progress */
    SOCKET_IS_HUNG_UP,  /* both directions have ended */
    SOCKET_HAS_BACKLOG, /* connections are waiting */
    SOCKET_TAKE_ERROR   /* what the next call would fail with */
} SocketControl;

/* Sets `value`, or answers a question; or else gives a negative code. */
int64_t stream_control(Stream *stream, SocketControl control, int value);

/* For socket.c. */
void stream_update_awaited(Stream *stream);

#endif
