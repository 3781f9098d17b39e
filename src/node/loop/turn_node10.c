/* One turn of Node 10. It drains ticks and jobs after a whole list of timers or round of
 * immediates, where later versions do so after each callback. */
#include "node/async/scope.h"
#include "node/loop/phases.h"
#include "node/timers/timeout.h"

/* After a handled error, in a timer or in the checkpoint, Node 10 looks at the list afresh, unless
 * an unreferenced timer owns it. What is left of the list waits for a millisecond at least. */
static void run_timer_list(NodeHost *node, Time duration) {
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
static void run_timers(NodeHost *node) {
    if (!phase_has_due_timers(node)) return;
    while (timers_deadline(node->loop) <= node->timer_time)
        run_timer_list(node, timers_first_duration(node->loop));
}

/* If the last immediate throws, and an earlier one has too, the next round follows at once. */
static void run_immediates(NodeHost *node) {
    async_report_destroyed(node);
    bool earlier_threw = false, threw;
    do {
        TaskQueue round;
        phase_take_batch(&round, &node->immediates);
        threw = false;
        for (Task *immediate; (immediate = queue_shift(&round));) {
            earlier_threw |= threw;
            node->unwound = false;
            engine_run_task(node->engine, immediate, DRAIN_LATER);
            threw = node->unwound;
            if (queue_is_empty(&round)) engine_checkpoint(node->engine);
        }
    } while (threw && earlier_threw);
}

static void run_turn(NodeHost *node, Time deadline) {
    loop_enter_phase(node->loop, "timers");
    run_timers(node);
    node->looping = true;

    loop_enter_phase(node->loop, "pending");
    phase_run_batch(node, &node->pending);

    loop_enter_phase(node->loop, "idle");

    loop_enter_phase(node->loop, "poll");
    phase_run_poll(node, deadline);

    loop_enter_phase(node->loop, "check");
    run_immediates(node);

    loop_enter_phase(node->loop, "close");
    phase_run_batch(node, &node->closing);
}

const NodeRules node10_rules = {
    .run_turn = run_turn, .timeouts = &node10_timeout_rules, .await_wraps_promises = true};
