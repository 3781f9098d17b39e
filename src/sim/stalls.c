/* A stall moves the clock just before it is read. Only stalls that can change an order are offered,
 * which is what lets a search end. */
#include "sim/sim.h"

enum {
    STALLING_READS = 2, /* in a row; otherwise each round of a busy wait would be a decision */
    STALL_LIMIT = 24
};

typedef struct Stalls {
    Time longest;
    Time durations[STALL_LIMIT]; /* ascending */
    uint32_t count;
} Stalls;

static void add(Stalls *stalls, Time duration) {
    if (duration <= 0 || duration > stalls->longest) return;
    uint32_t at = 0;
    while (at < stalls->count && stalls->durations[at] < duration)
        at++;
    if (at == STALL_LIMIT || (at < stalls->count && stalls->durations[at] == duration)) return;
    if (stalls->count < STALL_LIMIT) stalls->count++;
    for (uint32_t i = stalls->count - 1; i > at; i--)
        stalls->durations[i] = stalls->durations[i - 1];
    stalls->durations[at] = duration;
}

/* Offers the stall that moves a timer from `due` to `deadline`, or a millisecond past it if both
 * are the same. */
static void add_to_pass(Stalls *stalls, Time due, Time deadline) {
    if (deadline != TIME_NEVER) add(stalls, deadline - due + (deadline > due ? 0 : MILLISECOND));
}

/* The later timers of a list can fall due in the same pass as its first. */
static void add_later_in_list(Stalls *stalls, const Loop *loop, size_t index, Time now) {
    Time deadline = timers_list_deadline(loop, index);
    for (;;) {
        deadline = timers_list_deadline_after(loop, index, deadline + MILLISECOND - 1, STALL_LIMIT);
        if (deadline == TIME_NEVER) return;
        add(stalls, deadline - now);
    }
}

static void list_for_timer(Stalls *stalls, Virtual *virtual, Loop *loop, Time duration) {
    Time now = virtual->now, due = now + duration;
    for (size_t i = 0; i < loop->timers.count && i < STALL_LIMIT; i++) {
        Time deadline = timers_list_deadline(loop, i);
        if (duration || deadline > now) add_to_pass(stalls, due, deadline);
        if (duration)
            add(stalls, deadline - now); /* that list is then due, and this timer is not */
        else
            add_later_in_list(stalls, loop, i, now);
    }
    if (loop->timers.count > STALL_LIMIT)
        loop_tell_strategy(loop, NOTE_UNVARIED, "timers of over 24 different delays at once");
    /* A stall of 1 ms keeps the timers that start from now on out of the pass of those that already
     * wait, and changes nothing else. */
    if (duration && loop->timers.count) add(stalls, MILLISECOND);
    if (!duration && loop->frame_deadline != TIME_NEVER) add(stalls, loop->frame_deadline - now);
    /* The timer can also be moved behind the moment at which another thread wakes. */
    threads_for_each (thread, virtual)
        if (thread->loop != loop && !thread->runnable) add_to_pass(stalls, due, thread->deadline);
    if (loop->awaited) add(stalls, stalls->longest);
}

static void list_for_script(Stalls *stalls, Virtual *virtual) {
    if (!virtual->clock_was_read ||
        virtual->idle_reads >= STALLING_READS + virtual->scheduler.strategy->more_stalling_reads)
        return;
    virtual->idle_reads++;
    add(stalls, MILLISECOND);
    add(stalls, stalls->longest);
}

static Stalls no_stalls(const Virtual *virtual) {
    return (Stalls){.longest = virtual->scheduler.strategy->max_delay - virtual->stalled};
}

static void offer(Virtual *virtual, Loop *loop, DecisionKind kind, const Stalls *stalls) {
    if (!stalls->count) return;
    Strategy *strategy = virtual->scheduler.strategy;
    Decision decision = {kind, "the thread stalled", .unusual_ways = stalls->count};
    uint32_t way = strategy->decide(strategy, &decision);
    if (!way) return;
    Time duration = stalls->durations[way - 1];
    virtual->now += duration;
    virtual->stalled += duration;
    strategy->passed(strategy, decision.ticket, PASSER_STEP);
    loop_notify(loop, .type = LOOP_DELAY, .label = decision.label, .duration = duration);
}

void virtual_offer_stall(Loop *loop, Time deadline) {
    if (!loop->scheduler->strategy) return;
    Virtual *virtual = virtual_of(loop->scheduler);
    Stalls stalls = no_stalls(virtual);
    add(&stalls, deadline - virtual->now);
    offer(virtual, loop, DECISION_UNLISTED, &stalls);
}

void stalls_offer(Virtual *virtual, Loop *loop, Time timer_duration) {
    /* Unless it has timers to reorder, a server that stalls is only a response that is late. */
    if (loop->is_server && !loop->holds_by_kind[WAIT_TIMER]) return;
    Strategy *strategy = virtual->scheduler.strategy;
    if (strategy->is_exempt && strategy->is_exempt(strategy, loop)) return;
    Stalls stalls = no_stalls(virtual);
    if (timer_duration != NO_TIMER)
        list_for_timer(&stalls, virtual, loop, timer_duration);
    else
        list_for_script(&stalls, virtual);
    virtual->clock_was_read = true;
    offer(virtual, loop, DECISION_STALL, &stalls);
    /* While an interval's callback runs, its next deadline is in no list. A timer that the callback
     * starts joins its own list first and would win a tie, so it is moved a millisecond more. */
    if (timer_duration > 0 && loop->interval_deadline)
        virtual_offer_stall(loop, loop->interval_deadline + MILLISECOND - timer_duration);
}
