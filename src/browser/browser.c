/* The browser's policy. docs/hosts.md has it as a table. */
#include "browser/loop/browser.h"

#include "agent/server.h"
#include "browser/api/globals.h"
#include "browser/api/messaging/ports.h"
#include "browser/loader/address.h"
#include "browser/loader/assets.h"
#include "browser/loader/downloads.h"
#include "browser/loader/page.h"
#include "browser/loader/program.h"
#include "browser/loader/scripts.h"
#include "browser/loop/errors.h"
#include "browser/loop/exchanges.h"
#include "browser/loop/frames.h"
#include "browser/loop/idle.h"
#include "browser/loop/listening.h"
#include "browser/loop/rejection_events.h"
#include "browser/loop/timers.h"
#include "browser/user/focus_upkeep.h"
#include "browser/user/user.h"
#include "engine/bind/builtins.h"
#include "engine/core/jobs.h"
#include "engine/modules/modules.h"
#include "engine/rejections.h"

static void drain(Engine *engine) {
    if (jobs_are_pending(engine)) jobs_run(engine);
    if (rejections_are_pending(engine)) rejection_events_queue(browser_of(engine->ctx));
}

/* Timers and the next frame join the queues between tasks, in the order of their deadlines. */
static void queue_what_is_due(Browser *browser) {
    Loop *loop = browser->loop;
    Time frame = loop->frame_deadline = browser->frames.due;
    if (time_min(timers_deadline(loop), frame) == TIME_NEVER) return;
    Time now = loop_now_for_timer(loop, 0);
    page_timers_queue_due(browser, time_min(now, frame));
    frames_queue_if_due(browser, now);
    page_timers_queue_due(browser, now);
}

static bool has_task_in_sight(Browser *browser) {
    return browser_next_queue(browser) || !queue_is_empty(&browser->downloads);
}

static Time next_deadline(Agent *agent) {
    Browser *browser = agent->host_state;
    if (has_task_in_sight(browser)) return TIME_AT_ONCE;
    Time deadline = time_min(timers_deadline(browser->loop), browser->frames.due);
    deadline = time_min(deadline, time_min(idle_deadline(browser), user_deadline(browser)));
    return time_min(deadline, focus_upkeep_deadline(browser));
}

static bool has_work(Browser *browser) {
    bool is_waiting = loop_is_alive(browser->loop) && !listening_is_over(browser);
    return is_waiting || next_deadline(browser->agent) != TIME_NEVER;
}

static void wait_for_work(Browser *browser, Time deadline) {
    if (!has_work(browser)) return;
    loop_enter_phase(browser->loop, "wait");
    deadline = time_min(deadline, listening_deadline(browser));
    loop_poll(browser->loop, time_min(next_deadline(browser->agent), deadline));
}

static void gather_tasks(Browser *browser) {
    loop_poll(browser->loop, TIME_AT_ONCE);
    queue_what_is_due(browser);
    page_timers_pass_bookmarks(browser);
    focus_upkeep_queue_if_due(browser);
    user_watch_page(browser);
    downloads_let_arrive(browser);
}

static void run_task(Browser *browser, TaskQueue *queue) {
    page_timers_take_turns(browser, queue);
    loop_enter_phase(browser->loop, "task");
    browser_run_first(browser, queue);
}

static void render(Browser *browser) {
    focus_upkeep_autofocus(browser);
    frames_render(browser);
}

/* A turn does the first of these that it can. */
static bool turn(Agent *agent, Time deadline) {
    Browser *browser = agent->host_state;
    gather_tasks(browser);
    TaskQueue *queue = browser_next_queue(browser);

    if (user_is_due(browser))
        user_act(browser);
    else if (frames_go_next(browser, queue))
        render(browser);
    else if (queue)
        run_task(browser, queue);
    else if (!idle_run_next(browser))
        wait_for_work(browser, deadline);
    if (!has_task_in_sight(browser)) focus_upkeep_autofocus(browser);
    focus_upkeep_watch(browser);
    return has_work(browser);
}

static void start(Agent *agent, const Program *program) {
    if (agent->settings->server) server_start(agent->settings->server, agent);
    program_start(agent, program);
}

static void finish(Agent *agent) {
    if (agent->settings->server) server_finish(agent->settings->server);
}

static void queue_task(Agent *agent, Task *task, const Wait *wait) {
    browser_post(agent->host_state, PRIORITY_ORDINARY, task, wait);
}

static void browser_close(JSContext *ctx, void *state) {
    Browser *browser = state;
    if (!browser->loop) return;
    frames_close(browser);
    idle_close(browser);
    exchanges_close(browser);
    /* Dropped tasks take themselves out of the tables. */
    loop_drop_tasks(browser->loop);
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++)
        queue_drop_all(browser->loop, &browser->queues[priority]);
    queue_drop_all(browser->loop, &browser->downloads);
    table_free(&browser->timers.by_id);
    table_free(&browser->rejections);
    bytes_free(&browser->folder);
    bytes_free(&browser->url);
    bytes_free(&browser->cookies);
}

static JSValue follow_link(JSContext *ctx, DomNode *link) {
    return builtin_call(ctx, "browser/api/history", "followLink", 1, &link->target.object);
}

static const DomHooks dom_hooks = {
    .script_changed = script_changed,
    .asset_changed = asset_request,
    .follow_link = follow_link,
    .url = browser_url,
    .resolve_url = address_resolve,
};

static bool install_page(Browser *browser) {
    return page_install(browser, &dom_hooks) && focus_upkeep_install(browser) &&
           user_install(browser);
}

static bool install(Agent *agent) {
    static const StateType type = {sizeof(Browser), NULL, browser_close};
    static const char *const queue_names[PRIORITY_COUNT] = {
        "continuation", "user-blocking", "continuation", "task", "continuation", "background"};
    JSContext *ctx = agent->engine.ctx;
    Browser *browser = agent->host_state = engine_state(ctx, &type);
    if (!browser) return false;
    *browser = (Browser){agent, &agent->engine, &agent->engine.loop};
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++)
        queue_init(&browser->queues[priority], queue_names[priority]);
    browser->loop->ready.name = queue_names[PRIORITY_ORDINARY];
    queue_init(&browser->downloads, "download");
    list_init(&browser->exchanges.open);
    frames_init(browser);
    idle_init(browser);
    return modules_set_importer(ctx, "browser/loader/modules") &&
           (agent->worker || install_page(browser)) && browser_globals_install(browser);
}

static const WebRules browser_web_rules = {
    .module = "browser/web_host",
    .console_module = "web/console/page",
    .clock_grain = 5 * MICROSECOND,
    .abort_message = "signal is aborted without reason",
    .timeout_message = "signal timed out",
    .workers_stay_open = true,
};

const Host browser_host = {
    .kind = HOST_BROWSER,
    .name = "browser",
    .policy = {drain, errors_report},
    .install = install,
    .start = start,
    .turn = turn,
    .next_deadline = next_deadline,
    .finish = finish,
    .queue_task = queue_task,
    .start_hidden_timer = page_timers_start_hidden,
    .ports = &browser_port_rules,
    .web = &browser_web_rules,
};
