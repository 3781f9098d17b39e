/* Virtual time: one made-up clock and one seeded generator for all threads. */
#include <stdlib.h>

#include "sim/sim.h"

/* Each turn and each read moves the clock, so that `while (Date.now() < end);` ends. */
#define TICK MICROSECOND
#define BLOCKING_TICK (10 * MICROSECOND)
#define START_TIME SECOND
#define START_DATE (INT64_C(1735689600) * SECOND) /* 2025-01-01T00:00:00Z */

/* A thread that never looks at the clock gives way after this many interrupt polls. The longer it
 * stays busy, the more time a slice takes, so that waiting out an endless loop is quick. */
#define BUSY_SLICE_POLLS 128
#define BUSY_SLICE_TIME (5 * MILLISECOND)
#define BUSY_SLICE_GROWTH (BUSY_SLICE_TIME / 16)
/* A busy worker may be meant to be terminated later, so it is charged less. */
#define WORKER_DISCOUNT 10

/* A loop that spins while it waits for a late result takes ever longer turns, so that the delay
 * ends soon. */
#define QUICK_LATE_POLLS 64
#define SLOW_TICK (500 * MICROSECOND)

static Time now(Scheduler *scheduler, Loop *loop, Time timer_duration) {
    Virtual *virtual = virtual_of(scheduler);
    virtual->now += TICK;
    loop->clock_reads += timer_duration == NO_TIMER;
    if (scheduler->strategy) stalls_offer(virtual, loop, timer_duration);
    threads_give_way(virtual, thread_of(loop), false);
    return virtual->now;
}

static Time peek(const Scheduler *scheduler) {
    return container_of(scheduler, const Virtual, scheduler)->now;
}

Time virtual_time_since_epoch(const Scheduler *scheduler) {
    return START_DATE + peek(scheduler) - START_TIME +
           container_of(scheduler, const Virtual, scheduler)->date_shift;
}

static Time since_epoch(Scheduler *scheduler, Loop *loop) {
    now(scheduler, loop, NO_TIMER);
    return virtual_time_since_epoch(scheduler);
}

/* A run begins at a whole second, so a short one would never see the second change. The date can be
 * moved only at its first read, or the program would see it jump. */
void virtual_offer_date(Loop *loop) {
    static const char label[] = "the date was read in the last millisecond of a second";
    const Strategy *strategy = loop->scheduler->strategy;
    if (!strategy || virtual_of(loop->scheduler)->date_was_read) return;
    Virtual *virtual = virtual_of(loop->scheduler);
    virtual->date_was_read = true;
    if (strategy->is_exempt || !loop_decide(loop, (Decision){DECISION_VALUE, label, 1})) return;
    virtual->date_shift = SECOND - MILLISECOND - virtual->now % SECOND / MILLISECOND * MILLISECOND;
}

/* Whether a thread that has work is passed by another. */
static bool is_overtaken(Virtual *virtual, Loop *loop) {
    return virtual->scheduler.strategy && threads_rival_can_run(virtual, thread_of(loop)) &&
           loop_choose_unusual(loop, "another thread ran first");
}

/* A thread that polls a file must not starve the one that is to write it. */
static void elapse(Scheduler *scheduler, Loop *loop, Time duration) {
    Virtual *virtual = virtual_of(scheduler);
    virtual->now += duration;
    if (!threads_are_several(virtual) || thread_of(loop) != virtual->current) return;
    virtual->now += BLOCKING_TICK;
    threads_give_way(virtual, thread_of(loop), is_overtaken(virtual, loop));
}

static void fill_random(Scheduler *scheduler, Loop *loop, void *bytes, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++, bits >>= 8) {
        if (i % sizeof bits == 0) bits = random_next(&virtual_of(scheduler)->random);
        ((uint8_t *)bytes)[i] = (uint8_t)bits;
    }
}

/* Computing moves the clock only if there are other threads, which must get their turn. Otherwise
 * the time would depend on how much code runs, and tracing changes that. */
