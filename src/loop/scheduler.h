/* The one scheduler: every decision that the real host leaves to chance. One scheduler serves a
 * loop and all its workers. Hosts and producers reach it through loop.h and source.h. */
#ifndef GYRE_LOOP_SCHEDULER_H
#define GYRE_LOOP_SCHEDULER_H

#include "loop/source.h"
#include "loop/strategy.h"

typedef struct Scheduler Scheduler;

#define NO_TIMER INT64_C(-1)

typedef struct SchedulerType {
    /* Threads. `attach` is called on the thread that makes the loop, `enter` on a worker's own
     * thread before it runs anything, and `detach` as the last act of a loop's thread. */
    bool (*attach)(Scheduler *scheduler, Loop *loop);
    void (*enter)(Scheduler *scheduler, Loop *loop);
    void (*detach)(Scheduler *scheduler, Loop *loop);
    /* Lets the thread of `owner` run `borrower`, a loop that has no thread yet. With NULL, the
     * thread goes back to `owner`. */
    void (*lend)(Scheduler *scheduler, Loop *owner, Loop *borrower);
    void (*busy)(Scheduler *scheduler, Loop *loop); /* script has been running for a while */
    void (*wake)(Scheduler *scheduler, Loop *loop); /* from any thread */
    void (*sleep)(Scheduler *scheduler, Loop *loop, Time deadline);

    Time (*now)(Scheduler *scheduler, Loop *loop, Time timer_duration); /* or NO_TIMER */
    Time (*peek)(const Scheduler *scheduler);
    Time (*since_epoch)(Scheduler *scheduler, Loop *loop);
    void (*elapse)(Scheduler *scheduler, Loop *loop, Time duration);
    void (*random)(Scheduler *scheduler, Loop *loop, void *bytes, size_t size);

    void (*block)(Scheduler *scheduler, Loop *loop); /* a blocking call begins */
    /* The source's `awaited` has changed. */
    void (*await)(Scheduler *scheduler, Loop *loop, const Source *source);
    void (*submit)(Scheduler *scheduler, Loop *loop, Operation *operation);
    void (*deliver)(Scheduler *scheduler, Loop *loop, const Source *source, Task *task);
    void (*poll)(Scheduler *scheduler, Loop *loop, Time deadline);

    void (*drop_pending)(Scheduler *scheduler, Loop *loop);

    void (*free)(Scheduler *scheduler);
} SchedulerType;

struct Scheduler {
    const SchedulerType *type;
    bool is_virtual;    /* time and random numbers are made up, and threads take turns */
    Strategy *strategy; /* NULL unless it searches or replays */
};

/* Leaves everything to the machine. NULL when out of memory. */
Scheduler *real_scheduler_new(void);
/* Leaves nothing to the machine. Takes the usual way at every decision, unless there is a
 * `strategy`. */
Scheduler *virtual_scheduler_new(Strategy *strategy);
/* The date and time of a virtual scheduler, read without moving its clock. */
Time virtual_time_since_epoch(const Scheduler *scheduler);
/* Its random numbers from here on depend on `seed` alone. Earlier reads of the clock are forgotten,
 * and so is the choice of how many trips a whole file takes. */
void virtual_reseed(Scheduler *scheduler, uint64_t seed);

/* The next four do nothing without a strategy. */
/* Call it when a connection has sent something to a real service, such as a database. */
void virtual_expect_answer(Loop *loop, const Source *source);
/* Call these just before the program reads the date, and before it loads the module at `path`. */
void virtual_offer_date(Loop *loop);
void virtual_note_loading(Loop *loop, const char *path);
/* Lets the thread stall until `deadline`, which is in no list of timers. */
void virtual_offer_stall(Loop *loop, Time deadline);
/* Whether a whole file is read or written in one operation, and not in one for each step. */
bool virtual_file_takes_one_trip(Loop *loop);
/* Whether it has a second thread, which a fork would lose. */
bool virtual_has_workers(Scheduler *scheduler);

#endif
