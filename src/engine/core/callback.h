/* A task that is one call of one JavaScript function. */
#ifndef GYRE_ENGINE_CORE_CALLBACK_H
#define GYRE_ENGINE_CORE_CALLBACK_H

#include "engine/core/engine.h"

/* A type for such tasks: static const TaskType tick = CALLBACK_TASK("nextTick"); */
#define CALLBACK_TASK(label)                                                                       \
    { label, callback_task_run, callback_task_free }

/* Keeps its own references, and frees itself when run or dropped. NULL, with an exception pending,
 * when out of memory. */
Task *callback_task_new(Engine *engine, const TaskType *type, JSValueConst function, int argc,
                        JSValueConst *argv);

void callback_task_run(Task *task, Loop *loop);
void callback_task_run_in_steps(Task *task, Loop *loop); /* see engine_call_in_steps() */
void callback_task_free(Task *task, Loop *loop);

#endif
