#include "browser/user/user.h"

#include "browser/loader/page.h"
#include "browser/loop/errors.h"
#include "browser/loop/exchanges.h"
#include "browser/loop/frames.h"
#include "browser/user/action_name.h"
#include "browser/user/focus_upkeep.h"
#include "browser/user/keyboard.h"
#include "browser/user/pointer.h"
#include "engine/bind/values.h"

/* How long a page that is still busy must print nothing. */
#define QUIET_TIME (450 * MILLISECOND)
/* How long the server's response is waited for: a long poll has none for minutes. */
#define LONGEST_RESPONSE_WAIT (5 * SECOND)

enum {
    TURNS_BETWEEN_STROKES = 100 /* at most: tasks may queue each other for ever */
};

typedef struct User {
    const gyre_action *action; /* the one that is next, or under way */
    Bytes strokes;             /* of that action, once it is under way */
    size_t strokes_done;
    Wait wait;

    Time last_act;    /* or when the page was loaded; 0 before that */
    Time quiet_since; /* no earlier than that */
    int turns_left;   /* for the tasks that are ready, before the next stroke */
    bool is_due;      /* however busy the page is */
    bool was_early;   /* at some point of this run */
} User;

static const char *const action_labels[] = {"click", "type", "press"};

static const Stroke *next_stroke(const User *user) {
    return (const Stroke *)user->strokes.data + user->strokes_done;
}

/* The action's name, or in the middle of typing "the `r` of `car`". Empty unless it is observed. */
static Bytes name_next_step(const Browser *browser) {
    const User *user = browser->user;
    Bytes name = {0};
    if (!browser->loop->observer) return name;
    if (user->strokes_done)
        bytes_printf(&name, "the `%s` of `%s`", next_stroke(user)->key.name, user->action->text);
    else
        action_name(browser->agent->settings->actions, user->action, &name);
    return name;
}

/* When the next action comes */

static bool is_present(const Browser *browser) {
    return browser->user && browser->user->action->text && browser->page->stage == STAGE_LOADED;
}

/* A page that only awaits results is not taken for quiet just because the explorer delays one. */
static Time quiet_deadline(const Browser *browser) {
    const Loop *loop = browser->loop;
    const Strategy *strategy = loop->scheduler->strategy;
    Time deadline = time_max(browser->agent->last_output, browser->user->quiet_since) + QUIET_TIME;
    /* Not one expression: GCC 14.2 would read the delay even if there is no strategy. */
    if (!strategy || timers_deadline(loop) != TIME_NEVER) return deadline;
    return deadline + strategy->max_delay;
}

static bool has_work_at_hand(Browser *browser) {
    return browser_next_queue(browser) || !queue_is_empty(&browser->idle.requests.queue) ||
           focus_upkeep_deadline(browser) != TIME_NEVER;
}

Time user_deadline(Browser *browser) {
    if (!is_present(browser)) return TIME_NEVER;
    bool is_busy = loop_is_alive(browser->loop) || has_work_at_hand(browser);
    return browser->user->is_due || !is_busy ? TIME_AT_ONCE : quiet_deadline(browser);
}

bool user_is_due(Browser *browser) {
    Time deadline = user_deadline(browser);
    return deadline != TIME_NEVER && deadline <= loop_peek_time(browser->loop);
}

/* Nobody hurries to use what is not there yet. */
static bool sees_target(Browser *browser) {
    JSContext *ctx = browser->engine->ctx;
    const gyre_action *action = browser->user->action;
    if (action->kind == GYRE_ACTION_CLICK) return pointer_can_use(ctx, action->text);
    return action->kind == GYRE_ACTION_PRESS || keyboard_can_type(ctx);
}

/* What the page waits for, and the user would notice most; NULL if that is anything else. */
static const Wait *first_awaited(const Browser *browser) {
    const Wait *response = exchanges_first_awaited(browser);
    if (response) return response;
    if (!queue_is_empty(&browser->downloads))
        return &container_of(browser->downloads.tasks.next, Download, arrival.link)->source.wait;
    const Timer *timer = timers_first(browser->loop);
    return timer ? &timer->wait : NULL;
}

static bool chooses_to_be_early(Browser *browser) {
    static const char label[] = "the user acted early";
    if (!loop_ask_strategy(browser->loop, DECISION_ACTION, label)) return false;
    const Wait *overtaken = first_awaited(browser);
    Bytes name = name_next_step(browser);
    loop_notify(browser->loop, .type = LOOP_DELAY, .label = label, .text = bytes_text(&name),
                .size = name.size, .id = overtaken ? overtaken->id : 0);
    bytes_free(&name);
    return true;
}

static bool chooses_to_pause(Browser *browser) {
    static const char label[] = "the user paused";
    if (!loop_ask_strategy(browser->loop, DECISION_ACTION, label)) return false;
    Bytes name = name_next_step(browser), sentence = {0};
    bytes_printf(&sentence, "%s before %s", label, bytes_text(&name));
    loop_notify(browser->loop, .type = LOOP_DELAY, .label = label, .text = bytes_text(&sentence),
                .size = sentence.size, .flag = true);
    bytes_free(&sentence);
    bytes_free(&name);
    return true;
}

/* Whether nothing else can happen before what the strategy holds back must arrive. */
static bool only_awaits_late_exchanges(Browser *browser) {
    const Loop *loop = browser->loop;
    size_t late = exchanges_count_travelling(browser);
    return late && loop->holds == late + loop->holds_by_kind[WAIT_TIMER] &&
           timers_earliest(loop) > loop_peek_time(loop) + loop->scheduler->strategy->max_delay &&
           !has_work_at_hand(browser);
}

