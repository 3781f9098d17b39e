/* Child processes. Functions that return an int give 0 or one of libuv's negative codes. */
#ifndef GYRE_IO_CHILD_H
#define GYRE_IO_CHILD_H

#include "base/bytes.h"
#include "io/io.h"

typedef struct ChildExit {
    int code;
    int signal; /* 0 unless a signal ended it */
} ChildExit;

typedef struct Child {
    uv_process_t uv;
    Loop *loop;
    Source source;
    Task exited;
    ChildExit exit;
    bool running;
    void (*on_exit)(void *owner, ChildExit exit); /* inside a task */
    void *owner;
} Child;

int child_spawn(Loop *loop, uv_process_options_t options, void (*on_exit)(void *, ChildExit),
                void *owner, Child **result);
int child_kill(Child *child, int signal);
void child_set_referenced(Child *child, bool referenced);
/* Forgets the process, which goes on running, and frees the child. */
void child_close(Child *child);

/* One descriptor of a child that is run to its end. */
typedef struct ChildPipe {
    uv_buf_t input; /* borrowed; may be empty */
    Bytes output;   /* for the caller to free */
    uv_pipe_t uv;
    uv_write_t write;
    uv_shutdown_t shutdown;
} ChildPipe;

typedef struct ChildRun {
    ChildPipe *pipes;    /* one for each descriptor; used where that has UV_CREATE_PIPE */
    uint64_t timeout_ms; /* 0 for none */
    double output_limit;
    int kill_signal; /* for a child that passes either limit */

    int pid; /* 0 if it did not start */
    ChildExit exit;
} ChildRun;

/* Blocks until the child has exited and its pipes have ended. UV_ETIMEDOUT or UV_ENOBUFS tell that
 * it passed a limit. */
int child_run(uv_process_options_t options, ChildRun *run);

#endif
