/* Under virtual time, threads take turns, and the clock jumps only when none of them can run. */
#include <stdlib.h>

#include "sim/sim.h"

/* How long a thread that could run leaves the turn to one that stays busy. */
#define PATIENCE MILLISECOND
/* One thread cannot wait in the pollers of all, so they look at the outside world in turn. */
#define OUTSIDE_SLICE (2 * MILLISECOND)
/* Beyond it a deadline would overflow. The clock stops jumping there, and follows real time. */
#define HORIZON (SECOND * 3600 * 24 * 365 * 200)
/* Idle time counts towards a run's limit of steps. Otherwise an unreferenced interval would tick
 * for ever beside a server that was left open. */
#define IDLE_TIME_PER_STEP (10 * MILLISECOND)
#define IDLE_STEP_LIMIT 1000

bool threads_attach(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *thread = malloc(sizeof *thread);
    if (!thread) return false;
    *thread = (SimThread){.loop = loop, .runnable = true, .deadline = virtual->now + PATIENCE};
    list_init(&thread->pending);
    condition_init(&thread->turn_given);
    list_append(&virtual->threads, &thread->link);
    if (!virtual->current) virtual->current = thread;
    loop->scheduler_data = thread;
    return true;
}

bool threads_are_several(const Virtual *virtual) {
    return virtual->threads.next != virtual->threads.prev;
}

static void give_turn(Virtual *virtual, SimThread *thread) {
    virtual->busy_polls = 0;
    lock_acquire(&virtual->lock);
    virtual->current = thread;
    if (thread) condition_signal(&thread->turn_given);
    lock_release(&virtual->lock);
}

static void await_turn(Virtual *virtual, SimThread *thread) {
    lock_acquire(&virtual->lock);
    while (virtual->current != thread)
        condition_wait(&thread->turn_given, &virtual->lock, TIME_NEVER);
    lock_release(&virtual->lock);
}

static void switch_turn(Virtual *virtual, SimThread *from, SimThread *to) {
    if (from == to) return;
    give_turn(virtual, to);
    await_turn(virtual, from);
}

void threads_enter(Scheduler *scheduler, Loop *loop) {
    await_turn(virtual_of(scheduler), thread_of(loop));
}

/* The borrower runs on the owner's own thread. The owner cannot take a turn meanwhile, so it is
 * taken out of the list of threads. */
void threads_lend(Scheduler *scheduler, Loop *owner, Loop *borrower) {
    Virtual *virtual = virtual_of(scheduler);
    if (borrower) {
        list_remove(&thread_of(owner)->link);
    } else {
        list_prepend(&virtual->threads, &thread_of(owner)->link);
        if (virtual->current) virtual->current->runnable = true;
    }
    give_turn(virtual, thread_of(borrower ? borrower : owner));
}

void threads_wake(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    thread_of(loop)->woken = true;
    lock_acquire(&virtual->lock);
    if (virtual->waiting_really) loop_wake_really(virtual->waiting_really->loop);
    lock_release(&virtual->lock);
}

/* The threads form a ring, so that turns go round fairly. */
static SimThread *next_thread(const Virtual *virtual, const SimThread *thread) {
    return (SimThread *)(thread->link.next == &virtual->threads ? virtual->threads.next
                                                                : thread->link.next);
}

static bool can_run(Virtual *virtual, SimThread *thread) {
    if (thread->runnable) return true;
    Time due =
        thread->polling ? time_min(thread->deadline, results_deadline(thread)) : thread->deadline;
    if (thread->woken || due <= virtual->now) {
        thread->runnable = true;
        thread->deadline = time_min(thread->deadline, virtual->now + PATIENCE);
    }
    return thread->runnable;
}

static uint32_t count_others_that_can_run(Virtual *virtual, const SimThread *thread) {
    uint32_t count = 0;
    for (SimThread *other = next_thread(virtual, thread); other != thread;
         other = next_thread(virtual, other))
        count += can_run(virtual, other);
    return count;
}

/* A page and its server share only sockets, and delaying those gives every order that they can see.
 * So only a thread of the same program counts as a rival. */
bool threads_rival_can_run(Virtual *virtual, const SimThread *thread) {
    bool found = false;
    for (SimThread *other = next_thread(virtual, thread); other != thread;
         other = next_thread(virtual, other))
        found |= can_run(virtual, other) && other->loop->is_server == thread->loop->is_server;
    return found;
}

