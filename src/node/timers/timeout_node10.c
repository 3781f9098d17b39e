/* Where the timers of Node 10 differ from today's. */
#include "node/timers/timeout.h"

/* Node 10 takes an unreferenced timer out of its list, and runs it on its own. Lists are keyed by
 * duration, so this does the same by adding a few nanoseconds that no other timer has. */
static bool give_own_list(NodeHost *node, Timeout *timeout, Time deadline) {
    static const StateType offset_state = {sizeof(Time)};
    Time *offset = engine_state(node->engine->ctx, &offset_state);
    if (!offset) return false;
    *offset = *offset % (MILLISECOND - 1) + 1;
    Time duration = timeout->delay * MILLISECOND + *offset;
    return timeout_start_at(node, timeout, deadline - duration, duration);
}

static bool start(NodeHost *node, Timeout *timeout, Time now) {
    Time duration = timeout->delay * MILLISECOND;
    if (timeout->timer.wait.unreferenced) return give_own_list(node, timeout, now + duration);
    return timeout_start_at(node, timeout, now, duration);
}

/* In Node 10, an interval whose callback throws is not repeated. One whose callback takes longer
 * than the interval is next due 1 ms after the callback's end. */
static bool repeat(NodeHost *node, Timeout *timeout, Time began) {
    if (node->unwound) {
        timeout_destroy(node, timeout);
        return true;
    }
    if (timeout->timer.wait.unreferenced) return start(node, timeout, node->timer_time);
    Time rested = node_timer_clock(node, 0) + MILLISECOND;
    return start(node, timeout, time_max(began, rested - timeout->delay * MILLISECOND));
}

/* For timer.unref(). In Node 10, the last timer to leave the running list takes over that list's
 * libuv timer, so the list is shared no more. */
static bool leave_list(NodeHost *node, Timeout *timeout) {
    if (!give_own_list(node, timeout, time_max(timeout->timer.deadline, node_timer_clock(node, 0))))
        return false;
    Time duration = timeout->delay * MILLISECOND;
    if (duration == node->shared_list && queue_is_empty(&node->timers) &&
        !timers_have_list(node->loop, duration))
        node->shared_list = 0;
    return true;
}

const TimeoutRules node10_timeout_rules = {start, repeat, leave_list};
