#include "node/loop/phases.h"

enum {
    READS_OF_A_HOT_LOOP = 2000
};

bool node_is_alive(const NodeHost *node) {
    return loop_is_alive(node->loop) || !queue_is_empty(&node->pending) ||
           !queue_is_empty(&node->closing) || !queue_is_empty(&node->posted) ||
           turn_is_paused(node);
}

void phase_take_batch(TaskQueue *batch, TaskQueue *queue) {
    queue_init(batch, queue->name);
    list_splice(&batch->tasks, &queue->tasks);
}

void phase_run_batch(NodeHost *node, TaskQueue *queue) {
    if (queue_is_empty(queue)) return;
    TaskQueue batch;
    phase_take_batch(&batch, queue);
    for (Task *task; (task = queue_shift(&batch));)
        phase_run_task(node, task, DRAIN_AFTER);
}

Time node_timer_clock(NodeHost *node, Time duration) {
    Time now = loop_milliseconds_for_timer(node->loop, duration);
    return node->timer_time = time_max(now, node->timer_time);
}

/* Node usually needs over a millisecond to get from a script to its first timers, which is why
 * setTimeout(f, 0) tends to beat setImmediate(g) there. gyre is quicker, so it rounds up. */
bool phase_has_due_timers(NodeHost *node) {
    Loop *loop = node->loop;
    if (timers_deadline(loop) == TIME_NEVER) return false;
    Time now = node_timer_clock(node, 0);
    if (!node->looping && !node->has_looped && timers_deadline(loop) == now + MILLISECOND &&
        !loop_choose_unusual(loop, "the loop began before the first timer was due"))
        node->timer_time += MILLISECOND;
    return timers_deadline(loop) <= node->timer_time;
}

Time node_next_deadline(Agent *agent) {
    const NodeHost *node = agent->host_state;
    const Loop *loop = node->loop;
    bool has_work = loop->holds_by_kind[WAIT_IMMEDIATE] > 0 || !queue_is_empty(&node->pending) ||
                    !queue_is_empty(&node->closing) || !queue_is_empty(&node->posted) ||
                    !queue_is_empty(&node->messages) || !queue_is_empty(&loop->ready) ||
                    turn_is_paused(node);
    return has_work ? TIME_AT_ONCE : timers_deadline(loop);
}

static void poll_until(NodeHost *node, Time deadline) {
    if (deadline == TIME_AT_ONCE) {
        loop_poll(node->loop, deadline);
        return;
    }
    Time began = loop_peek_time(node->loop);
    node->idle_since = began;
    loop_poll(node->loop, deadline);
    node->idle_since = 0;
    node->idle_time += loop_peek_time(node->loop) - began;
}

/* Node's start-up leaves callbacks of its own for the first poll. A program notices them only when
 * an error has left ticks or jobs waiting, since their checkpoints run those. */
static void run_startup_callbacks(NodeHost *node) {
    for (int i = 0; i < node->rules->startup_callbacks && node->undrained; i++)
        engine_checkpoint(node->engine);
}

/* V8 also has a callback of its own, after it has optimised a function that has been spinning. The
 * explorer tries that checkpoint too. */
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
void phase_run_poll(NodeHost *node, Time deadline) {
    Loop *loop = node->loop;
    bool may_wait = node_is_alive(node) && !node->engine->stopped;
    poll_until(node, may_wait ? time_min(deadline, node_next_deadline(node->agent)) : TIME_AT_ONCE);

    bool is_first = !node->has_looped && node->rules->startup_callbacks > 0;
    bool has_results = !queue_is_empty(&loop->ready);

    TaskQueue results, messages, signals;
    queue_init(&signals, loop->ready.name);
    phase_take_batch(&results, &loop->ready);
    phase_take_batch(&messages, &node->messages);
    if (is_first && !has_results) run_startup_callbacks(node);
    for (Task *result; (result = queue_shift(&results));) {
        if (result->type->is_signalled) {
            list_append(&signals.tasks, &result->link);
            continue;
        }
        phase_run_task(node, result, DRAIN_AFTER);
        if (node_is_in_pool_callback(node)) list_splice(&messages.tasks, &node->messages.tasks);
        node->operations_answered = loop->operations_ended;
    }
    if (is_first && has_results && node->undrained &&
        !loop_choose_unusual(loop, "Node's own start-up callbacks came before the result"))
        run_startup_callbacks(node);
    run_compiler_callback(node);
    phase_run_batch(node, &messages);
    phase_run_batch(node, &node->posted);
    phase_run_batch(node, &signals);
}

void node_queue_pending(Loop *loop, Task *task, const Wait *wait) {
    queue_push(loop, &node_of_loop(loop)->pending, task, wait);
}

void node_queue_closing(Loop *loop, Task *task, const Wait *wait) {
    queue_push_front(loop, &node_of_loop(loop)->closing, task, wait);
}
