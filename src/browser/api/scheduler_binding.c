/* The queues behind scheduler.js, which has checked the arguments. */
#include "browser/loop/timers.h"
#include "engine/bind/values.h"

static JSValue post_task(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    double ms;
    if (JS_ToFloat64(ctx, &ms, argv[2])) return JS_EXCEPTION;
    Priority priority = (Priority)JS_VALUE_GET_INT(argv[1]);
    bool continues = priority == PRIORITY_BLOCKING_CONTINUATION ||
                     priority == PRIORITY_CONTINUATION ||
                     priority == PRIORITY_BACKGROUND_CONTINUATION;
    PageTimer model = {.kind = TIMER_SCHEDULED,
                       priority,
                       continues ? "scheduler.yield" : "scheduler.postTask",
                       .delay = lenient_delay_from_ms(ms),
                       .handler = JS_DupValue(ctx, argv[0])};
    return page_timer_start(browser_of(ctx), &model, NULL);
}

/* NULL once it has begun to run. */
static PageTimer *waiting_task(JSContext *ctx, JSValueConst value) {
    int64_t id = 0;
    JS_ToInt64(ctx, &id, value);
    PageTimer *timer = table_get(&browser_of(ctx)->timers.by_id, (uint64_t)id);
    return timer && !timer->running ? timer : NULL;
}

static JSValue cancel_task(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    PageTimer *timer = waiting_task(ctx, argv[0]);
    if (timer) page_timer_free(browser_of(ctx), timer);
    return JS_UNDEFINED;
}

/* A task whose priority changes keeps its age: this gives what it goes before in `queue`. Its
 * bookmark marks that place in the ordinary queue. Once that has been passed, only timers can be
 * older. */
static Link *place_by_age(TaskQueue *queue, PageTimer *timer) {
    if (timer->priority == PRIORITY_ORDINARY && task_is_queued(&timer->bookmark))
        return &timer->bookmark.link;
    Link *place = queue->tasks.prev;
    for (; place != &queue->tasks; place = place->prev) {
        const PageTimer *other = page_timer_of(container_of(place, Task, link));
        if (other && other->sequence < timer->sequence) break;
    }
    return place->next;
}

static JSValue move_task(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    PageTimer *timer = waiting_task(ctx, argv[0]);
    if (!timer) return JS_UNDEFINED;
    timer->priority = (Priority)JS_VALUE_GET_INT(argv[1]);
    if (timer->timer.list) return JS_UNDEFINED;

    TaskQueue *queue = browser_queue(browser_of(ctx), timer->priority);
    Task *task = &timer->timer.task;
    task_cancel(loop_of(ctx), task);
    queue_push(loop_of(ctx), queue, task, &timer->timer.wait);
    list_remove(&task->link);
    list_insert_before(place_by_age(queue, timer), &task->link);
    return JS_UNDEFINED;
}

static JSValue get_context(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_GetAsyncContext(JS_GetRuntime(ctx));
}

static JSValue swap_context(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_SwapAsyncContext(JS_GetRuntime(ctx), JS_DupValue(ctx, argv[0]));
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("postTask", 3, post_task),           JS_CFUNC_DEF("cancelTask", 1, cancel_task),
    JS_CFUNC_DEF("moveTask", 2, move_task),           JS_CFUNC_DEF("taskContext", 0, get_context),
    JS_CFUNC_DEF("swapTaskContext", 1, swap_context),
};

JSValue scheduler_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
