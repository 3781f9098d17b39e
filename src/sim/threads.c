/* Under virtual time, threads take turns, and the clock jumps only when none of them can run. */
#include <stdlib.h>

#include "sim/sim.h"

/* How long a thread that could run leaves the turn to one that stays busy. */
#define PATIENCE MILLISECOND
/* One thread cannot wait in the pollers of all, so they look at the outside world in turn. */
#define OUTSIDE_SLICE (2 * MILLISECOND)
/* Beyond it a deadline would overflow. The clock stops jumping there, and follows real time. */
#define HORIZON (SECOND * 3600 * 24 * 365 * 200)
/* An unreferenced interval would tick for ever beside a server that was left open. */
#define IDLE_TIME_PER_STEP (10 * MILLISECOND)
#define IDLE_STEP_LIMIT 1000

bool threads_attach(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *lane = malloc(sizeof *lane);
    if (!lane) return false;
    *lane = (SimThread){.loop = loop, .runnable = true, .deadline = virtual->now + PATIENCE};
    list_init(&lane->held);
    condition_init(&lane->turn_given);
    list_append(&virtual->lanes, &lane->link);
    if (!virtual->current) virtual->current = lane;
    loop->scheduler_data = lane;
    return true;
}

bool threads_are_several(const Virtual *virtual) {
    return virtual->lanes.next != virtual->lanes.prev;
}

static void give_turn(Virtual *virtual, SimThread *lane) {
    virtual->busy_polls = 0;
    lock_acquire(&virtual->lock);
    virtual->current = lane;
    if (lane) condition_signal(&lane->turn_given);
    lock_release(&virtual->lock);
}

static void await_turn(Virtual *virtual, SimThread *lane) {
    lock_acquire(&virtual->lock);
    while (virtual->current != lane)
        condition_wait(&lane->turn_given, &virtual->lock, TIME_NEVER);
    lock_release(&virtual->lock);
}

static void switch_turn(Virtual *virtual, SimThread *from, SimThread *to) {
    if (from == to) return;
    give_turn(virtual, to);
    await_turn(virtual, from);
}

void threads_enter(Scheduler *scheduler, Loop *loop) {
    await_turn(virtual_of(scheduler), lane_of(loop));
}

void threads_wake(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    lane_of(loop)->woken = true;
    lock_acquire(&virtual->lock);
    if (virtual->waiting_really) loop_wake_really(virtual->waiting_really->loop);
    lock_release(&virtual->lock);
}

/* The lanes form a ring, so that turns go round fairly. */
static SimThread *next_lane(const Virtual *virtual, const SimThread *lane) {
    return (SimThread *)(lane->link.next == &virtual->lanes ? virtual->lanes.next
                                                            : lane->link.next);
}

static bool can_run(Virtual *virtual, SimThread *lane) {
    if (lane->runnable) return true;
    Time due = lane->polling ? time_min(lane->deadline, results_deadline(lane)) : lane->deadline;
    if (lane->woken || due <= virtual->now) {
        lane->runnable = true;
        lane->deadline = time_min(lane->deadline, virtual->now + PATIENCE);
    }
    return lane->runnable;
}

static uint32_t count_others_that_can_run(Virtual *virtual, const SimThread *lane) {
    uint32_t count = 0;
    for (SimThread *other = next_lane(virtual, lane); other != lane;
         other = next_lane(virtual, other))
        count += can_run(virtual, other);
    return count;
}

bool threads_other_can_run(Virtual *virtual, const SimThread *lane) {
    return count_others_that_can_run(virtual, lane) > 0;
}

/* NULL if no other thread can run. */
static SimThread *choose_other(Virtual *virtual, SimThread *lane) {
    uint32_t count = count_others_that_can_run(virtual, lane);
    if (!count) return NULL;
    uint32_t skip = virtual_choose(virtual, lane->loop, "another thread ran first", count - 1);
    SimThread *other = next_lane(virtual, lane);
    while (!other->runnable || skip-- > 0)
        other = next_lane(virtual, other);
    return other;
}

