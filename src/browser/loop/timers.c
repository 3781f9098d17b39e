#include "browser/loop/timers.h"

#include <math.h>

#include "engine/bind/values.h"
#include "engine/modules/source.h"
#include "web/events/target.h"

enum {
    UNCLAMPED_NESTING = 6,
    MOST_DELAYED_IN_A_ROW = 3,
    CLAMPED_DELAY = 4 * MILLISECOND,
    LONGEST_EXACT_DELAY = 32 * MILLISECOND,
    LEEWAY = 4 * MILLISECOND
};

/* Marks the place that a task of scheduler.postTask() would have among the ordinary tasks. */
static const TaskType bookmark_type = {"bookmark"};

void page_timer_free(Browser *browser, PageTimer *timer) {
    JSContext *ctx = browser->engine->ctx;
    timer_stop(browser->loop, &timer->timer);
    list_remove(&timer->bookmark.link);
    if (browser->timers.searched_to == timer) browser->timers.searched_to = NULL;
    if (!timer->cleared) table_remove(&browser->timers.by_id, (uint64_t)timer->id);
    timer->cleared = true;
    if (timer->running) return;
    JS_FreeValue(ctx, timer->handler);
    for (int i = 0; i < timer->argc; i++)
        JS_FreeValue(ctx, timer->argv[i]);
    js_free(ctx, timer);
}

static void page_timer_drop(Task *task, Loop *loop) {
    page_timer_free(browser_of_loop(loop), container_of(task, PageTimer, timer.task));
}

static void note_queued(Browser *browser, PageTimer *timer) {
    timer->sequence = ++browser->timers.last_sequence;
    if (timer->kind == TIMER_SCHEDULED)
        list_append(&browser_queue(browser, PRIORITY_ORDINARY)->tasks, &timer->bookmark.link);
}

void page_timers_pass_bookmarks(Browser *browser) {
    TaskQueue *queue = browser_queue(browser, PRIORITY_ORDINARY);
    while (!queue_is_empty(queue) && ((Task *)queue->tasks.next)->type == &bookmark_type)
        queue_shift(queue);
}

/* A delay of zero does not wait for the clock: it keeps its place among the other tasks. */
static bool page_timer_arm(Browser *browser, PageTimer *timer, bool again) {
    Loop *loop = browser->loop;
    if (timer->nesting > UNCLAMPED_NESTING) timer->delay = time_max(timer->delay, CLAMPED_DELAY);
    if (timer->delay == 0) {
        Wait *wait = &timer->timer.wait;
        timer->timer.deadline = loop_peek_time(loop);
        wait_begin_until(loop, wait, WAIT_TIMER, timer->label, 0, timer->timer.deadline);
        browser_post(browser, timer->priority, &timer->timer.task, wait);
        note_queued(browser, timer);
        return true;
    }
    /* An interval keeps its rhythm, and drops the ticks that it has missed. */
    Time now = loop_now_for_timer(loop, timer->delay);
    Time late = again ? (now - timer->timer.deadline) % timer->delay : 0;
    if (timer_start(loop, &timer->timer, timer->label, now, timer->delay - late)) return true;
    JS_ThrowOutOfMemory(browser->engine->ctx);
    return false;
}

static void run_string(Engine *engine, JSValueConst text) {
    JSContext *ctx = engine->ctx;
    SourceText source = {.name = "<timer>", .kind = SOURCE_SCRIPT};
    source.text = JS_ToCStringLen(ctx, &source.size, text);
    if (source.text)
        JS_FreeValue(ctx, engine_evaluate(engine, source_compile(ctx, &source)));
    else
        engine_report_exception(engine);
    JS_FreeCString(ctx, source.text);
}

static void page_timer_call(Browser *browser, PageTimer *timer) {
    Engine *engine = browser->engine;
    JSContext *ctx = engine->ctx;
    if (timer->kind == TIMER_HIDDEN || timer->kind == TIMER_TRAVERSAL) {
        JSValue result = JS_Call(ctx, timer->handler, JS_UNDEFINED, 0, NULL);
        if (JS_IsException(result)) engine_report_exception(engine);
        JS_FreeValue(ctx, result);
    } else if (timer->kind == TIMER_SCHEDULED) {
        engine_call_in_steps(browser->engine, timer->handler, 0, NULL);
    } else if (JS_IsString(timer->handler)) {
        run_string(engine, timer->handler);
    } else {
        engine_call(engine, timer->handler, target_global(ctx)->object, timer->argc, timer->argv);
    }
}