/* NULL if no other thread can run. */
static SimThread *choose_other(Virtual *virtual, SimThread *thread) {
    uint32_t count = count_others_that_can_run(virtual, thread);
    if (!count) return NULL;
    uint32_t skip = loop_decide(thread->loop,
                                (Decision){DECISION_CHOICE, "another thread ran first", count - 1});
    SimThread *other = next_thread(virtual, thread);
    while (!other->runnable || skip-- > 0)
        other = next_thread(virtual, other);
    return other;
}

static SimThread *find_overdue(Virtual *virtual, const SimThread *thread) {
    for (SimThread *other = next_thread(virtual, thread); other != thread;
         other = next_thread(virtual, other))
        if (can_run(virtual, other) && other->deadline <= virtual->now) return other;
    return NULL;
}

void threads_give_way(Virtual *virtual, SimThread *thread, bool eager) {
    /* A worker's agent is set up on its parent's thread, and may read the clock there. */
    if (!threads_are_several(virtual) || thread != virtual->current) return;
    SimThread *other = eager ? choose_other(virtual, thread) : find_overdue(virtual, thread);
    if (!other) return;
    thread->runnable = true;
    thread->deadline = virtual->now + PATIENCE;
    switch_turn(virtual, thread, other);
}

/* Lets the clock follow real time, until something happens or `deadline`. */
static void wait_really(Virtual *virtual, SimThread *thread, Time deadline) {
    Time timeout = deadline == TIME_NEVER ? TIME_NEVER : deadline - virtual->now;
    if (threads_are_several(virtual)) timeout = time_min(timeout, OUTSIDE_SLICE);
    Time began = clock_monotonic();

    lock_acquire(&virtual->lock);
    virtual->waiting_really = thread;
    lock_release(&virtual->lock);
    if (thread->woken)
        timeout = 0;
    else if (thread->polling)
        thread->loop->poller->poll(thread->loop->poller, timeout);
    else
        loop_sleep_really(thread->loop, timeout == TIME_NEVER ? TIME_NEVER : began + timeout);
    lock_acquire(&virtual->lock);
    virtual->waiting_really = NULL;
    lock_release(&virtual->lock);

    virtual->now += time_min(clock_monotonic() - began, timeout);
    threads_for_each (other, virtual)
        other->runnable |= other->polling;
}

/* No thread can run. What comes next is the outside world, a late result or a deadline. */
static void pass_time(Virtual *virtual, SimThread *thread) {
    Time deadline = TIME_NEVER, late_deadline = TIME_NEVER;
    SimThread *late = NULL;
    bool awaiting = false, timed = false;
    threads_for_each (each, virtual) {
        deadline = time_min(deadline, each->deadline);
        timed |= each->loop->holds_by_kind[WAIT_TIMER] > 0;
        if (!each->polling) continue;
        awaiting |= outside_may_bring_result(each);
        if (results_deadline(each) >= late_deadline) continue;
        late_deadline = results_deadline(each);
        late = each;
    }

    if (awaiting && late_deadline > virtual->now) {
        wait_really(virtual, thread, time_min(deadline, late_deadline));
    } else if (late && late_deadline < deadline) {
        results_hurry(late);
        late->runnable = true;
    } else if (deadline > HORIZON) {
        loop_tell_strategy(thread->loop, NOTE_STUCK, NULL);
        wait_really(virtual, thread, deadline);
    } else {
        Time idle_steps = time_max(deadline - virtual->now, 0) / IDLE_TIME_PER_STEP;
        if (!timed) loop_charge(thread->loop, (uint32_t)time_min(idle_steps, IDLE_STEP_LIMIT));
        virtual->now = time_max(virtual->now, deadline);
    }
}

void threads_idle(Virtual *virtual, SimThread *thread, Time deadline) {
    thread->runnable = false;
    thread->deadline = deadline;
    SimThread *other = choose_other(virtual, thread);
    if (!other) {
        pass_time(virtual, thread);
        other = choose_other(virtual, thread);
    }
    if (other) switch_turn(virtual, thread, other);
}

void threads_detach(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *thread = thread_of(loop);
    /* Any thread will do: if it is idle, it passes the turn on to one that has work. */
    SimThread *heir = threads_are_several(virtual) ? next_thread(virtual, thread) : NULL;
    list_remove(&thread->link);
    if (thread == virtual->current) give_turn(virtual, heir);
    condition_destroy(&thread->turn_given);
    bytes_free(&thread->awaited);
    bytes_free(&thread->unanswered);
    free(thread);
}
