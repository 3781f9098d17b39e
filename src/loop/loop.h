/* One thread's event loop. It holds timers, waits and results; a host decides which runs next. */
#ifndef GYRE_LOOP_LOOP_H
#define GYRE_LOOP_LOOP_H

#include "loop/observer.h"
#include "loop/scheduler.h"
#include "loop/timers.h"
#include "platform/posix/lock.h"

/* The operating system, as the loop needs it. src/platform implements it. */
typedef struct Poller {
    /* Waits until something happens or `timeout` has passed; results come by source_deliver(). */
    void (*poll)(struct Poller *poller, Time timeout);
    /* Runs the effect on another thread, and later delivers the task. */
    void (*submit)(struct Poller *poller, Operation *operation);
    void (*wake)(struct Poller *poller); /* from any thread */
    unsigned pool_size; /* how many operations can run at once; the oldest go first */
} Poller;

struct Loop {
    Scheduler *scheduler;
    Observer *observer; /* usually NULL */
    Poller *poller;
    bool is_server;                /* of a page, or a worker of that server */
    const char *const *wait_names; /* by kind, for the observer; may be NULL */

    Timers timers;
    MillisecondClock milliseconds;
    Time frame_deadline;    /* of a page's next frame; the explorer may stall until it */
    Time interval_deadline; /* when the interval whose callback is running is next due, or 0 */
    TaskQueue ready;        /* results that the scheduler has let through; the host may rename it */

    size_t holds; /* active, referenced waits: the loop is alive while there is one */
    size_t holds_by_kind[WAIT_KIND_COUNT];
    size_t awaited; /* see source_set_awaited() */
    size_t operations_ended;
    size_t clock_reads; /* in virtual time, other than for timers */
    uint32_t last_source_serial;
    bool delivered; /* set by every delivery, so that a poller knows not to wait */

    /* What other threads may touch. */
    Lock inbox_lock;
    Condition woken_changed;
    Link inbox;
    atomic_bool has_posted;
    bool woken;

    void *scheduler_data, *observer_data;
};

bool loop_init(Loop *loop, Scheduler *scheduler, Poller *poller);
/* Drops the timers, and the results that are ready or in the inbox. It is safe to call it again. */
void loop_drop_tasks(Loop *loop);
void loop_destroy(Loop *loop);

static inline bool loop_is_alive(const Loop *loop) {
    return loop->holds > 0;
}

/* Moves the results that have arrived into `ready`. If there are none, it waits until `deadline`,
 * but may return early. */
static inline void loop_poll(Loop *loop, Time deadline) {
    loop->scheduler->type->poll(loop->scheduler, loop, deadline);
}

/* The monotonic clock, as scripts see it. Always above zero. Under virtual time another thread may
 * take its turn here, so hold no lock. */
static inline Time loop_now(Loop *loop) {
    return loop->scheduler->type->now(loop->scheduler, loop, NO_TIMER);
}

/* The same, to start a timer of `duration` or, with 0, to see which timers are due. */
static inline Time loop_now_for_timer(Loop *loop, Time duration) {
    return loop->scheduler->type->now(loop->scheduler, loop, duration);
}

/* The same in whole milliseconds, which the machine can tell much faster. */
static inline Time loop_milliseconds_for_timer(Loop *loop, Time duration) {
    if (!loop->scheduler->is_virtual) return clock_whole_milliseconds(&loop->milliseconds);
    Time now = loop_now_for_timer(loop, duration);
    return now - now % MILLISECOND;
}

/* The same clock, for gyre's own use. The read does not move a virtual clock, and the explorer
 * cannot stall at it. */
static inline Time loop_peek_time(const Loop *loop) {
    return loop->scheduler->type->peek(loop->scheduler);
}

static inline Time loop_since_epoch(Loop *loop) {
    return loop->scheduler->type->since_epoch(loop->scheduler, loop);
}

/* Secure in real time; seeded in virtual time. */
static inline void loop_random(Loop *loop, void *bytes, size_t size) {
    loop->scheduler->type->random(loop->scheduler, loop, bytes, size);
}

