/* What scheduler.yield() inherits: a Context of scheduler_binding.d.ts.
 *
 * Chromium carries it from each `await` to the job that resumes there. The engine does not tell
 * what a job belongs to, so here a task lends it to the tasks that it starts, and it holds for the
 * microtasks that follow those. */
#ifndef GYRE_BROWSER_LOOP_TASK_CONTEXT_H
#define GYRE_BROWSER_LOOP_TASK_CONTEXT_H

#include "browser/loop/state.h"

/* Borrowed; undefined if there is none. */
JSValueConst task_context_get(const Browser *browser);
/* For the rest of the running task and its microtasks. Consumes `context`. */
void task_context_set(Browser *browser, JSValue context);

/* `task` is about to wait. If it may never run, take the loan back. */
void task_context_lend(Browser *browser, const Task *task);
void task_context_take_back(Browser *browser, const Task *task);
/* Before each task, and with NULL after it. */
void task_context_switch(Browser *browser, const Task *task);

void task_contexts_close(Browser *browser);

#endif
