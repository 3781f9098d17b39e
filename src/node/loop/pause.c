/* Pausing a turn between two tasks, for an embedder that has only so long for each frame. The turn
 * goes on where it stopped, so the order is that of a turn without a pause. */
#include "node/loop/phases.h"

static bool may_run_task(TimeBudget *budget) {
    bool has_time =
        !budget->ends_at || !budget->has_run_task || clock_monotonic() < budget->ends_at;
    budget->has_run_task = true;
    return has_time;
}

bool phase_put_off(NodeHost *node, Task *task) {
    if (!turn_is_paused(node) && may_run_task(&node->agent->budget)) return false;
    list_append(&node->pause.tasks.tasks, &task->link);
    return true;
}

void turn_resume(NodeHost *node, Drain drain) {
    while (turn_is_paused(node) && may_run_task(&node->agent->budget)) {
        engine_run_task(node->engine, queue_shift(&node->pause.tasks), drain);
        node->operations_answered = node->loop->operations_ended;
    }
    if (!turn_is_paused(node) && drain == DRAIN_LATER) engine_checkpoint(node->engine);
}

void turn_end(NodeHost *node) {
    if (!turn_is_paused(node)) node->pause.next_phase = PHASE_FIRST_TIMERS;
}

bool phase_enter(NodeHost *node, Phase phase) {
    static const char *const names[] = {"timers", "pending", "idle",  "poll",
                                        "check",  "close",   "timers"};
    if (turn_is_paused(node) || phase < node->pause.next_phase) return false;
    node->pause.next_phase = phase + 1;
    loop_enter_phase(node->loop, names[phase]);
    return true;
}
