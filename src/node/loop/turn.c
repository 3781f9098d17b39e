/* One turn of today's Node. */
#include "node/async/scope.h"
#include "node/loop/phases.h"
#include "node/timers/timeout.h"

enum {
    STARTUP_CALLBACKS = 3,
    PENDING_ROUNDS = 8 /* after the poll; libuv's bound, so that writes cannot starve the loop */
};

/* The checkpoint between two lists of timers. If the last timer threw, Node comes back to its list
 * and runs the checkpoint then. So it is skipped if clearTimeout() has removed that list. */
static void end_timer_list(NodeHost *node, Time now) {
    if (node->unwound && node->running_list) {
        timers_put_off(node->loop, node->running_list, now + MILLISECOND);
        node->unwound = false;
    }
    engine_checkpoint(node->engine);
}

/* Node has one libuv timer, set for the first list, and does not stop it when that list is cleared.
 * It then finds nothing due, but its checkpoint runs the ticks and jobs that an error has left. */
OUT_OF_LINE static void wake_for_cleared_timer(NodeHost *node) {
    if (node->undrained) virtual_offer_stall(node->loop, node->cleared_deadline);
    if (loop_peek_time(node->loop) < node->cleared_deadline) return;
    node->cleared_deadline = 0;
    engine_checkpoint(node->engine);
}

/* The time is read once for the whole pass. Each list's due timers run before the next list's. */
static void run_timers(NodeHost *node) {
    if (!phase_has_due_timers(node)) {
        if (node->cleared_deadline) wake_for_cleared_timer(node);
        return;
    }
    Loop *loop = node->loop;
    Time now = node->timer_time;
    while (timers_deadline(loop) <= now) {
        node->running_list = timers_first_duration(loop);
        timers_queue_list(loop, now, now + MILLISECOND, &node->timers);
        for (Task *timer; (timer = queue_shift(&node->timers));) {
            queue_prefetch(&node->timers);
            phase_run_task(node, timer, DRAIN_LATER);
            if (!queue_is_empty(&node->timers)) engine_checkpoint(node->engine);
        }
        if (timers_deadline(loop) <= now) end_timer_list(node, now);
    }
    node->cleared_deadline = 0;
    node->unwound = false;
    engine_checkpoint(node->engine);
}

static void run_pending_again(NodeHost *node) {
    for (int round = 0; round < PENDING_ROUNDS && !queue_is_empty(&node->pending); round++) {
        if (turn_is_paused(node)) return;
        loop_enter_phase(node->loop, "pending");
        phase_run_batch(node, &node->pending);
    }
}

/* A round is the immediates that were queued when it began. If its last one throws, Node treats it
 * as unfinished, and runs the next round at once. */
static void run_immediates(NodeHost *node) {
    if (async_is_tracked(node)) async_report_destroyed(node);
    for (bool threw = true; threw;) {
        TaskQueue round;
        phase_take_batch(&round, &node->immediates);
        threw = false;
        for (Task *immediate; (immediate = queue_shift(&round));) {
            node->unwound = false;
            phase_run_task(node, immediate, DRAIN_LATER);
            threw = node->unwound;
            engine_checkpoint(node->engine);
        }
    }
}

/* Each turn ends with the timers, so they are also looked at once before the first. */
ALWAYS_INLINE static void run_phases(NodeHost *node, Time deadline, bool is_plain) {
    if (!node->looping && (is_plain || phase_enter(node, PHASE_FIRST_TIMERS))) run_timers(node);
    node->looping = true;
    if (is_plain || phase_enter(node, PHASE_PENDING)) phase_run_batch(node, &node->pending);
    if (!is_plain) phase_enter(node, PHASE_IDLE);
    if (is_plain || phase_enter(node, PHASE_POLL)) phase_run_poll(node, deadline);
    if (node->pause.next_phase <= PHASE_CHECK) run_pending_again(node);
    if (is_plain || phase_enter(node, PHASE_CHECK)) run_immediates(node);
    if (is_plain || phase_enter(node, PHASE_CLOSE)) phase_run_batch(node, &node->closing);
    if (is_plain || phase_enter(node, PHASE_TIMERS)) run_timers(node);
}

/* An empty turn is so short that testing for an observer and a pause in each phase would measurably
 * slow it. Since `is_plain` is a constant here, the compiler makes a copy of the turn without those
 * tests. */
static void run_turn(NodeHost *node, Time deadline) {
    if (!loop_shows_phases(node->loop) && !turn_may_pause(node)) {
        run_phases(node, deadline, true);
        return;
    }
    turn_resume(node, DRAIN_AFTER);
    run_phases(node, deadline, false);
    turn_end(node);
}

const NodeRules node_rules = {
    .run_turn = run_turn, .timeouts = &timeout_rules, .startup_callbacks = STARTUP_CALLBACKS};