static void busy(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *thread = thread_of(loop);
    bool is_worker = &thread->link != virtual->threads.next;
    loop_charge(loop, STEPS_PER_INTERRUPT_POLL / (is_worker ? WORKER_DISCOUNT : 1));
    if (!threads_are_several(virtual) || ++virtual->busy_polls < BUSY_SLICE_POLLS) return;
    virtual->busy_polls = 0;
    virtual->now += BUSY_SLICE_TIME + BUSY_SLICE_GROWTH * thread->busy_slices++;
    threads_give_way(virtual, thread, true);
}

static void sleep_until(Scheduler *scheduler, Loop *loop, Time deadline) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *thread = thread_of(loop);
    Time began = virtual->now;
    while (!atomic_exchange(&thread->woken, false) && virtual->now < deadline)
        threads_idle(virtual, thread, deadline);
    if (virtual->now - began >= MILLISECOND) results_catch_up(virtual, thread);
}

static void gather_results(Virtual *virtual, SimThread *thread) {
    thread->loop->poller->poll(thread->loop->poller, 0);
    loop_open_inbox(thread->loop);
    results_release(virtual, thread);
    /* A watcher may see the effect of an operation whose result is late. */
    if (list_is_empty(&virtual->late) || !thread->loop->holds_by_kind[WAIT_WATCHER]) return;
    thread->loop->poller->poll(thread->loop->poller, 0);
    results_release(virtual, thread);
}

static void poll_until(Scheduler *scheduler, Loop *loop, Time deadline) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *thread = thread_of(loop);
    virtual->late_polls = list_is_empty(&virtual->late) ? 0 : virtual->late_polls + 1;
    virtual->now += virtual->late_polls > QUICK_LATE_POLLS ? SLOW_TICK : TICK;
    virtual->idle_reads = virtual->busy_polls = thread->busy_slices = 0;
    loop_charge(loop, STEPS_PER_TURN);

    bool has_work = deadline <= virtual->now || !queue_is_empty(&loop->ready);
    threads_give_way(virtual, thread, has_work && is_overtaken(virtual, loop));

    answers_await(thread);
    thread->polling = true;
    for (;;) {
        /* A wake-up that brings a result is answered by that result, however late it is made. */
        bool woken = atomic_exchange(&thread->woken, false) && !loop->has_posted;
        gather_results(virtual, thread);
        if (woken || virtual->now >= deadline || !queue_is_empty(&loop->ready)) break;
        threads_idle(virtual, thread, deadline);
    }
    thread->polling = false;
    results_count_step(virtual);
}

static void free_scheduler(Scheduler *scheduler) {
    lock_destroy(&virtual_of(scheduler)->lock);
    free(virtual_of(scheduler));
}

static const SchedulerType virtual_type = {
    .attach = threads_attach,
    .enter = threads_enter,
    .detach = threads_detach,
    .lend = threads_lend,
    .busy = busy,
    .wake = threads_wake,
    .sleep = sleep_until,
    .now = now,
    .peek = peek,
    .since_epoch = since_epoch,
    .elapse = elapse,
    .random = fill_random,
    .block = results_block,
    .await = outside_await,
    .submit = results_submit,
    .deliver = results_deliver,
    .poll = poll_until,
    .drop_pending = results_drop,
    .free = free_scheduler,
};

Scheduler *virtual_scheduler_new(Strategy *strategy) {
    Virtual *virtual = malloc(sizeof *virtual);
    if (!virtual) return NULL;
    *virtual = (Virtual){.scheduler = {&virtual_type, true, strategy}, .now = START_TIME};
    list_init(&virtual->threads);
    list_init(&virtual->late);
    lock_init(&virtual->lock);
    return &virtual->scheduler;
}

void virtual_reseed(Scheduler *scheduler, uint64_t seed) {
    Virtual *virtual = virtual_of(scheduler);
    virtual->random.state = seed;
    virtual->idle_reads = 0;
    virtual->trips_are_chosen = false;
}

bool virtual_has_workers(Scheduler *scheduler) {
    return threads_are_several(virtual_of(scheduler));
}
