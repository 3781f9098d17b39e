/* The inside of the virtual scheduler. One thread at a time has the turn, and with it everything
 * here; `lock` guards only the passing of the turn, and wake-ups from outside. */
#ifndef GYRE_SIM_SIM_H
#define GYRE_SIM_SIM_H

#include "base/bytes.h"
#include "base/random.h"
#include "loop/loop.h"

/* How late a strategy wants an effect or an arrival. All zeroes is on time. */
typedef struct Delay {
    uint32_t wanted, passed; /* how many others are to go first, and how many have */
    uint32_t ticket;         /* see Decision */
    uint32_t passer;         /* the wait of the effect that passed last */
} Delay;

/* A result on its way to the loop. */
typedef struct PendingResult {
    Link link;
    Link late_link; /* while one of its delays is wanted */
    TaskQueue slot; /* just the task, so that task_cancel() can take it out */
    Source source;
    Operation *operation; /* NULL for a source's result */
    bool effect_is_due;
    bool decided;   /* the strategy has been asked about it */
    bool is_answer; /* of a real service, and the clock has stood still for it */
    Time since;     /* when it was first held */
    Delay effect, arrival;
} PendingResult;

/* All signals come through one pipe, so they keep their order as if they had one source. */
static inline bool result_is_signal(const PendingResult *result) {
    return result->source.wait.kind == WAIT_SIGNAL;
}

/* One loop's thread. */
typedef struct SimThread {
    Link link;
    Loop *loop;
    Condition turn_given;
    bool runnable;        /* it has work, and only lacks the turn */
    bool polling;         /* it is idle, and would take results */
    Time deadline;        /* from then on, it takes the turn even from a busy thread */
    atomic_bool woken;    /* by loop_wake() */
    unsigned busy_slices; /* since it last polled */

    Link pending;     /* results on their way to `ready` */
    Bytes awaited;    /* serials of the outside sources that others should wait for */
    Bytes unanswered; /* likewise, of the connections that are to answer before the loop goes on */
} SimThread;

typedef struct Virtual {
    Scheduler scheduler;
    Time now;
    Random random;

    Link threads;
    Lock lock;
    SimThread *current;
    SimThread *waiting_really; /* in its poller, for the outside world */

    Link late;           /* the held results that a strategy has made late, of all threads */
    unsigned busy_polls; /* since the current thread last gave way or was idle */
    unsigned idle_reads; /* of the clock, since anything else happened */
    unsigned late_polls; /* in a row, while something was late */
    bool clock_was_read, date_was_read;
    bool trips_are_chosen, files_take_one_trip; /* see whole_files.c */
    Time date_shift;
    Time stalled; /* in all */
} Virtual;

static inline Virtual *virtual_of(Scheduler *scheduler) {
    return container_of(scheduler, Virtual, scheduler);
}

static inline SimThread *thread_of(const Loop *loop) {
    return loop->scheduler_data;
}

#define threads_for_each(thread, virtual)                                                          \
    for (SimThread *thread = (SimThread *)(virtual)->threads.next;                                 \
         &thread->link != &(virtual)->threads; thread = (SimThread *)thread->link.next)

/* stalls.c: lets the strategy move the clock, which is about to be read. */
void stalls_offer(Virtual *virtual, Loop *loop, Time timer_duration);

/* threads.c: who has the turn. */
bool threads_attach(Scheduler *scheduler, Loop *loop);
void threads_enter(Scheduler *scheduler, Loop *loop);
void threads_detach(Scheduler *scheduler, Loop *loop);
void threads_lend(Scheduler *scheduler, Loop *owner, Loop *borrower);
void threads_wake(Scheduler *scheduler, Loop *loop);
bool threads_are_several(const Virtual *virtual);
/* From a thread that has work. Gives way to one whose deadline has come or, if `eager`, to any
 * that can run. */
void threads_give_way(Virtual *virtual, SimThread *thread, bool eager);
/* Whether another thread of the same program can run. */
bool threads_rival_can_run(Virtual *virtual, const SimThread *thread);
/* From an idle thread: lets other threads run, or time pass. Returns when it should look again. */
void threads_idle(Virtual *virtual, SimThread *thread, Time deadline);

/* outside.c: the order of what comes from outside the process. */
void outside_await(Scheduler *scheduler, Loop *loop, const Source *source);
/* Adds a result to those that are held. */
void outside_line_up(SimThread *thread, PendingResult *result);
bool outside_awaits_older(const SimThread *thread, const PendingResult *result);
/* Whether waiting in real time may bring a result that can be delivered. */
bool outside_may_bring_result(const SimThread *thread);

/* Takes a source's serial out of such a list, if it is there. */
void serials_remove(Bytes *serials, uint32_t serial);

/* whole_files.c: `passer` is about to take effect. NULL stands for a blocking call. */
void whole_files_offer_half_written(Virtual *virtual, SimThread *thread, const Operation *passer);

/* answers.c: waits in real time for the connections that are unanswered. */
void answers_await(SimThread *thread);

/* results.c: when results take effect and arrive. */
void results_submit(Scheduler *scheduler, Loop *loop, Operation *operation);
void results_deliver(Scheduler *scheduler, Loop *loop, const Source *source, Task *task);
void results_block(Scheduler *scheduler, Loop *loop);
void results_drop(Scheduler *scheduler, Loop *loop);
/* Lets through all that need not wait any longer. */
void results_release(Virtual *virtual, SimThread *thread);
/* After a sleep, in which the pool would have worked: all effects that are not late take place. */
void results_catch_up(Virtual *virtual, SimThread *thread);
/* The loop has moved on without what is late. */
void results_count_step(Virtual *virtual);
/* The time by which something that is late must arrive; TIME_NEVER if nothing is late. */
Time results_deadline(const SimThread *thread);
/* Nothing else can happen first, so ends the shortest delay. */
void results_hurry(SimThread *thread);

#endif
