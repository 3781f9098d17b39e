#include "loop/loop.h"

bool loop_init(Loop *loop, Scheduler *scheduler, Poller *poller) {
    *loop = (Loop){.scheduler = scheduler, .poller = poller};
    queue_init(&loop->ready, "ready");
    list_init(&loop->inbox);
    if (!scheduler->type->attach(scheduler, loop)) return false;
    lock_init(&loop->inbox_lock);
    condition_init(&loop->woken_changed);
    return true;
}

void loop_drop_tasks(Loop *loop) {
    timers_free(loop);
    loop_drop_posted(loop);
    loop->scheduler->type->drop_pending(loop->scheduler, loop);
    queue_drop_all(loop, &loop->ready);
}

void loop_destroy(Loop *loop) {
    loop_drop_tasks(loop);
    loop_set_observer(loop, NULL);
    loop->scheduler->type->detach(loop->scheduler, loop);
    condition_destroy(&loop->woken_changed);
    lock_destroy(&loop->inbox_lock);
}

void loop_set_observer(Loop *loop, Observer *observer) {
    loop_notify(loop, .type = LOOP_THREAD_END);
    loop->observer = observer;
    if (observer && !observer->is_shared) {
        observer->is_shared = observer->has_loop;
        observer->has_loop = true;
    }
    loop_notify(loop, .type = LOOP_THREAD_START);
}

void loop_announce_phase(Loop *loop, const char *name) {
    loop_notify(loop, .type = LOOP_PHASE, .name = name);
}

uint32_t loop_decide(Loop *loop, Decision decision) {
    Strategy *strategy = loop->scheduler->strategy;
    uint32_t way = strategy && decision.unusual_ways ? strategy->decide(strategy, &decision) : 0;
    if (way) loop_notify(loop, .type = LOOP_DELAY, .label = decision.label);
    return way;
}

Time loop_block_begin(Loop *loop) {
    loop_charge(loop, STEPS_PER_BLOCKING_CALL);
    loop->scheduler->type->block(loop->scheduler, loop);
    return clock_monotonic();
}

void loop_block_end(Loop *loop, Time began, const char *label, bool takes_time) {
    Time duration = clock_monotonic() - began;
    loop_notify(loop, .type = LOOP_BLOCK, .label = label, .duration = duration);
    loop_elapse(loop, takes_time ? duration : 0);
}

void loop_sleep_really(Loop *loop, Time deadline) {
    lock_acquire(&loop->inbox_lock);
    if (!loop->woken) condition_wait(&loop->woken_changed, &loop->inbox_lock, deadline);
    loop->woken = false;
    lock_release(&loop->inbox_lock);
}

void loop_wake_really(Loop *loop) {
    lock_acquire(&loop->inbox_lock);
    loop->woken = true;
    condition_signal(&loop->woken_changed);
    lock_release(&loop->inbox_lock);
    loop->poller->wake(loop->poller);
}
