#include "browser/loop/idle.h"

#include "browser/loop/requests.h"
#include "engine/bind/objects.h"
#include "web/events/target.h"

#define LONGEST_PERIOD (50 * MILLISECOND)
/* Chromium is not idle before it has drawn the page once. */
#define FIRST_PAINT (14 * MILLISECOND)
#define POSTPONEMENT (20 * MILLISECOND)

const Interface idle_deadline_interface = {.name = "IdleDeadline"};

void idle_init(Browser *browser) {
    queue_init(&browser->idle.requests.queue, "idle");
    browser->idle.not_before = browser->agent->time_origin + FIRST_PAINT;
}

void idle_close(Browser *browser) {
    requests_close(browser->loop, &browser->idle.requests);
}

static bool period_has_more(const Idle *idle, Time now) {
    return now < idle->period_end && requests_have_due(&idle->requests, idle->period_last_id);
}

Time idle_deadline(const Browser *browser) {
    const Idle *idle = &browser->idle;
    const Frames *frames = &browser->frames;
    if (queue_is_empty(&idle->requests.queue)) return TIME_NEVER;
    if (period_has_more(idle, loop_peek_time(browser->loop))) return TIME_AT_ONCE;
    return frames->wait.active && !frames->animating ? TIME_NEVER : idle->not_before;
}

static bool period_begin(Browser *browser, Time now) {
    Idle *idle = &browser->idle;
    Loop *loop = browser->loop;
    if (now < idle_deadline(browser)) return false;
    if (loop_is_alive(loop) && loop_choose_unusual(loop, "the idle period came late")) {
        idle->not_before = now + POSTPONEMENT;
        return false;
    }
    Time next_work = time_min(timers_deadline(loop), browser->frames.due);
    idle->period_end = time_min(now + LONGEST_PERIOD, next_work);
    idle->period_last_id = idle->requests.last_id;
    /* There is only one period between two frames, or before a timer. */
    idle->not_before = idle->period_end == next_work ? next_work : now;
    return true;
}

bool idle_run_next(Browser *browser) {
    Idle *idle = &browser->idle;
    if (queue_is_empty(&idle->requests.queue)) return false;
    Time now = loop_now(browser->loop);
    if (!period_has_more(idle, now) && !period_begin(browser, now)) return false;
    loop_enter_phase(browser->loop, "idle");
    browser_run_first(browser, &idle->requests.queue);
    return true;
}

static JSValue time_remaining(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                              int magic, JSValue *end) {
    int64_t moment;
    if (JS_ToBigInt64(ctx, &moment, *end)) return JS_EXCEPTION;
    return JS_NewFloat64(ctx, time_to_ms(time_max(moment - loop_now(loop_of(ctx)), 0)));
}

static JSValue deadline_new(JSContext *ctx, Time end, bool timed_out) {
    JSValueConst prototype = interface_prototype(ctx, &idle_deadline_interface);
    JSValue moment = JS_NewBigInt64(ctx, end);
    JSValue deadline = JS_IsException(prototype) || JS_IsException(moment)
                           ? JS_EXCEPTION
                           : JS_NewObjectProto(ctx, prototype);
    if (!JS_IsException(deadline) &&
        !(object_define_hidden(ctx, deadline, "didTimeout", JS_NewBool(ctx, timed_out)) &&
          object_define_hidden(ctx, deadline, "timeRemaining",
                               JS_NewCFunctionData(ctx, time_remaining, 0, 0, 1, &moment))))
        value_replace(ctx, &deadline, JS_EXCEPTION);
    JS_FreeValue(ctx, moment);
    return deadline;
}

/* A scheduler.yield() in an idle callback stays in the background. */
static void idle_call(Browser *browser, Request *request, Time end, bool timed_out) {
    JSContext *ctx = browser->engine->ctx;
    JSValue context = JS_NewObject(ctx);
    bool made = !JS_IsException(context) &&
                object_set(ctx, context, "priority", JS_NewAtomString(ctx, "background"));
    JSValue outer = JS_SwapAsyncContext(JS_GetRuntime(ctx), context);
    request_call(browser->loop, request, made ? deadline_new(ctx, end, timed_out) : JS_EXCEPTION);
    JS_FreeValue(ctx, JS_SwapAsyncContext(JS_GetRuntime(ctx), outer));
}

static void idle_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    idle_call(browser, container_of(task, Request, task), browser->idle.period_end, false);
}

static void timeout_run(Task *task, Loop *loop) {
    idle_call(browser_of_loop(loop), container_of(task, Request, timeout.task), TIME_AT_ONCE, true);
}

static JSValue request_idle(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const TaskType type = {"requestIdleCallback", idle_run, request_drop};
    static const TaskType timeout_type = {"requestIdleCallback", timeout_run};
    if (!require_global(ctx, self)) return JS_EXCEPTION;
    Loop *loop = loop_of(ctx);
    uint32_t ms;
    JSValue timeout = dictionary_get(ctx, optional_argument(argc, argv, 1), "timeout");
    bool valid = !JS_IsException(timeout) && JS_ToUint32(ctx, &ms, timeout) == 0;
    JS_FreeValue(ctx, timeout);
    Request *request =
        valid ? requests_add(ctx, &browser_of(ctx)->idle.requests, &type, argv[0]) : NULL;
    if (!request) return JS_EXCEPTION;

    request->timeout.task.type = &timeout_type;
    if (ms == 0 ||
        timer_start(loop, &request->timeout, type.label, loop_now(loop), ms * MILLISECOND))
        return JS_NewInt32(ctx, request->id);
    request_drop(&request->task, loop);
    return JS_ThrowOutOfMemory(ctx);
}

static JSValue cancel_idle(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return requests_cancel(ctx, &browser_of(ctx)->idle.requests, argv[0]);
}

static const JSCFunctionListEntry functions[] = {
    METHOD("requestIdleCallback", 1, request_idle),
    METHOD("cancelIdleCallback", 1, cancel_idle),
};

const Members idle_members = MEMBERS(functions);