static void page_timer_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    PageTimer *timer = container_of(task, PageTimer, timer.task);
    PageTimers *timers = &browser->timers;
    wait_end(loop, &timer->timer.wait);
    if (timers->searched_to == timer) timers->searched_to = NULL;
    timer->running = true;
    timers->nesting = timer->nesting;

    /* Chromium sets an interval's next tick before it calls this one. */
    bool repeats = timer->kind == TIMER_REPEATING;
    if (repeats) {
        timer->nesting += timer->nesting <= UNCLAMPED_NESTING;
        repeats = page_timer_arm(browser, timer, true);
        if (!repeats) engine_report_exception(browser->engine);
    }
    page_timer_call(browser, timer);
    engine_checkpoint(browser->engine); /* its microtasks share its nesting */

    timers->nesting = 0;
    timer->running = false;
    if (!repeats || timer->cleared) page_timer_free(browser, timer);
}

static const TaskType page_timer_type = {"timer", page_timer_run, page_timer_drop};

PageTimer *page_timer_of(Task *task) {
    return task->type == &page_timer_type ? container_of(task, PageTimer, timer.task) : NULL;
}

JSValue page_timer_start(Browser *browser, const PageTimer *model, JSValueConst *argv) {
    JSContext *ctx = browser->engine->ctx;
    PageTimers *timers = &browser->timers;
    PageTimer *timer = js_malloc(ctx, sizeof *timer + (size_t)model->argc * sizeof(JSValue));
    if (!timer) {
        JS_FreeValue(ctx, model->handler);
        return JS_EXCEPTION;
    }
    *timer = *model;
    for (int i = 0; i < timer->argc; i++)
        timer->argv[i] = JS_DupValue(ctx, argv[i]);
    task_init(&timer->timer.task, &page_timer_type);
    task_init(&timer->bookmark, &bookmark_type);
    if (timer->kind >= TIMER_SCHEDULED) {
        timer->id = -(int64_t)++timers->last_sequence;
    } else {
        do
            timer->id = timers->last_id = timers->last_id % INT32_MAX + 1;
        while (table_get(&timers->by_id, (uint64_t)timer->id));
    }
    bool listed = table_put(&timers->by_id, (uint64_t)timer->id, timer);
    if (listed && page_timer_arm(browser, timer, false)) return JS_NewInt64(ctx, timer->id);
    page_timer_free(browser, timer);
    return JS_ThrowOutOfMemory(ctx);
}

static void queue_due(Browser *browser, Timer *due) {
    Loop *loop = browser->loop;
    PageTimer *timer = page_timer_of(&due->task);
    if (!timer) { /* an idle callback's timeout */
        queue_push(loop, browser_queue(browser, PRIORITY_ORDINARY), &due->task, &due->wait);
    } else if (timer->kind == TIMER_TRAVERSAL &&
               loop_choose_unusual(loop, "the history moved late")) {
        source_deliver(loop, &browser->traversals, &due->task);
    } else {
        queue_push(loop, browser_queue(browser, timer->priority), &due->task, &due->wait);
        note_queued(browser, timer);
    }
}

void page_timers_queue_due(Browser *browser, Time now) {
    for (Timer *due; (due = timers_take_earliest(browser->loop, now));)
        queue_due(browser, due);
}

static PageTimer *as_delayed_timer(Link *link) {
    PageTimer *timer = page_timer_of(container_of(link, Task, link));
    return timer && timer->delay > 0 ? timer : NULL;
}

/* The first task of the ordinary queue that had no delay, or NULL. It goes on from where it last
 * stopped, since a great many timers can be due at once. */
static Task *first_undelayed(Browser *browser, TaskQueue *queue) {
    PageTimers *timers = &browser->timers;
    PageTimer *known = timers->searched_to;
    bool is_in_queue = known && known->priority == PRIORITY_ORDINARY;
    for (Link *link = is_in_queue ? &known->timer.task.link : queue->tasks.next;
         link != &queue->tasks; link = link->next) {
        Task *task = container_of(link, Task, link);
        PageTimer *delayed = as_delayed_timer(link);
        if (delayed)
            timers->searched_to = delayed;
        else if (task->type != &bookmark_type && task != &browser->frames.turn)
            return task;
    }
    return NULL;
}

