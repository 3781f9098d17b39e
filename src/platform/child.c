#include "platform/child.h"

#include <stdlib.h>

static void update_awaited(Child *child) {
    source_set_awaited(child->loop, &child->source,
                       child->running && !child->source.wait.unreferenced);
}

static void run_exited(Task *task, Loop *loop) {
    Child *child = container_of(task, Child, exited);
    wait_end(loop, &child->source.wait);
    child->on_exit(child->owner, child->exit);
}

static const TaskType exited_task = {"child exit", run_exited, .is_signalled = true};

void child_report_exit(Child *child, ChildExit exit) {
    child->exit = exit;
    child->running = false;
    update_awaited(child);
    source_deliver(child->loop, &child->source, &child->exited);
}

int child_spawn(Loop *loop, const ChildCommand *command, void (*on_exit)(void *, ChildExit),
                void *owner, Child **result) {
    Child *child = malloc(sizeof *child);
    if (!child) return -ENOMEM;
    *child = (Child){.loop = loop, .on_exit = on_exit, .owner = owner};
    task_init(&child->exited, &exited_task);
    platform_of(loop)->before_child(loop, command);
    int status = platform_of(loop)->start_child(child, command);
    if (status < 0) {
        free(child);
        return status;
    }
    child->running = true;
    source_init(loop, &child->source, REACH_OUTSIDE, "child process");
    wait_begin(loop, &child->source.wait, WAIT_CHILD, child->source.label, command->file);
    update_awaited(child);
    *result = child;
    return 0;
}

/* A child may have exited while the scheduler still holds that result back from script. Its pid may
 * then belong to another process, so no signal is sent, and the call succeeds. */
int child_kill(Child *child, int signal) {
    return child->running ? platform_of(child->loop)->send_signal(child->pid, signal) : 0;
}

void child_set_referenced(Child *child, bool referenced) {
    wait_set_referenced(child->loop, &child->source.wait, referenced);
    update_awaited(child);
}

void child_close(Child *child) {
    child->running = false;
    update_awaited(child);
    task_cancel(child->loop, &child->exited);
    wait_end(child->loop, &child->source.wait);
    platform_of(child->loop)->forget_child(child);
    free(child);
}

/* loop_block_begin() comes first, since it may let pending file operations take effect, and the
 * child has to see those. The clock starts after before_child(), whose time is gyre's own. */
int child_run(Loop *loop, const ChildCommand *command, ChildRun *run, const char *label) {
    loop_block_begin(loop);
    platform_of(loop)->before_child(loop, command);
    Time began = clock_monotonic();
    int status = platform_of(loop)->run_child(command, run);
    loop_block_end(loop, began, label, true);
    return status;
}
