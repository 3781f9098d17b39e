/* Timers of one duration form a list. A new timer is always due last, so the list needs no sorting.
 * A heap orders the lists. To start or stop a timer takes constant time, unless that adds or
 * removes a list. */
#ifndef GYRE_LOOP_TIMERS_H
#define GYRE_LOOP_TIMERS_H

#include "base/table.h"
#include "loop/wait.h"

typedef struct TimerList TimerList;

/* Waits in its list, and is then queued as a task. Set up with task_init() on zeroed memory. */
typedef struct Timer {
    Task task;
    Wait wait;
    TimerList *list; /* NULL unless it is still waiting */
    Time deadline;
} Timer;

typedef struct Timers {
    Table by_duration;
    TimerList **heap;
    size_t count, capacity;
    uint64_t next_sequence; /* breaks ties between lists */
} Timers;

/* Starts, or restarts, a timer. False when out of memory, and the timer is then stopped. The wait
 * stays active while the timer is queued: end it when the task runs. */
bool timer_start(Loop *loop, Timer *timer, const char *label, Time now, Time duration);
/* Stops a timer whether it waits, is queued or is neither. Does not call `drop`. */
void timer_stop(Loop *loop, Timer *timer);

/* The first list's expiry: the time at which the loop must next look at its timers. That may be
 * before any is due, if one was stopped, or after, if the list was put off. TIME_NEVER without
 * timers. */
Time timers_deadline(const Loop *loop);

/* The same for each of the `timers.count` lists, in no particular order. */
Time timers_list_deadline(const Loop *loop, size_t index);

/* The first deadline after `time` among the `most` oldest timers of that list, or TIME_NEVER. */
Time timers_list_deadline_after(const Loop *loop, size_t index, Time time, size_t most);

/* The first timer of the first list; NULL without timers. */
const Timer *timers_first(const Loop *loop);

/* When the first timer really is due. Looks at every list. */
Time timers_earliest(const Loop *loop);

/* For Node, which runs timers list by list: queues all the due timers of the list that expired
 * first. If some remain, the list is put off: it does not expire again before `not_before`. False
 * if no list has expired. */
bool timers_queue_list(Loop *loop, Time now, Time not_before, TaskQueue *queue);
/* The separate steps of that, for the list of one duration. The last two do nothing if there is no
 * such list. */
Time timers_first_duration(const Loop *loop);
bool timers_have_list(const Loop *loop, Time duration);
void timers_queue_due(Loop *loop, Time duration, Time now, TaskQueue *queue);
void timers_put_off(Loop *loop, Time duration, Time not_before);
/* For a browser, which runs timers by deadline: takes out the due timer with the earliest one, for
 * the caller to queue. NULL if none is due. */
Timer *timers_take_earliest(Loop *loop, Time now);

/* Drops every waiting timer. */
void timers_free(Loop *loop);

#endif
