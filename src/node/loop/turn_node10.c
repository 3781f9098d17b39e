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
            phase_run_task(node, timer, DRAIN_LATER);
        if (timers_have_list(loop, duration))
            timers_put_off(loop, duration, node_timer_clock(node, 0) + MILLISECOND);
        if (turn_is_paused(node)) return;
        engine_checkpoint(node->engine);
    } while (node->undrained && node->shared_list && !node->engine->stopped);
}

/* In Node 10 each list is a timer of libuv's. So a list that falls due while this phase runs is run
 * in it too, if a callback has made libuv read the clock again. */
static void run_timers(NodeHost *node) {
    if (!phase_has_due_timers(node)) return;
    while (timers_deadline(node->loop) <= node->timer_time && !turn_is_paused(node))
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
            phase_run_task(node, immediate, DRAIN_LATER);
            threw = node->unwound;
            if (queue_is_empty(&round) && !turn_is_paused(node)) engine_checkpoint(node->engine);
        }
    } while (threw && earlier_threw);
}

/* A pause among timers has kept the rest of one list, so that phase is entered again for the other
 * lists. */
static void resume(NodeHost *node) {
    bool in_timers = node->pause.next_phase == PHASE_FIRST_TIMERS + 1;
    bool in_immediates = node->pause.next_phase == PHASE_CHECK + 1;
    turn_resume(node, in_timers || in_immediates ? DRAIN_LATER : DRAIN_AFTER);
    if (in_timers && !turn_is_paused(node)) node->pause.next_phase = PHASE_FIRST_TIMERS;
}

static void run_turn(NodeHost *node, Time deadline) {
    resume(node);
    if (phase_enter(node, PHASE_FIRST_TIMERS)) run_timers(node);
    node->looping = true;
    if (phase_enter(node, PHASE_PENDING)) phase_run_batch(node, &node->pending);
    phase_enter(node, PHASE_IDLE);
    if (phase_enter(node, PHASE_POLL)) phase_run_poll(node, deadline);
    if (phase_enter(node, PHASE_CHECK)) run_immediates(node);
    if (phase_enter(node, PHASE_CLOSE)) phase_run_batch(node, &node->closing);
    turn_end(node);
}

const NodeRules node10_rules = {
    .run_turn = run_turn, .timeouts = &node10_timeout_rules, .await_wraps_promises = true};
