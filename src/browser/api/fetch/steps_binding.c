#include "agent/agent.h"
#include "engine/bind/values.h"
#include "web/events/event.h"

typedef struct StepsTask {
    Task task;
    JSValue steps;
} StepsTask;

static void steps_free(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    JS_FreeValue(ctx, container_of(task, StepsTask, task)->steps);
    js_free(ctx, task);
}

/* False after the last step. */
static bool take_step(JSContext *ctx, JSValueConst steps) {
    JSValue next = JS_GetPropertyStr(ctx, steps, "next");
    JSValue step = engine_call_for_result(engine_of(ctx), next, steps, 0, NULL);
    JSValue pair = dictionary_get(ctx, step, "value");
    JSValue target = dictionary_get(ctx, pair, "0"), event = dictionary_get(ctx, pair, "1");
    bool has_event = event_of(event) && target_of(ctx, target);
    if (has_event) {
        event_of(event)->flags |= EVENT_TRUSTED;
        event_fire(ctx, target_of(ctx, target), event_of(JS_DupValue(ctx, event)));
    }
    JSValue used[] = {next, step, pair, target, event};
    for (size_t i = 0; i < countof(used); i++)
        JS_FreeValue(ctx, used[i]);
    return has_event;
}

static void steps_run(Task *task, Loop *loop) {
    while (take_step(engine_of_loop(loop)->ctx, container_of(task, StepsTask, task)->steps))
        continue;
    steps_free(task, loop);
}

static JSValue queue_steps(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const TaskType type = {"XMLHttpRequest", steps_run, steps_free};
    StepsTask *queued = js_malloc(ctx, sizeof *queued);
    if (!queued) return JS_EXCEPTION;
    task_init(&queued->task, &type);
    queued->steps = JS_DupValue(ctx, argv[0]);
    agent_of(ctx)->host->queue_task(agent_of(ctx), &queued->task, NULL);
    return JS_UNDEFINED;
}

static JSValue get_progress_event(JSContext *ctx, JSValueConst self) {
    static const EventField fields[] = {{"lengthComputable", FIELD_BOOLEAN},
                                        {"loaded", FIELD_NUMBER},
                                        {"total", FIELD_NUMBER},
                                        {NULL}};
    static const EventClass class = EVENT_CLASS("ProgressEvent", &event_class, fields);
    return interface_constructor(ctx, &class.interface);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("queueSteps", 1, queue_steps),
    JS_CGETSET_DEF("ProgressEvent", get_progress_event, NULL),
};

JSValue steps_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
