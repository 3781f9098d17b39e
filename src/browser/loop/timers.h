/* setTimeout() and setInterval() by the HTML standard, and the scheduler's tasks, which are timers
 * with a priority. */
#ifndef GYRE_BROWSER_LOOP_TIMERS_H
#define GYRE_BROWSER_LOOP_TIMERS_H

#include "browser/loop/state.h"
#include "web/interface.h"

typedef enum TimerKind {
    TIMER_ONCE,
    TIMER_REPEATING,
    TIMER_SCHEDULED, /* a task of the scheduler's */
    TIMER_TRAVERSAL, /* a hidden one that stands for the answer of the browser's own process */
    TIMER_HIDDEN     /* see page_timers_start_hidden() */
} TimerKind;

typedef struct PageTimer {
    Timer timer;
    TimerKind kind;
    Priority priority;
    const char *label;
    int64_t id;        /* negative for those that clearTimeout() must not reach */
    uint64_t sequence; /* of its place in a queue */
    Task bookmark;     /* where it would be in the ordinary queue, should its priority change */
    int nesting;
    Time delay;
    bool running, cleared;
    JSValue handler; /* a function, or the text of a script */
    int argc;
    JSValue argv[];
} PageTimer;

extern const Members timer_members;

/* Consumes the model's handler. `argv` has the model's `argc` values. Gives the id. */
JSValue page_timer_start(Browser *browser, const PageTimer *model, JSValueConst *argv);
void page_timer_free(Browser *browser, PageTimer *timer);
/* NULL if the task is of another kind. */
PageTimer *page_timer_of(Task *task);
/* Only a short setTimeout() is exact in Chromium. Other delays have leeway, and so lose to it. */
Time lenient_delay_from_ms(double ms);

void page_timers_queue_due(Browser *browser, Time now);
/* Before a task is picked. The ordinary queue also holds marks, which must not run. */
void page_timers_pass_bookmarks(Browser *browser);
/* Before a task of `queue` runs. Chromium lets only three timers with a delay run in a row while
 * another task is waiting, so this may move that task to the front. */
void page_timers_take_turns(Browser *browser, TaskQueue *queue);
/* A Host's `start_hidden_timer`. The function is gyre's own, and stands where a browser has native
 * code: the stack counts as empty, so microtasks follow each listener of an event that it fires. */
bool page_timers_start_hidden(Agent *agent, JSValueConst function, double delay);

#endif
