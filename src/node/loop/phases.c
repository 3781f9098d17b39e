/* One turn of Node's loop. */
#include "node/state.h"

enum {
    STARTUP_CALLBACKS = 3,
    READS_OF_A_HOT_LOOP = 2000,
    PENDING_ROUNDS = 8 /* after the poll; libuv's bound, so that writes cannot starve the loop */
};

bool node_is_alive(const NodeHost *node) {
    return loop_is_alive(node->loop) || !queue_is_empty(&node->pending) ||
           !queue_is_empty(&node->closing) || !queue_is_empty(&node->posted);
}

/* What is queued from now on waits for the next time. */
static void take_batch(TaskQueue *batch, TaskQueue *queue) {
    queue_init(batch, queue->name);
    list_splice(&batch->tasks, &queue->tasks);
}

static void run_batch(NodeHost *node, TaskQueue *queue, Drain drain) {
    if (queue_is_empty(queue)) return;
    TaskQueue batch;
    take_batch(&batch, queue);
    for (Task *task; (task = queue_shift(&batch));)
        engine_run_task(node->engine, task, drain);
}

Time node_timer_clock(NodeHost *node, Time duration) {
    Time now = loop_milliseconds_for_timer(node->loop, duration);
    return node->timer_time = time_max(now, node->timer_time);
}

/* After a handled error Node comes back to the list, so a checkpoint ends it all the same. But a
 * timer that clears itself takes an empty list with it. */
static void end_timer_list(NodeHost *node, Time duration, Time now) {
    if (node->unwound &&
        (!node->timer_cleared_itself || timers_put_off(node->loop, duration, now + MILLISECOND)))
        node->unwound = false;
    engine_checkpoint(node->engine);
}

/* The time is read once for the whole pass. Each list's due timers run before the next list's. */
static void run_modern_timer_lists(NodeHost *node) {
    Loop *loop = node->loop;
    Time now = node->timer_time;
    while (timers_deadline(loop) <= now) {
        Time duration = timers_first_duration(loop);
        timers_queue_list(loop, now, now + MILLISECOND, &node->timers);
        for (Task *timer; (timer = queue_shift(&node->timers));) {
            queue_prefetch(&node->timers);
            engine_run_task(node->engine, timer, DRAIN_LATER);
            if (!queue_is_empty(&node->timers)) engine_checkpoint(node->engine);
        }
        if (timers_deadline(loop) <= now) end_timer_list(node, duration, now);
    }
    node->unwound = false;
    engine_checkpoint(node->engine);
}

/* After a handled error, in a timer or in the checkpoint, Node 10 looks at the list afresh, unless
 * an unreferenced timer owns it. What is left of the list waits for a millisecond at least. */
static void run_node10_timer_list(NodeHost *node, Time duration) {
    Loop *loop = node->loop;
    node->shared_list = duration % MILLISECOND ? 0 : duration;
    do {
        node->unwound = false;
        timers_queue_due(loop, duration, node_timer_clock(node, 0), &node->timers);
        for (Task *timer; !node->unwound && (timer = queue_shift(&node->timers));)
            engine_run_task(node->engine, timer, DRAIN_LATER);
        if (timers_have_list(loop, duration))
            timers_put_off(loop, duration, node_timer_clock(node, 0) + MILLISECOND);
        engine_checkpoint(node->engine);
    } while (node->undrained && node->shared_list && !node->engine->stopped);
}

/* There each list is a timer of libuv's, so any read of the clock can bring one into the pass. */
static void run_node10_timer_lists(NodeHost *node) {
    while (timers_deadline(node->loop) <= node->timer_time)
        run_node10_timer_list(node, timers_first_duration(node->loop));
}

static void run_due_timers(NodeHost *node) {
    if (timers_deadline(node->loop) > node->timer_time) return;
    if (node->is_node10)
        run_node10_timer_lists(node);
    else
        run_modern_timer_lists(node);
}

static void run_timers(NodeHost *node) {
    if (timers_deadline(node->loop) == TIME_NEVER) return;
    node_timer_clock(node, 0);
    run_due_timers(node);
}

/* Node usually needs over a millisecond to get from a script to its first timers, which is why
 * setTimeout(f, 0) tends to beat setImmediate(g) there. gyre is quicker, so it rounds up. */
static void run_first_timers(NodeHost *node) {
    if (!node->loop_start) node->loop_start = loop_peek_time(node->loop);
    if (timers_deadline(node->loop) == TIME_NEVER) return;
    Time now = node_timer_clock(node, 0);
    if (!node->has_looped && timers_deadline(node->loop) == now + MILLISECOND &&
        !loop_choose_unusual(node->loop, "the loop began before the first timer was due"))
        node->timer_time += MILLISECOND;
    run_due_timers(node);
}

static void run_pending_again(NodeHost *node) {
    for (int round = 0; round < PENDING_ROUNDS && !queue_is_empty(&node->pending); round++) {
        loop_enter_phase(node->loop, "pending");
        run_batch(node, &node->pending, DRAIN_AFTER);
    }
}

Time node_next_deadline(Agent *agent) {
    const NodeHost *node = agent->host_state;
    const Loop *loop = node->loop;
    bool has_work = loop->holds_by_kind[WAIT_IMMEDIATE] > 0 || !queue_is_empty(&node->pending) ||
                    !queue_is_empty(&node->closing) || !queue_is_empty(&node->posted) ||
                    !queue_is_empty(&node->messages) || !queue_is_empty(&loop->ready);
    return has_work ? TIME_AT_ONCE : timers_deadline(loop);
}

