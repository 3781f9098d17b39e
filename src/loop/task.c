#include "loop/task.h"

#include "loop/loop.h"

OUT_OF_LINE static void announce(Loop *loop, const TaskQueue *queue, Task *task, const Wait *wait,
                                 bool front) {
    task->id = observer_next_id(loop->observer, &loop->observer->last_task_id);
    loop_notify(loop, .type = LOOP_ENQUEUE, .id = task->id, .name = queue->name,
                .label = task->type->label, .wait = wait ? wait->id : 0, .flag = front);
}

void queue_push(Loop *loop, TaskQueue *queue, Task *task, const Wait *wait) {
    list_append(&queue->tasks, &task->link);
    if (loop_is_observed(loop)) announce(loop, queue, task, wait, false);
}

void queue_push_front(Loop *loop, TaskQueue *queue, Task *task, const Wait *wait) {
    list_prepend(&queue->tasks, &task->link);
    if (loop_is_observed(loop)) announce(loop, queue, task, wait, true);
}

void task_cancel(Loop *loop, Task *task) {
    list_remove(&task->link);
    if (task->id) loop_notify(loop, .type = LOOP_CANCEL, .id = task->id);
    task->id = 0;
}

void task_drop(Loop *loop, Task *task) {
    task_cancel(loop, task);
    if (task->type->drop) task->type->drop(task, loop);
}

void queue_drop_all(Loop *loop, TaskQueue *queue) {
    for (Task *task; (task = queue_shift(queue));)
        task_drop(loop, task);
}
