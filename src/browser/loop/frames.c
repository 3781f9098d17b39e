#include "browser/loop/frames.h"

#include "browser/loop/requests.h"
#include "browser/loop/timers.h"
#include "web/events/target.h"

#define REFRESH_PERIOD (SECOND / 60)
/* A page at rest gets the current refresh's frame, once the compositor has heard of the wish. */
#define WAKING_DELAY MILLISECOND
/* Between two frames, whose time stamps always differ. */
#define SHORTEST_GAP (100 * MICROSECOND)
/* After this long without a frame, Chromium lets one overtake all tasks. */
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
    frames->wanted = now;
    wait_begin_until(browser->loop, &frames->wait, WAIT_FRAME, "the next frame", frames->due - now,
                     frames->due);
}

static bool chooses_other_moment(Browser *browser, const char *label) {
    return loop_decide(browser->loop, (Decision){DECISION_FRAME, label, 1});
}

/* The first frame after a rest may come at any moment of a refresh. So it can be put off until
 * after the tasks at hand or, if there are none, after the next timer. */
static bool put_off_first_frame(Browser *browser, Time now) {
    Frames *frames = &browser->frames;
    bool is_busy = browser->engine->depth > 0 || browser_next_queue(browser);
    Time passed = is_busy ? now : time_max(now, timers_deadline(browser->loop));
    if (frames->animating || passed >= frames->wanted + REFRESH_PERIOD ||
        !chooses_other_moment(browser, "the frame came after the next task"))
        return false;
    frames->due = passed + WAKING_DELAY;
    return true;
}

void frames_queue_if_due(Browser *browser, Time now) {
    Frames *frames = &browser->frames;
    if (now < frames->due || put_off_first_frame(browser, now)) return;
    if (loop_choose_unusual(browser->loop, "the frame came one refresh late")) {
        frames->due = now + REFRESH_PERIOD;
        frames->animating = true;
        return;
    }
    list_append(&browser_queue(browser, PRIORITY_ORDINARY)->tasks, &frames->turn.link);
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
    if (!browser->frames.ended_rest ||
        !chooses_other_moment(browser, "the second frame came before the next task"))
        return false;
    loop_elapse(browser->loop, SHORTEST_GAP);
    return true;
}

/* Whether Chromium ranks the frame above every task, even a `user-blocking` one. */
static bool is_urgent(const Browser *browser) {
    const Frames *frames = &browser->frames;
    return frames->input || loop_peek_time(browser->loop) - frames->latest > STARVATION;
}

void frames_answer_input(Browser *browser) {
    browser->frames.input = loop_peek_time(browser->loop);
    frames_render(browser);
}

/* Chromium draws its answer to an input within a refresh, also if no callback wants that frame. */
static void forget_answered_input(Browser *browser) {
    Frames *frames = &browser->frames;
    if (frames->input && loop_peek_time(browser->loop) > frames->input + REFRESH_PERIOD)
        frames->input = 0;
}

bool frames_go_next(Browser *browser, const TaskQueue *queue) {
    static const char early[] = "the frame came before the next task";
    Frames *frames = &browser->frames;
    if (!frames->wait.active) forget_answered_input(browser);
    if (!queue || !frames->wait.active) return false;
    Task *next = container_of(queue->tasks.next, Task, link);
    bool is_queued = frames->due == TIME_NEVER;
    if (next == &frames->turn || (is_queued && is_urgent(browser))) return true;
    if (queue == browser_queue(browser, PRIORITY_BLOCKING) ||
        queue == browser_queue(browser, PRIORITY_BLOCKING_CONTINUATION))
        return is_urgent(browser) && chooses_other_moment(browser, early);
    return frames->animating ? second_frame_is_early(browser) || outwaits_timer(browser, next)
                             : loop_choose_unusual(browser->loop, early);
}

void frames_render(Browser *browser) {
    Frames *frames = &browser->frames;
    Loop *loop = browser->loop;
    if (!frames->wait.active) return;
    list_remove(&frames->turn.link);
    wait_end(loop, &frames->wait);
    frames->due = TIME_NEVER;
    frames->input = 0;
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
