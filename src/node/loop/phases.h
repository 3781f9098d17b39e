/* The phases that every Node has. turn.c and turn_node10.c put them in order. */
#ifndef GYRE_NODE_LOOP_PHASES_H
#define GYRE_NODE_LOOP_PHASES_H

#include "node/state.h"

/* pause.c */

static inline bool turn_is_paused(const NodeHost *node) {
    return !queue_is_empty(&node->pause.tasks);
}

/* Whether the coming turn may be paused, or is the rest of one. */
static inline bool turn_may_pause(const NodeHost *node) {
    return node->agent->budget.ends_at || node->pause.next_phase != PHASE_FIRST_TIMERS ||
           turn_is_paused(node);
}

/* Call these before and after such a turn. The first runs the tasks that were left at the pause,
 * with a checkpoint after each or, for DRAIN_LATER, after the last. */
void turn_resume(NodeHost *node, Drain drain);
void turn_end(NodeHost *node);
/* False if the turn is paused, or was past this phase before its pause. */
bool phase_enter(NodeHost *node, Phase phase);
/* Keeps the task for the next turn if the budget is spent, and otherwise gives false. */
bool phase_put_off(NodeHost *node, Task *task);

static inline void phase_run_task(NodeHost *node, Task *task, Drain drain) {
    if (UNLIKELY(node->agent->budget.ends_at) && phase_put_off(node, task)) return;
    engine_run_task(node->engine, task, drain);
}

/* phases.c */

/* Moves the tasks of `queue` to `batch`. What is queued from now on waits for the next time. */
void phase_take_batch(TaskQueue *batch, TaskQueue *queue);
void phase_run_batch(NodeHost *node, TaskQueue *queue);

/* Reads the timers' clock, and tells whether one is due. */
bool phase_has_due_timers(NodeHost *node);
void phase_run_poll(NodeHost *node, Time deadline);

#endif
