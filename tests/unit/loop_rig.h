/* A loop with neither a host nor an operating system, and tasks that write down that they ran. */
#ifndef GYRE_TESTS_LOOP_RIG_H
#define GYRE_TESTS_LOOP_RIG_H

#include "base/bytes.h"
#include "loop/loop.h"
#include "unit.h"

typedef struct Rig {
    Loop loop;
    Poller poller;
    TaskQueue queue;
    Bytes log;            /* "a" for each task that ran, "-a" if dropped, "*a" for an effect */
    Time last_timeout;    /* that the poller was given */
    Operation *submitted; /* to the poller */
} Rig;

/* Each can be used as a plain task too. */
typedef struct NamedTimer {
    Timer timer;
    char name;
} NamedTimer;

typedef struct NamedOperation {
    Operation operation;
    Rig *rig;
    char name;
} NamedOperation;

static inline Rig *rig_of(Loop *loop) {
    return container_of(loop, Rig, loop);
}

static inline void rig_poll(Poller *poller, Time timeout) {
    container_of(poller, Rig, poller)->last_timeout = timeout;
}

static inline void rig_submit(Poller *poller, Operation *operation) {
    container_of(poller, Rig, poller)->submitted = operation;
}

static inline void rig_wake(Poller *poller) {}

static inline void rig_init(Rig *rig, Scheduler *scheduler) {
    *rig =
        (Rig){.poller = {.poll = rig_poll, .submit = rig_submit, .wake = rig_wake, .pool_size = 4}};
    queue_init(&rig->queue, "tasks");
    assert_true(loop_init(&rig->loop, scheduler, &rig->poller));
}

static inline int rig_set_up(void **state, Scheduler *scheduler) {
    rig_init(*state = test_malloc(sizeof(Rig)), scheduler);
    return 0;
}

static inline int set_up_real(void **state) {
    return rig_set_up(state, real_scheduler_new());
}

static inline int set_up_virtual(void **state) {
    return rig_set_up(state, virtual_scheduler_new(NULL));
}

static inline int tear_down(void **state) {
    Rig *rig = *state;
    Scheduler *scheduler = rig->loop.scheduler;
    loop_destroy(&rig->loop);
    scheduler->type->free(scheduler);
    bytes_free(&rig->log);
    test_free(rig);
    return 0;
}

#define real_test(test) cmocka_unit_test_setup_teardown(test, set_up_real, tear_down)
#define virtual_test(test) cmocka_unit_test_setup_teardown(test, set_up_virtual, tear_down)

/* Compares the log, and empties it. */
#define assert_log(rig, wanted)                                                                    \
    do {                                                                                           \
        assert_string_equal(bytes_text(&(rig)->log), wanted);                                      \
        bytes_truncate(&(rig)->log, 0);                                                            \
    } while (0)

static inline void run_all(Rig *rig, TaskQueue *queue) {
    for (Task *task; (task = queue_shift(queue));)
        task->type->run(task, &rig->loop);
}

static inline void poll_and_run(Rig *rig, Time deadline) {
    loop_poll(&rig->loop, deadline);
    run_all(rig, &rig->loop.ready);
}

static inline void run_timer(Task *task, Loop *loop) {
    NamedTimer *named = container_of(task, NamedTimer, timer.task);
    wait_end(loop, &named->timer.wait);
    bytes_printf(&rig_of(loop)->log, "%c", named->name);
}

static inline void drop_timer(Task *task, Loop *loop) {
    bytes_printf(&rig_of(loop)->log, "-%c", container_of(task, NamedTimer, timer.task)->name);
}

static inline Timer *named_timer(NamedTimer *named, char name) {
    static const TaskType type = {"named", run_timer, drop_timer};
    *named = (NamedTimer){.name = name};
    task_init(&named->timer.task, &type);
    return &named->timer;
}

/* These last until the end of the block that makes them. */
#define TIMER(name) named_timer(&(NamedTimer){0}, name)
#define TASK(name) (&TIMER(name)->task)

static inline void take_effect(Operation *operation) {
    NamedOperation *named = container_of(operation, NamedOperation, operation);
    bytes_printf(&named->rig->log, "*%c", named->name);
}

static inline void run_operation(Task *task, Loop *loop) {
    NamedOperation *named = container_of(task, NamedOperation, operation.task);
    wait_end(loop, &named->operation.source.wait);
    bytes_printf(&named->rig->log, "%c", named->name);
}

static inline void drop_operation(Task *task, Loop *loop) {
    NamedOperation *named = container_of(task, NamedOperation, operation.task);
    bytes_printf(&named->rig->log, "-%c", named->name);
}

static inline void submit_named(Rig *rig, NamedOperation *named, char name) {
    static const TaskType type = {"named", run_operation, drop_operation};
    *named = (NamedOperation){{.effect = take_effect}, rig, name};
    task_init(&named->operation.task, &type);
    operation_submit(&rig->loop, &named->operation, WAIT_FILE, "write");
}

#define SUBMIT(rig, name) submit_named(rig, &(NamedOperation){0}, name)

#endif
