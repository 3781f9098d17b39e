#include "browser/loop/rejection_events.h"

#include "browser/loop/errors.h"
#include "engine/rejections.h"

static const EventField rejection_fields[] = {
    {"promise", FIELD_REQUIRED}, {"reason", FIELD_VALUE}, {NULL}};
const EventClass promise_rejection_event_class = {{"PromiseRejectionEvent", &event_class.interface,
                                                   event_construct, .length = 2,
                                                   .complete = event_define_fields},
                                                  rejection_fields};

/* A task that tells of rejected promises. */
typedef struct Notice {
    Task task;
    Bytes promises; /* of JSValue */
} Notice;

static uint64_t key_of(JSValueConst promise) {
    return (uintptr_t)JS_VALUE_GET_PTR(promise);
}

static Event *rejection_event_new(JSContext *ctx, const char *type, unsigned flags,
                                  JSValueConst promise) {
    Event *event = event_new(ctx, &promise_rejection_event_class, type, flags);
    event_set(ctx, event, "promise", JS_DupValue(ctx, promise));
    event_set(ctx, event, "reason", JS_PromiseResult(ctx, promise));
    return event;
}

static const JSValue *notice_promises(const Task *task, size_t *count) {
    const Bytes *promises = &container_of(task, const Notice, task)->promises;
    *count = promises->size / sizeof(JSValue);
    return (const JSValue *)promises->data;
}

static void notice_free(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    size_t count;
    const JSValue *promises = notice_promises(task, &count);
    for (size_t i = 0; i < count; i++)
        JS_FreeValue(ctx, promises[i]);
    bytes_free(&container_of(task, Notice, task)->promises);
    js_free(ctx, task);
}

/* NULL once the engine has been stopped for lack of memory. */
static Notice *notice_queue(Browser *browser, const TaskType *type) {
    Notice *notice = js_mallocz_rt(browser->engine->rt, sizeof *notice);
    if (!notice) {
        engine_halt_for_memory(browser->engine);
        return NULL;
    }
    task_init(&notice->task, type);
    queue_push(browser->loop, browser_queue(browser, PRIORITY_ORDINARY), &notice->task, NULL);
    return notice;
}

/* Consumes `promise`. */
static void notice_add(Browser *browser, Notice *notice, JSValue promise) {
    if (notice) bytes_append(&notice->promises, &promise, sizeof promise);
    if (notice && !notice->promises.failed) return;
    JS_FreeValue(browser->engine->ctx, promise);
    engine_halt_for_memory(browser->engine);
}

static void report_unhandled(Browser *browser, JSValueConst promise) {
    JSContext *ctx = browser->engine->ctx;
    Event *event = rejection_event_new(ctx, "unhandledrejection", EVENT_CANCELABLE, promise);
    if (!event_fire(ctx, target_global(ctx), event) || browser->engine->stopped) return;
    JSValue reason = JS_PromiseResult(ctx, promise);
    errors_print_value(browser->agent, "Uncaught (in promise)", reason);
    JS_FreeValue(ctx, reason);
}

static void unhandled_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    size_t count;
    const JSValue *promises = notice_promises(task, &count);
    for (size_t i = 0; i < count; i++) {
        if (table_get(&browser->rejections, key_of(promises[i])))
            report_unhandled(browser, promises[i]);
        table_remove(&browser->rejections, key_of(promises[i]));
    }
    notice_free(task, loop);
}

static void handled_run(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    size_t count;
    JSValueConst promise = *notice_promises(task, &count);
    event_fire(ctx, target_global(ctx), rejection_event_new(ctx, "rejectionhandled", 0, promise));
    notice_free(task, loop);
}

/* A handler that comes before or during `unhandledrejection` is in time. */
void rejection_events_queue_handled(Browser *browser) {
    static const TaskType type = {"rejectionhandled", handled_run, notice_free};
    for (JSValue promise; !JS_IsUndefined(promise = rejections_take_handled(browser->engine));) {
        if (table_get(&browser->rejections, key_of(promise))) {
            table_remove(&browser->rejections, key_of(promise));
            JS_FreeValue(browser->engine->ctx, promise);
        } else {
            notice_add(browser, notice_queue(browser, &type), promise);
        }
    }
}

/* The rejections of one checkpoint share a task. */
void rejection_events_queue(Browser *browser) {
    static const TaskType type = {"unhandledrejection", unhandled_run, notice_free};
    Engine *engine = browser->engine;
    if (engine->stopped) return;
    rejection_events_queue_handled(browser);
    Notice *notice = NULL;
    for (JSValue promise; !JS_IsUndefined(promise = rejections_take_unhandled(engine));) {
        if (!notice) notice = notice_queue(browser, &type);
        if (!table_put(&browser->rejections, key_of(promise), browser))
            engine_halt_for_memory(engine);
        notice_add(browser, notice, promise);
    }
}
