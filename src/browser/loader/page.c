#include "browser/loader/page.h"

#include "browser/dom/ui_events.h"
#include "browser/loader/scripts.h"
#include "browser/loop/errors.h"

static void set_ready_state(JSContext *ctx, const char *state) {
    dom_of(ctx)->ready_state = state;
    event_fire_plain(ctx, &dom_of(ctx)->document->target, "readystatechange", 0);
}

/* These go to the window, but name the document as their target. */
static void fire_for_document(JSContext *ctx, const EventClass *class, const char *type,
                              unsigned flags) {
    Event *event = event_new(ctx, class, type, flags | EVENT_KEEPS_TARGET);
    if (event) event->target = node_value(ctx, dom_of(ctx)->document);
    event_fire(ctx, target_global(ctx), event);
}

void page_advance_later(Browser *browser) {
    browser_post(browser, PRIORITY_ORDINARY, &browser->page->next_step.arrival, NULL);
}

/* At a script, the parser may let the tasks that are ready go first. */
static bool pauses(Browser *browser) {
    if (queue_is_empty(&browser->loop->ready) ||
        !loop_choose_unusual(browser->loop, "the parser paused at a script"))
        return false;
    page_advance_later(browser);
    return true;
}

/* Chromium usually ends parsing in a task of its own, so the scripts' zero-delay timers come first.
 */
static void end_parsing(Browser *browser) {
    Page *page = browser->page;
    Loop *loop = browser->loop;
    builder_free(browser->engine->ctx, &page->builder);
    bytes_free(&page->html);
    page->stage = STAGE_PARSED;
    if (!queue_is_empty(&loop->ready) &&
        loop_choose_unusual(loop, "parsing ended without a pause")) {
        engine_checkpoint(browser->engine);
        page_advance(browser);
    } else if (loop_is_alive(loop) && loop_choose_unusual(loop, "the end of the page came late")) {
        download_start(browser, &page->next_step, "the end of the page",
                       browser_url(browser->agent));
    } else {
        page_advance_later(browser);
    }
}

static void parse(Browser *browser) {
    Page *page = browser->page;
    JSContext *ctx = browser->engine->ctx;
    while (list_is_empty(&page->blocking) && !browser->engine->stopped) {
        if (!builder_run(ctx, &page->builder)) {
            errors_give_up(browser, browser_url(browser->agent));
            return;
        }
        if (!page->builder.script) {
            end_parsing(browser);
            return;
        }
        engine_checkpoint(browser->engine);
        script_parsed(browser, page->builder.script, page->builder.script_line);
        if (scripts_are_awaited(&page->blocking)) return;
        bool has_paused = !list_is_empty(&page->blocking) && pauses(browser);
        scripts_run_arrived(browser, &page->blocking); /* one that had been preloaded */
        if (has_paused || pauses(browser)) return;
    }
}

void page_advance(Browser *browser) {
    Page *page = browser->page;
    JSContext *ctx = browser->engine->ctx;
    if (task_is_queued(&page->next_step.arrival)) return;
    if (page->stage == STAGE_PARSING) {
        parse(browser);
        return;
    }
    if (page->stage == STAGE_PARSED) {
        page->stage = STAGE_DEFERRED_SCRIPTS;
        set_ready_state(ctx, "interactive");
    }
    if (page->stage == STAGE_DEFERRED_SCRIPTS && scripts_run_arrived(browser, &page->deferred)) {
        page->stage = STAGE_LAST_SCRIPTS;
        event_fire_plain(ctx, &dom_of(ctx)->document->target, "DOMContentLoaded", EVENT_BUBBLES);
    }
    if (page->stage == STAGE_LAST_SCRIPTS && list_is_empty(&page->in_order) &&
        list_is_empty(&page->as_they_come) && !page->assets_awaited) {
        page->stage = STAGE_LOAD_EVENT;
        set_ready_state(ctx, "complete");
        fire_for_document(ctx, &event_class, "load", 0);
        fire_for_document(ctx, &page_transition_event_class, "pageshow",
                          EVENT_BUBBLES | EVENT_CANCELABLE);
        page->stage = STAGE_LOADED;
    }
}

static void next_step_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    download_end(loop, &browser->page->next_step);
    page_advance(browser);
}

static bool page_init(JSContext *ctx, void *state) {
    static const TaskType next_step = {"parse HTML", next_step_run};
    Page *page = state;
    task_init(&page->next_step.arrival, &next_step);
    Link *lists[] = {&page->blocking, &page->deferred, &page->in_order, &page->as_they_come};
    for (size_t i = 0; i < countof(lists); i++)
        list_init(lists[i]);
    return true;
}

static void page_close(JSContext *ctx, void *state) {
    Page *page = state;
    download_end(loop_of(ctx), &page->next_step);
    scripts_close(ctx, page);
    builder_free(ctx, &page->builder);
    bytes_free(&page->html);
}

bool page_install(Browser *browser, const DomHooks *hooks) {
    static const StateType type = {sizeof(Page), page_init, page_close};
    JSContext *ctx = browser->engine->ctx;
    browser->page = dom_install(ctx, hooks) ? engine_state(ctx, &type) : NULL;
    return browser->page != NULL;
}