static SimThread *find_overdue(Virtual *virtual, const SimThread *lane) {
    for (SimThread *other = next_lane(virtual, lane); other != lane;
         other = next_lane(virtual, other))
        if (can_run(virtual, other) && other->deadline <= virtual->now) return other;
    return NULL;
}

void threads_give_way(Virtual *virtual, SimThread *lane, bool eager) {
    /* A worker's agent is set up on its parent's thread, and may read the clock there. */
    if (!threads_are_several(virtual) || lane != virtual->current) return;
    SimThread *other = eager ? choose_other(virtual, lane) : find_overdue(virtual, lane);
    if (!other) return;
    lane->runnable = true;
    lane->deadline = virtual->now + PATIENCE;
    switch_turn(virtual, lane, other);
}

/* Lets the clock follow real time, until something happens or `deadline`. */
static void wait_really(Virtual *virtual, SimThread *lane, Time deadline) {
    Time timeout = deadline == TIME_NEVER ? TIME_NEVER : deadline - virtual->now;
    if (threads_are_several(virtual)) timeout = time_min(timeout, OUTSIDE_SLICE);
    Time began = clock_monotonic();

    lock_acquire(&virtual->lock);
    virtual->waiting_really = lane;
    lock_release(&virtual->lock);
    if (lane->woken)
        timeout = 0;
    else if (lane->polling)
        lane->loop->poller->poll(lane->loop->poller, timeout);
    else
        loop_sleep_really(lane->loop, timeout == TIME_NEVER ? TIME_NEVER : began + timeout);
    lock_acquire(&virtual->lock);
    virtual->waiting_really = NULL;
    lock_release(&virtual->lock);

    virtual->now += time_min(clock_monotonic() - began, timeout);
    lanes_for_each (other, virtual)
        other->runnable |= other->polling;
}

/* No thread can run. What comes next is the outside world, a late result or a deadline. */
static void pass_time(Virtual *virtual, SimThread *lane) {
    Time deadline = TIME_NEVER, late_deadline = TIME_NEVER;
    SimThread *late = NULL;
    bool awaiting = false, timed = false;
    lanes_for_each (each, virtual) {
        deadline = time_min(deadline, each->deadline);
        timed |= each->loop->holds_by_kind[WAIT_TIMER] > 0;
        if (!each->polling) continue;
        awaiting |= outside_may_bring_result(each);
        if (results_deadline(each) >= late_deadline) continue;
        late_deadline = results_deadline(each);
        late = each;
    }

    if (awaiting && late_deadline > virtual->now) {
        wait_really(virtual, lane, time_min(deadline, late_deadline));
    } else if (late && late_deadline < deadline) {
        results_hurry(late);
        late->runnable = true;
    } else if (deadline > HORIZON) {
        loop_tell_strategy(lane->loop, NOTE_STUCK, NULL);
        wait_really(virtual, lane, deadline);
    } else {
        Time idle_steps = time_max(deadline - virtual->now, 0) / IDLE_TIME_PER_STEP;
        if (!timed) loop_charge(lane->loop, (uint32_t)time_min(idle_steps, IDLE_STEP_LIMIT));
        virtual->now = time_max(virtual->now, deadline);
    }
}

void threads_idle(Virtual *virtual, SimThread *lane, Time deadline) {
    lane->runnable = false;
    lane->deadline = deadline;
    SimThread *other = choose_other(virtual, lane);
    if (!other) {
        pass_time(virtual, lane);
        other = choose_other(virtual, lane);
    }
    if (other) switch_turn(virtual, lane, other);
}

void threads_detach(Scheduler *scheduler, Loop *loop) {
    Virtual *virtual = virtual_of(scheduler);
    SimThread *lane = lane_of(loop);
    /* An idle thread that is given the turn looks around, and passes it on. */
    SimThread *heir = threads_are_several(virtual) ? next_lane(virtual, lane) : NULL;
    list_remove(&lane->link);
    if (lane == virtual->current) give_turn(virtual, heir);
    condition_destroy(&lane->turn_given);
    bytes_free(&lane->awaited);
    free(lane);
}
