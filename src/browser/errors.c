#include "browser/errors.h"

#include <stdlib.h>

#include "engine/builtins.h"
#include "engine/rejections.h"
#include "engine/values.h"

static const EventField rejection_fields[] = {
    {"promise", FIELD_REQUIRED}, {"reason", FIELD_VALUE}, {NULL}};
const EventClass promise_rejection_event_class = {{"PromiseRejectionEvent", &event_class.interface,
                                                   event_construct, .length = 2,
                                                   .complete = event_define_fields},
                                                  rejection_fields};

/* Calls uncaught.js, which may fail in turn: the stack or the memory may be used up. */
static JSValue ask(JSContext *ctx, const char *name, JSValueConst error) {
    JSValue answer = builtin_call(ctx, "browser/uncaught", name, 1, &error);
    if (!JS_IsException(answer)) return answer;
    discard_exception(ctx);
    return JS_UNDEFINED;
}

static void print_uncaught(Agent *agent, const char *opening, JSValueConst error) {
    JSContext *ctx = agent->engine.ctx;
    JSValue answer = ask(ctx, "describe", error);
    const char *text = JS_IsString(answer) ? JS_ToCString(ctx, answer) : NULL;
    agent->exit_code = EXIT_FAILURE;
    agent_printf(agent, OUTPUT_STDERR, "%s %s\n", opening, text ? text : "error");
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, answer);
}

void errors_print(Agent *agent, const UncaughtError *error) {
    agent->exit_code = EXIT_FAILURE;
    agent_printf(agent, OUTPUT_STDERR, "%s\n    at %s:%d:%d\n", error->message, error->filename,
                 error->line, error->column);
}

void errors_give_up(Browser *browser, const char *subject) {
    JSContext *ctx = browser->engine->ctx;
    JSValue error = JS_GetException(ctx), message = dictionary_get(ctx, error, "message");
    const char *text = JS_IsString(message) ? JS_ToCString(ctx, message) : NULL;
    agent_printf(browser->agent, OUTPUT_STDERR, "gyre: %s%s%s\n", subject ? subject : "",
                 subject ? ": " : "", text ? text : "out of memory");
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, message);
    JS_FreeValue(ctx, error);
    browser->agent->exit_code = EXIT_FAILURE;
    engine_halt(browser->engine);
}

/* False if it was cancelled. */
static bool fire_error(JSContext *ctx, EventTarget *target, const UncaughtError *details,
                       JSValueConst error) {
    Event *event = event_new(ctx, &error_event_class, "error", EVENT_CANCELABLE);
    event_set(ctx, event, "message", JS_NewString(ctx, details->message));
    event_set(ctx, event, "filename", JS_NewString(ctx, details->filename));
    event_set(ctx, event, "lineno", JS_NewInt32(ctx, details->line));
    event_set(ctx, event, "colno", JS_NewInt32(ctx, details->column));
    event_set(ctx, event, "error", JS_DupValue(ctx, error));
    if (!event) discard_exception(ctx);
    return !event || event_fire(ctx, target, event);
}

/* An error in a listener for errors fires no event. Microtasks wait for all the listeners, since
 * Chromium reports an error before it has left the script that threw. */
static bool is_left_uncaught(Browser *browser, const UncaughtError *details, JSValueConst error) {
    JSContext *ctx = browser->engine->ctx;
    EventTarget *global = target_global(ctx);
    if (browser->reporting || !global) return true;
    browser->reporting = true;
    browser->engine->depth++;
    bool uncaught = fire_error(ctx, global, details, error);
    browser->engine->depth--;
    browser->reporting = false;
    return uncaught;
}

static const char *summary_text(JSContext *ctx, JSValueConst summary, const char *name) {
    JSValue value = dictionary_get(ctx, summary, name);
    const char *text = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
    JS_FreeValue(ctx, value);
    return text;
}

static int summary_number(JSContext *ctx, JSValueConst summary, const char *name) {
    int32_t number = 0;
    JS_ToInt32(ctx, &number, dictionary_get(ctx, summary, name));
    return number;
}

void errors_report(Engine *engine, JSValueConst error) {
    JSContext *ctx = engine->ctx;
    Browser *browser = browser_of(ctx);
    JSValue summary = ask(ctx, "summarize", error);
    const char *message = summary_text(ctx, summary, "message"),
               *file = summary_text(ctx, summary, "file");
    UncaughtError details = {
        message ? message : "Uncaught error", file ? file : browser_url(browser->agent),
        summary_number(ctx, summary, "line"), summary_number(ctx, summary, "column")};
    if (is_left_uncaught(browser, &details, error) && !engine->stopped) {
        if (browser->error_sink == errors_print)
            print_uncaught(browser->agent, "Uncaught", error);
        else
            browser->error_sink(browser->agent, &details);
    }
    JS_FreeCString(ctx, message);
    JS_FreeCString(ctx, file);
    JS_FreeValue(ctx, summary);
}

void browser_set_error_sink(Agent *agent, void (*sink)(Agent *agent, const UncaughtError *error)) {
    ((Browser *)agent->host_state)->error_sink = sink;
}

void browser_forward_error(Agent *agent, JSValueConst target, const UncaughtError *error) {
    JSContext *ctx = agent->engine.ctx;
    Browser *browser = agent->host_state;
    if (fire_error(ctx, target_of(ctx, target), error, JS_NULL) &&
        is_left_uncaught(browser, error, JS_NULL))
        browser->error_sink(agent, error);
}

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
    print_uncaught(browser->agent, "Uncaught (in promise)", reason);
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
void errors_queue_handled(Browser *browser) {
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
void errors_queue_rejections(Browser *browser) {
    static const TaskType type = {"unhandledrejection", unhandled_run, notice_free};
    Engine *engine = browser->engine;
    if (!rejections_are_pending(engine) || engine->stopped) return;
    errors_queue_handled(browser);
    Notice *notice = NULL;
    for (JSValue promise; !JS_IsUndefined(promise = rejections_take_unhandled(engine));) {
        if (!notice) notice = notice_queue(browser, &type);
        if (!table_put(&browser->rejections, key_of(promise), browser))
            engine_halt_for_memory(engine);
        notice_add(browser, notice, promise);
    }
}
