/* The phases that every Node has. turn.c and turn_node10.c put them in order. */
#ifndef GYRE_NODE_LOOP_PHASES_H
#define GYRE_NODE_LOOP_PHASES_H

#include "node/state.h"

/* Moves the tasks of `queue` to `batch`. What is queued from now on waits for the next time. */
void phase_take_batch(TaskQueue *batch, TaskQueue *queue);
void phase_run_batch(NodeHost *node, TaskQueue *queue);

/* Reads the timers' clock, and tells whether one is due. */
bool phase_has_due_timers(NodeHost *node);
void phase_run_poll(NodeHost *node, Time deadline);

#endif
