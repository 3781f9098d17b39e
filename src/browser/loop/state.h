/* What the browser host keeps for one agent: a page, or a worker. */
#ifndef GYRE_BROWSER_LOOP_STATE_H
#define GYRE_BROWSER_LOOP_STATE_H

#include "browser/loop/browser.h"

/* Chromium's, most urgent first. A continuation is what follows scheduler.yield(). */
typedef enum Priority {
    PRIORITY_BLOCKING_CONTINUATION,
    PRIORITY_BLOCKING,
    PRIORITY_CONTINUATION,
    PRIORITY_ORDINARY,
    PRIORITY_BACKGROUND_CONTINUATION,
    PRIORITY_BACKGROUND,
    PRIORITY_COUNT
} Priority;

/* Callbacks that wait for a frame, or for an idle period; see requests.h. */
typedef struct Requests {
    TaskQueue queue;
    Table by_id;
    int32_t last_id;
} Requests;

typedef struct Frames {
    Requests requests;
    Wait wait;
    Time due;    /* TIME_NEVER unless a frame is wanted and not yet queued */
    Time wanted; /* when the first callback asked for it */
    Time input;  /* of a user, if no frame has been drawn since; else 0 */
    Time latest; /* the screen refresh at which the last frame began */
    Task turn;   /* a frame's place among the tasks */
    bool rendering, animating;
    bool ended_rest; /* the last frame was the first after a rest */
} Frames;

typedef struct Idle {
    Requests requests;
    Time not_before;
    Time period_end;
    int32_t period_last_id; /* a later request waits for the next period */
} Idle;

typedef struct PageTimers {
    Table by_id;
    int32_t last_id;
    uint64_t last_sequence;
    int nesting;          /* of the timer that is running; 0 outside one */
    int delayed_in_a_row; /* timers with a delay that have run while another task was waiting */
    /* NULL, or a timer in the ordinary queue that has only timers with a delay ahead of it. */
    struct PageTimer *searched_to;
} PageTimers;

/* With the page's server; see exchanges.h. */
typedef struct Exchanges {
    Link open; /* the oldest first */
    Table by_id;
    uint32_t last_id;
} Exchanges;

typedef struct Browser {
    Agent *agent;
    Engine *engine;
    Loop *loop;
    Bytes folder, url;

    TaskQueue queues[PRIORITY_COUNT]; /* see browser_queue() */
    TaskQueue downloads;              /* see downloads.h */
    Source traversals;                /* of the history, when they are late */
    PageTimers timers;
    Frames frames;
    Idle idle;
    Exchanges exchanges;
    Time last_task;                   /* when it ended; kept only for a page with a server */
    struct Page *page;                /* NULL in a worker */
    struct User *user;                /* NULL unless the page has actions */
    struct FocusUpkeep *focus_upkeep; /* NULL in a worker */
    Bytes cookies;                    /* a page's; see cookies.js */

    Table rejections; /* the promises whose `unhandledrejection` is still to come */
    bool reporting;   /* an `error` event is being dispatched */
    void (*error_sink)(Agent *agent, const UncaughtError *error); /* NULL in a page */
} Browser;

static inline Browser *browser_of(JSContext *ctx) {
    return agent_of(ctx)->host_state;
}

static inline Browser *browser_of_loop(Loop *loop) {
    return agent_of_loop(loop)->host_state;
}

/* The ordinary queue is the loop's own, so results and timers keep the order of their arrival. */
static inline TaskQueue *browser_queue(Browser *browser, Priority priority) {
    return priority == PRIORITY_ORDINARY ? &browser->loop->ready : &browser->queues[priority];
}

/* The most urgent queue that has a task, or NULL. */
TaskQueue *browser_next_queue(Browser *browser);
/* Queues a task, behind any frame that has fallen due. */
void browser_post(Browser *browser, Priority priority, Task *task, const Wait *wait);
/* Runs the first task of a queue, and then the microtasks. */
void browser_run_first(Browser *browser, TaskQueue *queue);
/* Runs a task ahead of all that are queued. */
void browser_run_now(Browser *browser, Task *task);
/* The same for one that answers `wait`. */
void browser_run_now_for(Browser *browser, Task *task, const Wait *wait);

#endif
