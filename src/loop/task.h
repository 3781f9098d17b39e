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
    const char *label; /* for traces, unless the task's wait names it better */
    void (*run)(Task *task, Loop *loop);
    void (*drop)(Task *task, Loop *loop); /* may be NULL */
    bool is_signalled;                    /* the system tells of it by a signal */
} TaskType;

/* Embedded in the producer's own struct, so that queueing never allocates. */
struct Task {
    Link link;
    const TaskType *type;
    uint64_t id; /* the observer's name for this stay in a queue; 0 when nobody observes */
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

/* Whether the task is in a queue, or on its way to one. */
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

/* For a queue that may be too long for the caches: fetches ahead while a task runs. */
static inline void queue_prefetch(const TaskQueue *queue) {
    const char *after_next = (const char *)queue->tasks.next->next;
    __builtin_prefetch(after_next - sizeof(Task));
    __builtin_prefetch(after_next + sizeof(Task));
}

/* `wait` is what the task answers (a timer, a socket), or NULL if the running task caused it. */
void queue_push(Loop *loop, TaskQueue *queue, Task *task, const Wait *wait);
void queue_push_front(Loop *loop, TaskQueue *queue, Task *task, const Wait *wait);
/* Takes a task back without calling `drop`. Harmless if it is not queued. */
void task_cancel(Loop *loop, Task *task);
/* Cancels and drops a task. */
void task_drop(Loop *loop, Task *task);
void queue_drop_all(Loop *loop, TaskQueue *queue);

#endif
