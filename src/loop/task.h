/* Tasks and their queues. Producers only queue tasks; a host decides which one runs next. */
#ifndef GYRE_LOOP_TASK_H
#define GYRE_LOOP_TASK_H

#include <stdint.h>

#include "base/list.h"

typedef struct Loop Loop;
typedef struct Task Task;
typedef struct Wait Wait;

/* A queued task gets exactly one call: `run`, or `drop` if the loop ends first. Either may free
 * the task, and `run` may queue it again. */
typedef struct TaskType {
    const char *label; /* for traces, unless the task's wait has a label */
    void (*run)(Task *task, Loop *loop);
    void (*drop)(Task *task, Loop *loop); /* may be NULL */
    bool is_signalled;                    /* it comes by a signal, so it runs last in a poll */
} TaskType;

/* Embedded in the producer's own struct, so that queueing never allocates. */
struct Task {
    Link link;
    const TaskType *type;
    uint64_t id; /* for the observer, and new each time it is queued; 0 if unobserved */
};

typedef struct TaskQueue {
    Link tasks;
    const char *name; /* as traces show it */
} TaskQueue;

static inline void task_init(Task *task, const TaskType *type) {
    list_init(&task->link);
    task->type = type;
    task->id = 0;
}

/* Whether the task is in a queue, or in a list of results that have yet to reach one. */
static inline bool task_is_queued(const Task *task) {
    return !list_is_empty(&task->link);
}

static inline void queue_init(TaskQueue *queue, const char *name) {
    list_init(&queue->tasks);
    queue->name = name;
}

static inline bool queue_is_empty(const TaskQueue *queue) {
    return list_is_empty(&queue->tasks);
}

/* The next task, taken out of the queue; NULL if there is none. */
static inline Task *queue_shift(TaskQueue *queue) {
    return (Task *)list_shift(&queue->tasks);
}

/* Starts to load the second task of the queue into the processor's cache. It pays in a queue that
 * is too long to stay in the cache. */
static inline void queue_prefetch(const TaskQueue *queue) {
    const char *after_next = (const char *)queue->tasks.next->next;
    __builtin_prefetch(after_next - sizeof(Task));
    __builtin_prefetch(after_next + sizeof(Task));
}

/* `wait` is the wait that the task results from, such as a timer's or a socket's. It is NULL if the
 * running task has queued this one directly. */
void queue_push(Loop *loop, TaskQueue *queue, Task *task, const Wait *wait);
void queue_push_front(Loop *loop, TaskQueue *queue, Task *task, const Wait *wait);
/* Takes a task back without calling `drop`. Harmless if it is not queued. */
void task_cancel(Loop *loop, Task *task);
/* Cancels and drops a task. */
void task_drop(Loop *loop, Task *task);
void queue_drop_all(Loop *loop, TaskQueue *queue);

#endif
