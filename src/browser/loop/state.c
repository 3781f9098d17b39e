/* How tasks enter the browser's queues, and leave them to run. */
#include "browser/loop/state.h"

#include "browser/loop/frames.h"
#include "browser/loop/rejection_events.h"

const char *browser_folder(const Agent *agent) {
    return bytes_text(&((const Browser *)agent->host_state)->folder);
}

const char *browser_url(const Agent *agent) {
    const Browser *browser = agent->host_state;
    return browser->url.size ? browser->url.data : PAGE_ORIGIN "/";
}

static bool set_text(Bytes *bytes, const char *text) {
    Bytes copy = {0};
    bytes_append_text(&copy, text);
    if (copy.failed) return false;
    bytes_free(bytes);
    *bytes = copy;
    return true;
}

bool browser_set_address(Agent *agent, const char *folder, const char *url) {
    Browser *browser = agent->host_state;
    return set_text(&browser->folder, folder) && set_text(&browser->url, url);
}

void browser_post(Browser *browser, Priority priority, Task *task, const Wait *wait) {
    rejection_events_queue_handled(browser);
    /* Frames come from another thread, so one can join the queue while a task is running. */
    if (browser->frames.due != TIME_NEVER)
        frames_queue_if_due(browser, loop_peek_time(browser->loop));
    queue_push(browser->loop, browser_queue(browser, priority), task, wait);
}

void browser_run_first(Browser *browser, TaskQueue *queue) {
    engine_run_task(browser->engine, queue_shift(queue), DRAIN_AFTER);
    if (browser->agent->settings->server) browser->last_task = loop_peek_time(browser->loop);
}

void browser_run_now(Browser *browser, Task *task) {
    browser_run_now_for(browser, task, NULL);
}

void browser_run_now_for(Browser *browser, Task *task, const Wait *wait) {
    TaskQueue *queue = browser_queue(browser, PRIORITY_ORDINARY);
    loop_enter_phase(browser->loop, "task");
    queue_push_front(browser->loop, queue, task, wait);
    browser_run_first(browser, queue);
}

TaskQueue *browser_next_queue(Browser *browser) {
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++)
        if (!queue_is_empty(browser_queue(browser, priority)))
            return browser_queue(browser, priority);
    return NULL;
}
