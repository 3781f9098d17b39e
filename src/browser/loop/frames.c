#include "browser/loop/frames.h"

#include "browser/loop/requests.h"
#include "browser/loop/timers.h"
#include "web/events/target.h"

#define REFRESH_PERIOD (SECOND / 60)
/* A page at rest gets the current refresh's frame, once the compositor has heard of the wish. */
#define WAKING_DELAY MILLISECOND
/* Between two frames, whose time stamps always differ. */
#define SHORTEST_GAP (100 * MICROSECOND)
/* After this long without a frame, Chromium lets one overtake the ordinary tasks. */
#define STARVATION (100 * MILLISECOND)

void frames_init(Browser *browser) {
    Frames *frames = &browser->frames;
    queue_init(&frames->requests.queue, "animation");
    task_init(&frames->turn, NULL);
    frames->due = TIME_NEVER;
    frames->latest = browser->agent->time_origin - REFRESH_PERIOD;
}

void frames_close(Browser *browser) {
    list_remove(&browser->frames.turn.link);
    requests_close(browser->loop, &browser->frames.requests);
}

static void frames_want(Browser *browser) {
    Frames *frames = &browser->frames;
    if (frames->wait.active) return;
    Time now = loop_peek_time(browser->loop);
    frames->animating = frames->rendering;
    frames->due = time_max(frames->latest + REFRESH_PERIOD, now + WAKING_DELAY);
    wait_begin_until(browser->loop, &frames->wait, WAIT_FRAME, "the next frame", frames->due - now,
                     frames->due);
}

void frames_queue_if_due(Browser *browser, Time now) {
    Frames *frames = &browser->frames;
    if (now < frames->due) return;
    if (loop_choose_unusual(browser->loop, "the frame came one refresh late")) {
        frames->due = now + REFRESH_PERIOD;
        frames->animating = true;
        return;
    }
    bool starved = now - frames->latest > STARVATION;
    TaskQueue *queue = browser_queue(browser, starved ? PRIORITY_BLOCKING : PRIORITY_ORDINARY);
    list_append(&queue->tasks, &frames->turn.link);
    frames->due = TIME_NEVER;
}

/* During an animation the next refresh is known, and only a timer that is late can lose to it. */
static bool outwaits_timer(Browser *browser, Task *task) {
    Time due = browser->frames.due;
    const PageTimer *timer = page_timer_of(task);
    if (due == TIME_NEVER || !timer || timer->delay == 0 ||
        !loop_choose_unusual(browser->loop, "the timer was late for the frame"))
        return false;
    loop_sleep(browser->loop, due);
    return true;
}

/* The first frame after a rest is given at once, anywhere within a refresh. So the next refresh may
 * be a moment later. */
static bool second_frame_is_early(Browser *browser) {
    static const char label[] = "the second frame came before the next task";
    if (!browser->frames.ended_rest || !loop_ask_strategy(browser->loop, DECISION_FRAME, label))
        return false;
    loop_notify(browser->loop, .type = LOOP_DELAY, .label = label);
    loop_elapse(browser->loop, SHORTEST_GAP);
    return true;
}

bool frames_go_next(Browser *browser, const TaskQueue *queue) {
    Frames *frames = &browser->frames;
    if (!queue || !frames->wait.active) return false;
    Task *next = container_of(queue->tasks.next, Task, link);
    if (next == &frames->turn) return true;
    if (queue == browser_queue(browser, PRIORITY_BLOCKING) ||
        queue == browser_queue(browser, PRIORITY_BLOCKING_CONTINUATION))
        return false;
    return frames->animating
               ? second_frame_is_early(browser) || outwaits_timer(browser, next)
               : loop_choose_unusual(browser->loop, "the frame came before the next task");
}

void frames_render(Browser *browser) {
    Frames *frames = &browser->frames;
    Loop *loop = browser->loop;
    if (!frames->wait.active) return;
    list_remove(&frames->turn.link);
    wait_end(loop, &frames->wait);
    frames->due = TIME_NEVER;
    frames->ended_rest = !frames->animating;
    /* The screen keeps its rhythm through an animation. After a rest, its phase is anyone's guess.
     */
    Time now = loop_peek_time(loop), late = (now - frames->latest) % REFRESH_PERIOD;
    frames->latest = frames->animating && now - late > frames->latest ? now - late : now;

    loop_enter_phase(loop, "animation");
    frames->rendering = true;
    for (int32_t last_id = frames->requests.last_id; requests_have_due(&frames->requests, last_id);)
        browser_run_first(browser, &frames->requests.queue);
    frames->rendering = false;
    loop_enter_phase(loop, "render");
}

static void animation_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    double stamp = agent_time_stamp(browser->agent, browser->frames.latest);
    request_call(loop, container_of(task, Request, task),
                 JS_NewFloat64(browser->engine->ctx, stamp));
}

static JSValue request_frame(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const TaskType type = {"requestAnimationFrame", animation_run, request_drop};
    if (!require_global(ctx, self)) return JS_EXCEPTION;
    Request *request = requests_add(ctx, &browser_of(ctx)->frames.requests, &type, argv[0]);
    if (!request) return JS_EXCEPTION;
    frames_want(browser_of(ctx));
    return JS_NewInt32(ctx, request->id);
}

static JSValue cancel_frame(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return requests_cancel(ctx, &browser_of(ctx)->frames.requests, argv[0]);
}

static const JSCFunctionListEntry functions[] = {
    METHOD("requestAnimationFrame", 1, request_frame),
    METHOD("cancelAnimationFrame", 1, cancel_frame),
};

const Members frame_members = MEMBERS(functions);