/* A person is slower than the tasks that are ready, and than a frame, but not than a request or a
 * timer. A response that is late is not waited for at all, so that one deviation is enough to put
 * it behind the actions that follow. */
static bool comes_early(Browser *browser) {
    const Loop *loop = browser->loop;
    size_t awaited = loop->holds - loop->holds_by_kind[WAIT_FRAME] - loop->holds_by_kind[WAIT_IDLE];
    if (!awaited || browser_next_queue(browser) || !sees_target(browser)) return false;
    return only_awaits_late_exchanges(browser) || chooses_to_be_early(browser);
}

void user_watch_page(Browser *browser) {
    if (!is_present(browser) || browser->user->is_due) return;
    User *user = browser->user;
    if (user->turns_left) {
        user->is_due = !browser_next_queue(browser) || user->turns_left == 1;
        user->turns_left = user->is_due ? 0 : user->turns_left - 1;
        return;
    }
    Time now = loop_peek_time(browser->loop);
    if (!user->last_act) user->last_act = user->quiet_since = now;
    if (now >= quiet_deadline(browser) && now < user->last_act + LONGEST_RESPONSE_WAIT &&
        exchanges_first_awaited(browser))
        user->quiet_since = now;
    if (browser->loop->scheduler->strategy && !user_is_due(browser) && comes_early(browser))
        user->is_due = user->was_early = true;
}

/* Acting */

/* A user who was early may have been ignored, so that the rest of the plan no longer fits. That is
 * no fault of the page's. */
static void click(Browser *browser) {
    JSContext *ctx = browser->engine->ctx;
    User *user = browser->user;
    const char *selector = user->action->text;
    ClickOutcome outcome = pointer_click(ctx, selector);
    if (outcome == CLICK_MISSING && user->was_early) {
        agent_printf(browser->agent, OUTPUT_STDERR,
                     "gyre: no element matches '%s' in this order, so the user stops\n", selector);
        while (user->action[1].text)
            user->action++;
        return;
    }
    if (outcome == CLICK_OUT_OF_REACH)
        agent_printf(browser->agent, OUTPUT_STDERR,
                     "gyre: '%s' is hidden or inert, so the click does nothing\n", selector);
    if (outcome == CLICK_MISSING) throw_error(ctx, NULL, "no element matches '%s'", selector);
    if (outcome == CLICK_MISSING || outcome == CLICK_FAILED) errors_give_up(browser, "--click");
}

static bool strike_next_key(JSContext *ctx, User *user) {
    const gyre_action *action = user->action;
    bool types = action->kind == GYRE_ACTION_TYPE;
    if (!user->strokes_done &&
        !(types ? strokes_of_text : strokes_of_keys)(ctx, action->text, &user->strokes))
        return false;
    if (!user->strokes.size) return true;
    const Stroke *stroke = next_stroke(user);
    user->strokes_done++;
    return keyboard_strike(ctx, stroke);
}

static void run_step(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    gyre_action_kind kind = browser->user->action->kind;
    if (kind == GYRE_ACTION_CLICK)
        click(browser);
    else if (!strike_next_key(browser->engine->ctx, browser->user))
        errors_give_up(browser, kind == GYRE_ACTION_TYPE ? "--type" : "--press");
}

static void begin_wait(Browser *browser) {
    User *user = browser->user;
    Bytes name = name_next_step(browser);
    user->wait = (Wait){.unreferenced = true};
    wait_begin(browser->loop, &user->wait, WAIT_USER, action_labels[user->action->kind], name.data);
    bytes_free(&name);
}

/* The strokes of one action follow each other at once, unless the user pauses in typing. Tasks get
 * in between only if the last has left nothing to draw. */
static void move_on(Browser *browser, bool has_drawn) {
    User *user = browser->user;
    bool has_more = user->strokes_done < user->strokes.size / sizeof(Stroke);
    bool may_pause =
        has_more && user->action->kind == GYRE_ACTION_TYPE && next_stroke(user)->kind != STROKE_UP;
    bool goes_on = has_more && !(may_pause && chooses_to_pause(browser));
    user->is_due = goes_on && has_drawn;
    user->turns_left = goes_on && !has_drawn ? TURNS_BETWEEN_STROKES : 0;
    if (!goes_on) wait_end(browser->loop, &user->wait);
    if (has_more) return;
    bytes_truncate(&user->strokes, 0);
    user->strokes_done = 0;
    user->action++;
}

void user_act(Browser *browser) {
    static const TaskType type = {"input", run_step};
    User *user = browser->user;
    const Dom *dom = dom_of(browser->engine->ctx);
    uint64_t changes = dom->version + dom->edits;
    Task task;
    task_init(&task, &type);
    if (!user->wait.active) begin_wait(browser);
    browser_run_now_for(browser, &task, &user->wait);
    user->last_act = user->quiet_since = loop_peek_time(browser->loop);
    bool draws = browser->frames.wait.active || dom->version + dom->edits != changes;
    /* After a user's input, Chromium holds other tasks back until it has drawn the answer. */
    frames_answer_input(browser);
    move_on(browser, draws);
}

static void close_user(JSContext *ctx, void *state) {
    User *user = state;
    wait_end(loop_of(ctx), &user->wait);
    bytes_free(&user->strokes);
}

bool user_install(Browser *browser) {
    static const StateType type = {sizeof(User), NULL, close_user};
    const gyre_action *actions = browser->agent->settings->actions;
    if (!actions->text) return true;
    browser->user = engine_state(browser->engine->ctx, &type);
    if (browser->user) browser->user->action = actions;
    return browser->user != NULL;
}
