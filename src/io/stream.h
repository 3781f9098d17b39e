/* Sockets, pipes and terminals.
 *
 * libuv only says that a stream is ready; bytes are read, and connections accepted, when that task
 * runs. So however long the scheduler holds the task, a stream that was paused or closed meanwhile
 * has taken nothing from the kernel.
 *
 * Functions that return an int give 0 or one of libuv's negative codes. */
#ifndef GYRE_IO_STREAM_H
#define GYRE_IO_STREAM_H

#include "io/io.h"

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

typedef struct BypassEnd BypassEnd;

typedef struct Stream {
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
        uv_tty_t terminal;
    } uv;
    StreamKind kind;
    Loop *loop;
    const StreamEvents *events;
    void *owner;

    Source source; /* its wait is active while the stream reads or listens */
    Task ready;
    bool listening, reading, is_renamed;
    bool remote; /* its other end is another process, whose answers are awaited */
    bool raw;    /* a terminal whose mode must be restored */

    /* One request at a time: a connect, or a write that did not go through at once. */
    union {
        uv_connect_t connect;
        uv_write_t write;
    } request;
    Wait request_wait;
    Task finished;
    int status;
    char *unsent;
    uint64_t bytes_written;

    BypassEnd *bypass;  /* usually NULL */
    Link unaccepted;    /* of a listener: the far ends of bypasses */
    Time backlog_since; /* of a listener that has had connections waiting ever since; else 0 */
} Stream;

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
/* Negative if it has none yet. */
int stream_descriptor(const Stream *stream);

int stream_start_reading(Stream *stream);
void stream_stop_reading(Stream *stream);
/* A count, or UV_EAGAIN; or else UV_EOF or an error, which both stop the reading. */
ssize_t stream_read(Stream *stream, void *buffer, size_t size);
/* Whether both directions have ended. */
bool stream_is_hung_up(const Stream *stream);

enum {
    STREAM_IN_PROGRESS = 1
};
/* Also STREAM_IN_PROGRESS: what the kernel did not take was copied, and `finished` will follow. */
int stream_write(Stream *stream, const uv_buf_t *pieces, unsigned count);
/* Ends the sending direction. No write may be in progress. */
int stream_shut_down(Stream *stream);
int stream_set_raw(Stream *terminal, bool raw);

/* For socket.c and bypass.c. */
ssize_t stream_read_socket(const Stream *stream, void *buffer, size_t size);
void stream_update_awaited(Stream *stream);
void stream_report_ready(Stream *stream);
void stream_report_finished(Stream *stream, int status);

#endif