void page_timers_take_turns(Browser *browser, TaskQueue *queue) {
    const Decision turn_was_taken = {DECISION_TIMER_RUN, "a task of Chromium's own had the turn",
                                     1};
    PageTimers *timers = &browser->timers;
    bool is_delayed =
        queue == browser_queue(browser, PRIORITY_ORDINARY) && as_delayed_timer(queue->tasks.next);
    Task *waiting = is_delayed ? first_undelayed(browser, queue) : NULL;
    if (!waiting) {
        timers->delayed_in_a_row = 0;
    } else if (timers->delayed_in_a_row < MOST_DELAYED_IN_A_ROW) {
        timers->delayed_in_a_row++;
    } else if (loop_decide(browser->loop, turn_was_taken)) {
        timers->delayed_in_a_row = 1;
    } else {
        timers->delayed_in_a_row = 0;
        list_remove(&waiting->link);
        list_prepend(&queue->tasks, &waiting->link);
    }
}

static Time delay_from_ms(double ms) {
    return (Time)(fmin(fmax(ms, 0), (double)UINT32_MAX) * MILLISECOND);
}

Time lenient_delay_from_ms(double ms) {
    Time delay = delay_from_ms(ms);
    if (delay == 0 || delay >= LONGEST_EXACT_DELAY) return delay;
    /* The leeway shrinks as the delay nears the limit, so that a shorter delay still ends first. */
    return delay + LEEWAY * (LONGEST_EXACT_DELAY - delay) / LONGEST_EXACT_DELAY;
}

bool page_timers_start_hidden(Agent *agent, JSValueConst function, double delay) {
    PageTimer model = {.kind = TIMER_HIDDEN,
                       PRIORITY_ORDINARY,
                       "the browser's timer",
                       .delay = lenient_delay_from_ms(delay),
                       .handler = JS_DupValue(agent->engine.ctx, function)};
    return !JS_IsException(page_timer_start(agent->host_state, &model, NULL));
}

static JSValue set_timer(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                         int kind) {
    Browser *browser = browser_of(ctx);
    PageTimer model = {.kind = (TimerKind)kind,
                       PRIORITY_ORDINARY,
                       kind == TIMER_ONCE ? "setTimeout" : "setInterval"};
    if (!require_global(ctx, self) || !require_arguments(ctx, model.label, argc, 1))
        return JS_EXCEPTION;
    int32_t ms;
    model.handler =
        JS_IsFunction(ctx, argv[0]) ? JS_DupValue(ctx, argv[0]) : JS_ToString(ctx, argv[0]);
    if (JS_IsException(model.handler) || JS_ToInt32(ctx, &ms, optional_argument(argc, argv, 1))) {
        JS_FreeValue(ctx, model.handler);
        return JS_EXCEPTION;
    }
    model.delay = delay_from_ms(ms);
    model.nesting = browser->timers.nesting + (browser->timers.nesting <= UNCLAMPED_NESTING);
    model.argc = argc > 2 ? argc - 2 : 0;
    return page_timer_start(browser, &model, model.argc ? argv + 2 : NULL);
}

static JSValue clear_timer(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Browser *browser = browser_of(ctx);
    int32_t id;
    if (!require_global(ctx, self) || JS_ToInt32(ctx, &id, optional_argument(argc, argv, 0)))
        return JS_EXCEPTION;
    PageTimer *timer = id > 0 ? table_get(&browser->timers.by_id, (uint64_t)id) : NULL;
    if (timer) page_timer_free(browser, timer);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry timer_functions[] = {
    METHOD_MAGIC("setTimeout", 1, set_timer, TIMER_ONCE),
    METHOD_MAGIC("setInterval", 1, set_timer, TIMER_REPEATING),
    METHOD("clearTimeout", 0, clear_timer),
    METHOD("clearInterval", 0, clear_timer),
};

const Members timer_members = MEMBERS(timer_functions);
