/* The scheduler of a plain run: the machine decides everything. */
#include <stdlib.h>

#include "loop/loop.h"
#include "platform/posix/entropy.h"

static bool attach(Scheduler *scheduler, Loop *loop) {
    return true;
}

static void ignore(Scheduler *scheduler, Loop *loop) {}
static void ignore_duration(Scheduler *scheduler, Loop *loop, Time duration) {}
static void ignore_source(Scheduler *scheduler, Loop *loop, const Source *source) {}

static void wake(Scheduler *scheduler, Loop *loop) {
    loop_wake_really(loop);
}

static void sleep_until(Scheduler *scheduler, Loop *loop, Time deadline) {
    loop_sleep_really(loop, deadline);
}

static Time now(Scheduler *scheduler, Loop *loop, Time timer_duration) {
    return clock_monotonic();
}

static Time peek(const Scheduler *scheduler) {
    return clock_monotonic();
}

static Time since_epoch(Scheduler *scheduler, Loop *loop) {
    return clock_since_epoch();
}

static void fill_random(Scheduler *scheduler, Loop *loop, void *bytes, size_t size) {
    entropy_fill(bytes, size);
}

static void submit(Scheduler *scheduler, Loop *loop, Operation *operation) {
    loop->poller->submit(loop->poller, operation);
}

static void deliver(Scheduler *scheduler, Loop *loop, const Source *source, Task *task) {
    queue_push(loop, &loop->ready, task, &source->wait);
}

static Time timeout_until(Time deadline) {
    if (deadline == TIME_AT_ONCE || deadline == TIME_NEVER) return deadline;
    return time_max(deadline - clock_monotonic(), 0);
}

static void poll_until(Scheduler *scheduler, Loop *loop, Time deadline) {
    bool has_results = loop->has_posted || !queue_is_empty(&loop->ready);
    loop->poller->poll(loop->poller, has_results ? 0 : timeout_until(deadline));
    loop_open_inbox(loop);
}

static void ignore_loan(Scheduler *scheduler, Loop *owner, Loop *borrower) {}

static void free_scheduler(Scheduler *scheduler) {
    free(scheduler);
}

static const SchedulerType real_type = {
    .attach = attach,
    .enter = ignore,
    .detach = ignore,
    .lend = ignore_loan,
    .busy = ignore,
    .wake = wake,
    .sleep = sleep_until,
    .now = now,
    .peek = peek,
    .since_epoch = since_epoch,
    .elapse = ignore_duration,
    .random = fill_random,
    .block = ignore,
    .await = ignore_source,
    .submit = submit,
    .deliver = deliver,
    .poll = poll_until,
    .drop_pending = ignore,
    .free = free_scheduler,
};

Scheduler *real_scheduler_new(void) {
    Scheduler *scheduler = malloc(sizeof *scheduler);
    if (scheduler) *scheduler = (Scheduler){.type = &real_type};
    return scheduler;
}