/* Where the real host may go several ways: gives the one that the strategy picks, and tells the
 * observer unless that is the usual one, 0. */
uint32_t loop_decide(Loop *loop, Decision decision);

/* The same for two ways: false for the usual one. The explorer tries the other, and reports it as
 * `label` ("the timer came before the message"). */
static inline bool loop_choose_unusual(Loop *loop, const char *label) {
    return loop->scheduler->strategy && loop_decide(loop, (Decision){DECISION_CHOICE, label, 1});
}

/* The same, but the observer is not told: the caller does that, with more detail. */
static inline bool loop_ask_strategy(Loop *loop, DecisionKind kind, const char *label) {
    Strategy *strategy = loop->scheduler->strategy;
    return strategy && strategy->decide(strategy, &(Decision){kind, label, 1});
}

static inline void loop_charge(Loop *loop, uint32_t steps) {
    Strategy *strategy = loop->scheduler->strategy;
    if (strategy) strategy->charge(strategy, steps);
}

static inline void loop_tell_strategy(Loop *loop, Note note, const char *label) {
    Strategy *strategy = loop->scheduler->strategy;
    if (strategy) strategy->note(strategy, note, label);
}

/* Moves a virtual clock on by the time that some work has taken. A real clock needs no telling. */
static inline void loop_elapse(Loop *loop, Time duration) {
    loop->scheduler->type->elapse(loop->scheduler, loop, duration);
}

/* In virtual time, threads run one at a time, and this lets another go next. Call it after doing
 * something that other threads can see. Hold no lock. */
static inline void loop_offer_turn(Loop *loop) {
    loop_elapse(loop, 0);
}

/* Blocks the thread, running no task, until loop_wake() or `deadline`; may return early. Every
 * wait for another of gyre's threads must go through here, or threads that take turns deadlock. */
static inline void loop_sleep(Loop *loop, Time deadline) {
    loop->scheduler->type->sleep(loop->scheduler, loop, deadline);
}

/* From any thread: ends a poll or a sleep, or the next one. */
static inline void loop_wake(Loop *loop) {
    loop->scheduler->type->wake(loop->scheduler, loop);
}

/* Call these before and after a call that blocks, such as reading a file, so that observers see it.
 * With `takes_time`, virtual time moves on by the call's real duration. Leave that off for files,
 * or runs would not be repeatable. Another thread may take its turn at the end, so hold no lock. */
Time loop_block_begin(Loop *loop);
void loop_block_end(Loop *loop, Time began, const char *label, bool takes_time);

/* Starts or, with NULL, stops observing. */
void loop_set_observer(Loop *loop, Observer *observer);

/* The benchmarks build a program without the tests for an observer, to show what they cost. */
#ifndef LOOP_IS_OBSERVABLE
#define LOOP_IS_OBSERVABLE true
#endif

static inline bool loop_is_observed(const Loop *loop) {
    return LOOP_IS_OBSERVABLE && UNLIKELY(loop->observer);
}

/* loop_notify(loop, .type = LOOP_PHASE, .name = "poll") */
#define loop_notify(loop, ...)                                                                     \
    do {                                                                                           \
        if (loop_is_observed(loop))                                                                \
            (loop)->observer->notify((loop)->observer, (loop), &(LoopEvent){__VA_ARGS__});         \
    } while (0)

OUT_OF_LINE void loop_announce_phase(Loop *loop, const char *name);

static inline bool loop_shows_phases(const Loop *loop) {
    return loop_is_observed(loop) && !loop->observer->without_phases;
}

static inline void loop_enter_phase(Loop *loop, const char *name) {
    if (loop_shows_phases(loop)) loop_announce_phase(loop, name);
}

/* For schedulers. The inbox holds what other threads have posted: the first function hands that to
 * the scheduler's `deliver`, and the second drops it. The last two sleep and wake in real time. */
void loop_open_inbox(Loop *loop);
void loop_drop_posted(Loop *loop);
void loop_sleep_really(Loop *loop, Time deadline);
void loop_wake_really(Loop *loop);

#endif
