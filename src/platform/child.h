/* Child processes. Functions that return an int give 0 or a negative code. */
#ifndef GYRE_PLATFORM_CHILD_H
#define GYRE_PLATFORM_CHILD_H

#include "platform/stream.h"

enum {
    CHILD_IGNORE = -1,
    CHILD_PIPE = -2
};

struct ChildCommand {
    const char *file;
    const char *folder;              /* NULL for the current one */
    char **arguments, **environment; /* NULL-terminated */
    /* For each of the child's descriptors: one of this process's, CHILD_IGNORE or CHILD_PIPE. */
    const int *descriptors;
    int descriptor_count;
    Stream **pipes;  /* for child_spawn(): a new stream for each CHILD_PIPE, and else NULL */
    int user, group; /* negative for no change */
    bool is_detached;
};

typedef struct ChildExit {
    int code;
    int signal; /* 0 unless a signal ended it */
} ChildExit;

struct Child {
    Loop *loop;
    int pid;
    void *process; /* the platform's own */
    Source source;
    Task exited;
    ChildExit exit;
    bool running;
    void (*on_exit)(void *owner, ChildExit exit); /* inside a task */
    void *owner;
};

int child_spawn(Loop *loop, const ChildCommand *command, void (*on_exit)(void *, ChildExit),
                void *owner, Child **result);
int child_kill(Child *child, int signal);
void child_set_referenced(Child *child, bool referenced);
/* Forgets the process, which goes on running, and frees the child. */
void child_close(Child *child);
/* For the platform. */
void child_report_exit(Child *child, ChildExit exit);

/* A child that is run to its end. */
struct ChildRun {
    Piece input;         /* borrowed; may be empty */
    Bytes *outputs;      /* one for each descriptor, for the caller to free */
    uint64_t timeout_ms; /* 0 for none */
    double output_limit;
    int kill_signal; /* for a child that passes either limit */

    int pid; /* 0 if it did not start */
    ChildExit exit;
};

/* Blocks until the child has exited and its pipes have ended. -ETIMEDOUT or -ENOBUFS tell that it
 * passed a limit. `label` is for loop_block_end(). */
int child_run(Loop *loop, const ChildCommand *command, ChildRun *run, const char *label);

#endif
