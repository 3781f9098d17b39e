/* One turn of today's Node. */
#include "node/async/scope.h"
#include "node/loop/phases.h"
#include "node/timers/timeout.h"

enum {
    STARTUP_CALLBACKS = 3,
    PENDING_ROUNDS = 8 /* after the poll; libuv's bound, so that writes cannot starve the loop */
};

/* After a handled error Node comes back to the list, so a checkpoint ends it all the same. But a
 * timer that clears itself takes an empty list with it. */
static void end_timer_list(NodeHost *node, Time duration, Time now) {
    if (node->unwound &&
        (!node->timer_cleared_itself || timers_put_off(node->loop, duration, now + MILLISECOND)))
        node->unwound = false;
    engine_checkpoint(node->engine);
}

/* The time is read once for the whole pass. Each list's due timers run before the next list's. */
static void run_timers(NodeHost *node) {
    if (!phase_has_due_timers(node)) return;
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

static void run_pending_again(NodeHost *node) {
    for (int round = 0; round < PENDING_ROUNDS && !queue_is_empty(&node->pending); round++) {
        loop_enter_phase(node->loop, "pending");
        phase_run_batch(node, &node->pending);
    }
}

/* If the last immediate throws, Node takes the round for unfinished, and goes on with the next one
 * at once. */
static void run_immediates(NodeHost *node) {
    if (async_is_tracked(node)) async_report_destroyed(node);
    for (bool threw = true; threw;) {
        TaskQueue round;
        phase_take_batch(&round, &node->immediates);
        threw = false;
        for (Task *immediate; (immediate = queue_shift(&round));) {
            node->unwound = false;
            engine_run_task(node->engine, immediate, DRAIN_LATER);
            threw = node->unwound;
            engine_checkpoint(node->engine);
        }
    }
}

static void enter(NodeHost *node, bool observed, const char *phase) {
    if (observed) loop_enter_phase(node->loop, phase);
}

/* Each turn ends with the timers, so they are also looked at once before the first. */
ALWAYS_INLINE static void run_phases(NodeHost *node, Time deadline, bool observed) {
    if (!node->looping) {
        enter(node, observed, "timers");
        run_timers(node);
        node->looping = true;
    }

    enter(node, observed, "pending");
    phase_run_batch(node, &node->pending);

    enter(node, observed, "idle");

    enter(node, observed, "poll");
    phase_run_poll(node, deadline);
    run_pending_again(node);

    enter(node, observed, "check");
    run_immediates(node);

    enter(node, observed, "close");
    phase_run_batch(node, &node->closing);

    enter(node, observed, "timers");
    run_timers(node);
}

/* An empty turn is so short that a test for the observer in each phase would show. With constants
 * here, the compiler makes a copy of the turn that has none. */
static void run_turn(NodeHost *node, Time deadline) {
    if (loop_shows_phases(node->loop))
        run_phases(node, deadline, true);
    else
        run_phases(node, deadline, false);
}

const NodeRules node_rules = {
    .run_turn = run_turn, .timeouts = &timeout_rules, .startup_callbacks = STARTUP_CALLBACKS};
