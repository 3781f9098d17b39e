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

void loop_post(Loop *loop, PostedResult *parcel) {
    lock_acquire(&loop->inbox_lock);
    list_append(&loop->inbox, &parcel->task.link);
    loop->has_parcels = true;
    lock_release(&loop->inbox_lock);
    loop_wake(loop);
}

static void take_parcels(Loop *loop, TaskQueue *parcels) {
    queue_init(parcels, "inbox");
    lock_acquire(&loop->inbox_lock);
    list_splice(&parcels->tasks, &loop->inbox);
    loop->has_parcels = false;
    lock_release(&loop->inbox_lock);
}

void loop_open_inbox(Loop *loop) {
    if (!loop->has_parcels) return;
    TaskQueue parcels;
    take_parcels(loop, &parcels);
    for (Task *task; (task = queue_shift(&parcels));) {
        Source *source = &container_of(task, PostedResult, task)->source;
        source_set_awaited(loop, source, false);
        source_deliver(loop, source, task);
    }
}

void loop_drop_parcels(Loop *loop) {
    TaskQueue parcels;
    take_parcels(loop, &parcels);
    queue_drop_all(loop, &parcels);
}
