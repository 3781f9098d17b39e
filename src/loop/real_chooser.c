/* The chooser of a plain run: the machine decides everything. */
#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

#include "loop/loop.h"

static bool attach(Chooser *chooser, Loop *loop) {
    return true;
}

static void ignore(Chooser *chooser, Loop *loop) {}
static void ignore_duration(Chooser *chooser, Loop *loop, Time duration) {}
static void ignore_source(Chooser *chooser, Loop *loop, const Source *source) {}

static void wake(Chooser *chooser, Loop *loop) {
    loop_wake_really(loop);
}

static void sleep_until(Chooser *chooser, Loop *loop, Time deadline) {
    loop_sleep_really(loop, deadline);
}

static Time now(Chooser *chooser, Loop *loop, Time timer_duration) {
    return clock_monotonic();
}

static Time peek(const Chooser *chooser) {
    return clock_monotonic();
}

static Time since_epoch(Chooser *chooser, Loop *loop) {
    return clock_since_epoch();
}

static void fill_random(Chooser *chooser, Loop *loop, void *bytes, size_t size) {
    for (size_t filled = 0; filled < size;) {
        ssize_t count = getrandom((char *)bytes + filled, size - filled, 0);
        if (count >= 0) filled += (size_t)count;
        /* Only on a kernel older than 3.17. Going on would hand out guessable secrets. */
        else if (errno != EINTR)
            abort();
    }
}

static bool choose(Chooser *chooser, Loop *loop, const char *label) {
    return false;
}

static void submit(Chooser *chooser, Loop *loop, Operation *operation) {
    loop->poller->submit(loop->poller, operation);
}

static void deliver(Chooser *chooser, Loop *loop, const Source *source, Task *task) {
    queue_push(loop, &loop->ready, task, &source->wait);
}

static Time timeout_until(Time deadline) {
    if (deadline == TIME_AT_ONCE || deadline == TIME_NEVER) return deadline;
    return time_max(deadline - clock_monotonic(), 0);
}

static void poll_until(Chooser *chooser, Loop *loop, Time deadline) {
    bool has_results = loop->has_parcels || !queue_is_empty(&loop->ready);
    loop->poller->poll(loop->poller, has_results ? 0 : timeout_until(deadline));
    loop_open_inbox(loop);
}

static void free_chooser(Chooser *chooser) {
    free(chooser);
}

static const ChooserType real_type = {
    .attach = attach,
    .enter = ignore,
    .detach = ignore,
    .busy = ignore,
    .wake = wake,
    .sleep = sleep_until,
    .now = now,
    .peek = peek,
    .since_epoch = since_epoch,
    .elapse = ignore_duration,
    .random = fill_random,
    .choose = choose,
    .block = ignore,
    .await = ignore_source,
    .submit = submit,
    .deliver = deliver,
    .poll = poll_until,
    .drop_held = ignore,
    .free = free_chooser,
};

Chooser *real_chooser_new(void) {
    Chooser *chooser = malloc(sizeof *chooser);
    if (chooser) *chooser = (Chooser){.type = &real_type};
    return chooser;
}
