/* Runs of a program, each in a process of its own. A fork server is a process that does the work
 * which all runs have in common, and from there forks one child for each run, one at a time.
 *
 * A run reads /dev/null, and what it prints is collected. However it ends, all that it has started
 * is killed, and what it has put on the disk for a child to see is removed.
 *
 * A run may also stop to ask its owner something, through memory that they share. The owner can
 * have it leave a snapshot there: a further server, whose runs all go on from that moment. */
#ifndef GYRE_PLATFORM_PROCESS_FORK_SERVER_H
#define GYRE_PLATFORM_PROCESS_FORK_SERVER_H

#include "base/bytes.h"
#include "base/time.h"

enum {
    FORK_SERVER_LIMIT = 256,        /* that can be waited for at once */
    OUTPUT_LIMIT = 8 * 1024 * 1024, /* of each stream; the rest is dropped */
    SERVER_DESCRIPTORS = 3          /* standard output, standard error, and the channel */
};

typedef struct RunEnding {
    int error; /* an errno, if there was no run */
    int exit_code, signal;
    bool was_stopped; /* by fork_server_stop() */
} RunEnding;

/* Set the first group, and zero the rest. */
typedef struct ForkServer {
    /* Called in the server's process. It must call fork_server_branch(), after which it is in the
     * process of a run, and return that run's exit code. */
    int (*main)(struct ForkServer *server);
    bool may_ask;
    /* The next run is forked while one goes on. A fork is a third of a short run's time, so this
     * pays if a core would otherwise be idle. */
    bool forks_ahead;

    bool is_busy;
    bool is_asking; /* its run waits for fork_server_answer() */
    /* Of the last run, once it has ended. */
    RunEnding ending;
    Bytes output[2];

    int process; /* 0 if there is none; -1 for a snapshot, which is not the owner's child */
    int descriptors[SERVER_DESCRIPTORS];
    bool has_branched;
    size_t common_size[2]; /* of the output until then */
} ForkServer;

/* Starts a run, and the server if need be. Does not wait for either. */
void fork_server_run(ForkServer *server);
/* Waits for output, the end of a run or a signal, but no longer than `timeout`. False if nothing
 * has come from any of the servers. */
bool fork_servers_wait(ForkServer *const *servers, size_t count, Time timeout);
/* Does one run to its end, but stops it after `duration` or at a stop signal. */
void fork_server_run_for(ForkServer *server, Time duration);
/* Ends the run, if there is one, and the server. The next run starts a new one. */
void fork_server_stop(ForkServer *server);
void fork_server_destroy(ForkServer *server);
/* Lets a run that is asking go on. A zeroed `snapshot`, unless NULL, becomes a server that outlives
 * that run. It collects no output, and cannot be started again once its `process` is 0. */
void fork_server_answer(ForkServer *server, ForkServer *snapshot);
/* Snapshots that outlive their runs become this process's children from here on, since the first
 * process of a container may never reap them. */
void snapshots_adopt(void);
/* Reaps all children that have ended, and waits up to `patience` for the others. */
void snapshots_reap(Time patience);
/* Within `main`: closes the descriptors that another of the owner's servers has passed on. */
void fork_server_forget(const ForkServer *other);

/* Within `main`: the point up to which all runs are the same. Returns once in each of them. */
void fork_server_branch(ForkServer *server);
/* Within `main`, in place of that: there can be no run, because of this errno. */
_Noreturn void fork_server_fail(ForkServer *server, int error);
/* Within a run: waits for the owner's answer. Gives the channel of a snapshot, or -1 if it wants
 * none. */
int fork_server_ask(ForkServer *server);
/* Returns false at once, and again with true in each run of the snapshot. */
bool fork_server_leave_snapshot(ForkServer *server, int channel);

/* Zeroed memory that stays shared with the processes that are forked later. NULL on failure. */
void *shared_memory_new(size_t size);
/* Takes NULL. */
void shared_memory_free(void *memory, size_t size);

/* How many runs the machine can do at once. */
unsigned core_count(void);

#endif
