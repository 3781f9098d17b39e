/* The one table through which a program reaches what is outside its process. A runtime and its
 * workers share it. It is either native (native/native.h) or simulated (simulated/simulated.h).
 *
 * Clocks, locks and libraries are the same on both, so they are plain functions in posix/. The
 * clock that a script sees is its scheduler's.
 *
 * Calls that return an int give 0 or a negative code (errors.h). */
#ifndef GYRE_PLATFORM_PLATFORM_H
#define GYRE_PLATFORM_PLATFORM_H

#include "loop/loop.h"
#include "platform/errors.h"
#include "platform/facts.h"
#include "platform/files/files.h"

typedef struct Platform Platform;
typedef struct Io Io;
typedef struct Stream Stream;
typedef struct Socket Socket;
typedef struct NameQuery NameQuery;
typedef struct Child Child;
typedef struct ChildCommand ChildCommand;
typedef struct ChildRun ChildRun;
typedef struct SignalWatch SignalWatch;

enum {
    POOL_THREADS = 4, /* as in libuv */
    NO_DESCRIPTOR = -1
};

struct Platform {
    Files *files;

    /* The poller of a loop that is about to be made. NULL when out of memory or descriptors. */
    Io *(*open_io)(Platform *platform, Loop *loop);
    /* Waits for the operations that have begun and the sockets that are closing. */
    void (*settle_io)(Io *io);
    /* Frees the Io. Call it only after all that was opened on it has been closed. */
    void (*close_io)(Io *io);
    /* For an embedder's own loop: a descriptor that is readable when a poll would find
     * something. */
    int (*share_io)(Io *io);
    /* How long that loop may wait for the descriptor before it has to poll. */
    Time (*io_timeout)(Io *io);
    /* Call the first before fork(), and the second in the new process. No worker may be running. */
    void (*before_fork)(Loop *loop);
    int (*after_fork)(Loop *loop);

    /* stream.h. A new socket of the stream's kind, or else one that takes over `fd`. */
    int (*open_socket)(Stream *stream, int fd, Socket **socket);
    /* lookup.h. Blocks, as an operation's effect. Appends each address as text, with its NUL. */
    int (*look_up)(Loop *loop, const NameQuery *query, Bytes *addresses);

    /* For child.c. before_child() prepares what the child is to share with the program, such as its
     * private files. */
    void (*before_child)(Loop *loop, const ChildCommand *command);
    int (*start_child)(Child *child, const ChildCommand *command);
    void (*forget_child)(Child *child); /* only one that has started */
    int (*run_child)(const ChildCommand *command, ChildRun *run);

    int (*start_thread)(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument);
    void (*join_thread)(Thread *thread);

    /* signals.h. Call unwatch_signal() even if watch_signal() has failed. */
    int (*watch_signal)(SignalWatch *watch);
    void (*unwatch_signal)(SignalWatch *watch);
    int (*send_signal)(int pid, int number);

    /* How nice a process is to others, from -20 to 19. A pid of 0 is the calling thread. */
    int (*get_priority)(int pid, int *priority);
    int (*set_priority)(int pid, int priority);

    /* facts.h */
    DescriptorKind (*descriptor_kind)(int fd);
    int (*terminal_size)(int fd, int *columns, int *rows);
    int (*describe)(Topic topic, Bytes *text);
    int64_t (*figure)(Figure figure);
    char *const *(*environment)(void);

    /* Random bytes for `crypto`. They are secure, except in a run whose files are private. There
     * they are seeded, which is safe because no key can reach the disk. */
    void (*random)(Loop *loop, void *bytes, size_t size);

    /* After every loop has gone. Frees the files too. */
    void (*free)(Platform *platform);
};

/* What the platform keeps for one loop. */
struct Io {
    Poller poller;
    Platform *platform;
    Io *machine;  /* the native Io: this one, or the one that a simulated Io wraps */
    Link streams; /* all that are open */
};

static inline Io *io_of(const Loop *loop) {
    return container_of(loop->poller, Io, poller);
}

static inline Platform *platform_of(const Loop *loop) {
    return io_of(loop)->platform;
}

#endif