static void poll_until(NodeHost *node, Time deadline) {
    bool may_idle = deadline != TIME_AT_ONCE;
    Time began = may_idle ? loop_peek_time(node->loop) : 0;
    loop_poll(node->loop, deadline);
    if (may_idle) node->idle_time += loop_peek_time(node->loop) - began;
}

/* Node's start-up leaves callbacks of its own for the first poll. Only their checkpoints show. */
static void run_startup_callbacks(NodeHost *node) {
    for (int i = 0; i < STARTUP_CALLBACKS && node->undrained; i++)
        engine_checkpoint(node->engine);
}

/* So does V8, when it has compiled a function that has been spinning. */
static void run_compiler_callback(NodeHost *node) {
    if (!node->undrained || node->loop->clock_reads < READS_OF_A_HOT_LOOP ||
        !loop_choose_unusual(node->loop, "V8 had a callback of its own"))
        return;
    node->loop->clock_reads = 0;
    engine_checkpoint(node->engine);
}

/* libuv hands over the pool's results and then the ports' messages in one go. So a message that is
 * posted from a file callback arrives in this poll; one from a socket callback, in the next.
 * Signals, and with them the exits of children, come after everything else. */
static void run_poll(NodeHost *node, Time deadline) {
    Loop *loop = node->loop;
    bool may_wait = node_is_alive(node) && !node->engine->stopped;
    poll_until(node, may_wait ? time_min(deadline, node_next_deadline(node->agent)) : TIME_AT_ONCE);

    bool is_first = !node->has_looped && !node->is_node10;
    bool has_results = !queue_is_empty(&loop->ready);

    TaskQueue results, messages, signals;
    queue_init(&signals, loop->ready.name);
    take_batch(&results, &loop->ready);
    take_batch(&messages, &node->messages);
    if (is_first && !has_results) run_startup_callbacks(node);
    for (Task *result; (result = queue_shift(&results));) {
        if (result->type->is_signalled) {
            list_append(&signals.tasks, &result->link);
            continue;
        }
        engine_run_task(node->engine, result, DRAIN_AFTER);
        if (node_is_in_pool_callback(node)) list_splice(&messages.tasks, &node->messages.tasks);
        node->operations_answered = loop->operations_ended;
    }
    if (is_first && has_results && node->undrained &&
        !loop_choose_unusual(loop, "Node's own start-up callbacks came before the result"))
        run_startup_callbacks(node);
    run_compiler_callback(node);
    run_batch(node, &messages, DRAIN_AFTER);
    run_batch(node, &node->posted, DRAIN_AFTER);
    run_batch(node, &signals, DRAIN_AFTER);
}

/* If the last immediate throws, Node takes the round for unfinished, and goes on with the next one
 * at once. Node 10 does so only if an earlier one has thrown too. */
static void run_immediates(NodeHost *node) {
    bool goes_on = !node->is_node10, threw;
    do {
        TaskQueue round;
        take_batch(&round, &node->immediates);
        threw = false;
        for (Task *immediate; (immediate = queue_shift(&round));) {
            goes_on |= threw;
            node->unwound = false;
            engine_run_task(node->engine, immediate, DRAIN_LATER);
            threw = node->unwound;
            if (!node->is_node10 || queue_is_empty(&round)) engine_checkpoint(node->engine);
        }
    } while (threw && goes_on);
}

static void enter(NodeHost *node, bool observed, const char *phase) {
    if (observed) loop_enter_phase(node->loop, phase);
}

/* Node 10 begins each turn with its timers. Today's Node ends each turn with them, and so has to
 * look at them once before the first. */
ALWAYS_INLINE static void run_turn(NodeHost *node, Time deadline, bool observed) {
    if (!node->looping) {
        enter(node, observed, "timers");
        run_first_timers(node);
    } else if (node->is_node10) {
        enter(node, observed, "timers");
        run_timers(node);
    }

    enter(node, observed, "pending");
    run_batch(node, &node->pending, DRAIN_AFTER);

    enter(node, observed, "idle");

    enter(node, observed, "poll");
    run_poll(node, deadline);
    if (!node->is_node10) run_pending_again(node);

    enter(node, observed, "check");
    run_immediates(node);

    enter(node, observed, "close");
    run_batch(node, &node->closing, DRAIN_AFTER);

    if (!node->is_node10) {
        enter(node, observed, "timers");
        run_timers(node);
    }
}

/* An empty turn is so short that a test for the observer in each phase would show. With constants
 * here, the compiler makes a copy of the turn that has none. */
void node_run_turn(NodeHost *node, Time deadline) {
    if (loop_shows_phases(node->loop))
        run_turn(node, deadline, true);
    else
        run_turn(node, deadline, false);
    node->looping = node->has_looped = true;
}

void node_queue_pending(Loop *loop, Task *task, const Wait *wait) {
    queue_push(loop, &node_of_loop(loop)->pending, task, wait);
}

void node_queue_closing(Loop *loop, Task *task, const Wait *wait) {
    queue_push_front(loop, &node_of_loop(loop)->closing, task, wait);
}
