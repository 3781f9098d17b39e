#include "loop/source.h"

#include "loop/loop.h"

void source_init(Loop *loop, Source *source, Reach reach, const char *label) {
    source->reach = reach;
    source->awaited = false;
    source->serial = ++loop->last_source_serial;
    source->label = label;
}

void source_set_awaited(Loop *loop, Source *source, bool awaited) {
    if (source->awaited == awaited) return;
    source->awaited = awaited;
    if (awaited)
        loop->awaited++;
    else
        loop->awaited--;
    loop->scheduler->type->await(loop->scheduler, loop, source);
}

void source_deliver(Loop *loop, Source *source, Task *task) {
    loop->delivered = true;
    loop->scheduler->type->deliver(loop->scheduler, loop, source, task);
}

void operation_submit(Loop *loop, Operation *operation, WaitKind kind, const char *label) {
    Source *source = &operation->source;
    source_init(loop, source, operation->may_block ? REACH_OUTSIDE : REACH_PROCESS, label);
    source->wait.is_operation = true;
    wait_begin(loop, &source->wait, kind, label, operation->path);
    loop->scheduler->type->submit(loop->scheduler, loop, operation);
}

void operation_deliver(Loop *loop, Operation *operation) {
    source_set_awaited(loop, &operation->source, false);
    source_deliver(loop, &operation->source, &operation->task);
}

void loop_post(Loop *loop, PostedResult *result) {
    lock_acquire(&loop->inbox_lock);
    list_append(&loop->inbox, &result->task.link);
    loop->has_posted = true;
    lock_release(&loop->inbox_lock);
    loop_wake(loop);
}

static void take_posted(Loop *loop, TaskQueue *posted) {
    queue_init(posted, "inbox");
    lock_acquire(&loop->inbox_lock);
    list_splice(&posted->tasks, &loop->inbox);
    loop->has_posted = false;
    lock_release(&loop->inbox_lock);
}

void loop_open_inbox(Loop *loop) {
    if (!loop->has_posted) return;
    TaskQueue posted;
    take_posted(loop, &posted);
    for (Task *task; (task = queue_shift(&posted));) {
        Source *source = &container_of(task, PostedResult, task)->source;
        source_set_awaited(loop, source, false);
        source_deliver(loop, source, task);
    }
}

void loop_drop_posted(Loop *loop) {
    TaskQueue posted;
    take_posted(loop, &posted);
    queue_drop_all(loop, &posted);
}
