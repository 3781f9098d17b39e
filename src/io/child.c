#include "io/child.h"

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

static void on_process_exit(uv_process_t *uv, int64_t code, int signal) {
    Child *child = container_of(uv, Child, uv);
    child->exit = (ChildExit){(int)code, signal};
    child->running = false;
    update_awaited(child);
    source_deliver(child->loop, &child->source, &child->exited);
}

int child_spawn(Loop *loop, uv_process_options_t options, void (*on_exit)(void *, ChildExit),
                void *owner, Child **result) {
    Child *child = malloc(sizeof *child);
    if (!child) return UV_ENOMEM;
    *child = (Child){.loop = loop, .on_exit = on_exit, .owner = owner};
    task_init(&child->exited, &exited_task);
    options.exit_cb = on_process_exit;
    int status = uv_spawn(io_uv_loop(loop), &child->uv, &options);
    if (status < 0) {
        child_close(child);
        return status;
    }
    child->running = true;
    source_init(loop, &child->source, REACH_OUTSIDE, "child process");
    wait_begin(loop, &child->source.wait, WAIT_CHILD, child->source.label, options.file);
    update_awaited(child);
    *result = child;
    return 0;
}

/* While the scheduler holds the exit back, the child counts as running; but its id is no longer its
 * own. */
int child_kill(Child *child, int signal) {
    return child->running ? uv_process_kill(&child->uv, signal) : 0;
}

void child_set_referenced(Child *child, bool referenced) {
    wait_set_referenced(child->loop, &child->source.wait, referenced);
    update_awaited(child);
}

static void on_closed(uv_handle_t *handle) {
    free(container_of(handle, Child, uv));
}

void child_close(Child *child) {
    child->running = false;
    update_awaited(child);
    task_cancel(child->loop, &child->exited);
    wait_end(child->loop, &child->source.wait);
    uv_close((uv_handle_t *)&child->uv, on_closed);
}
