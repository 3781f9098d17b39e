#include "loop/timers.h"

#include <stdlib.h>

#include "loop/loop.h"

struct TimerList {
    Link timers; /* never empty */
    Time duration;
    Time expiry; /* as in Node, it stays when the first timer is stopped; that affects order */
    uint64_t sequence;
    size_t heap_index;
};

static bool expires_before(const TimerList *a, const TimerList *b) {
    return a->expiry != b->expiry ? a->expiry < b->expiry : a->sequence < b->sequence;
}

static void heap_place(Timers *timers, TimerList *list, size_t index) {
    timers->heap[index] = list;
    list->heap_index = index;
}

/* Puts `list` where it belongs, starting from the free place `index`. */
static void heap_settle(Timers *timers, TimerList *list, size_t index) {
    TimerList **heap = timers->heap;
    while (index > 0 && expires_before(list, heap[(index - 1) / 2])) {
        heap_place(timers, heap[(index - 1) / 2], index);
        index = (index - 1) / 2;
    }
    for (size_t child; (child = 2 * index + 1) < timers->count; index = child) {
        if (child + 1 < timers->count && expires_before(heap[child + 1], heap[child])) child++;
        if (!expires_before(heap[child], list)) break;
        heap_place(timers, heap[child], index);
    }
    heap_place(timers, list, index);
}

static bool heap_make_room(Timers *timers) {
    if (timers->count < timers->capacity) return true;
    size_t capacity = timers->capacity ? timers->capacity * 2 : 8;
    TimerList **heap = realloc(timers->heap, capacity * sizeof(TimerList *));
    if (!heap) return false;
    timers->heap = heap;
    timers->capacity = capacity;
    return true;
}

static TimerList *add_list(Timers *timers, Time duration, Time expiry) {
    TimerList *list = malloc(sizeof *list);
    if (!list || !heap_make_room(timers) ||
        !table_put(&timers->by_duration, (uint64_t)duration, list)) {
        free(list);
        return NULL;
    }
    *list =
        (TimerList){.duration = duration, .expiry = expiry, .sequence = timers->next_sequence++};
    list_init(&list->timers);
    heap_settle(timers, list, timers->count++);
    return list;
}

static void remove_list(Timers *timers, TimerList *list) {
    TimerList *last = timers->heap[--timers->count];
    if (last != list) heap_settle(timers, last, list->heap_index);
    table_remove(&timers->by_duration, (uint64_t)list->duration);
    free(list);
}

static void put_off(Timers *timers, TimerList *list, Time expiry) {
    list->expiry = expiry;
    list->sequence = timers->next_sequence++;
    heap_settle(timers, list, list->heap_index);
}

static Timer *first_timer(const TimerList *list) {
    return container_of(list->timers.next, Timer, task.link);
}

/* Returns the timer's list, or NULL if that is now gone. */
static TimerList *unlist(Timers *timers, Timer *timer) {
    TimerList *list = timer->list;
    list_remove(&timer->task.link);
    timer->list = NULL;
    if (!list_is_empty(&list->timers)) return list;
    remove_list(timers, list);
    return NULL;
}

bool timer_start(Loop *loop, Timer *timer, const char *label, Time now, Time duration) {
    Timers *timers = &loop->timers;
    timer_stop(loop, timer);
    timer->deadline = now + duration;
    timer->list = table_get(&timers->by_duration, (uint64_t)duration);
    if (!timer->list) timer->list = add_list(timers, duration, timer->deadline);
    if (!timer->list) return false;
    list_append(&timer->list->timers, &timer->task.link);
    wait_begin_until(loop, &timer->wait, WAIT_TIMER, label, duration, timer->deadline);
    return true;
}

void timer_stop(Loop *loop, Timer *timer) {
    if (timer->list)
        unlist(&loop->timers, timer);
    else if (task_is_queued(&timer->task))
        task_cancel(loop, &timer->task);
    wait_end(loop, &timer->wait);
}

Time timers_deadline(const Loop *loop) {
    return loop->timers.count ? timers_list_deadline(loop, 0) : TIME_NEVER;
}

Time timers_list_deadline(const Loop *loop, size_t index) {
    return loop->timers.heap[index]->expiry;
}

Time timers_list_deadline_after(const Loop *loop, size_t index, Time time, size_t most) {
    list_for_each (link, &loop->timers.heap[index]->timers) {
        Time deadline = container_of(link, Timer, task.link)->deadline;
        if (most-- == 0) break;
        if (deadline > time) return deadline;
    }
    return TIME_NEVER;
}

const Timer *timers_first(const Loop *loop) {
    return loop->timers.count ? first_timer(loop->timers.heap[0]) : NULL;
}

Time timers_earliest(const Loop *loop) {
    Time earliest = TIME_NEVER;
    for (size_t i = 0; i < loop->timers.count; i++) {
        const TimerList *list = loop->timers.heap[i];
        earliest = time_min(earliest, time_max(list->expiry, first_timer(list)->deadline));
    }
    return earliest;
}

/* Returns the list, or NULL if that is now gone. */
static TimerList *queue_due(Loop *loop, TimerList *list, Time now, TaskQueue *queue) {
    while (list && first_timer(list)->deadline <= now) {
        Timer *timer = first_timer(list);
        list = unlist(&loop->timers, timer);
        queue_push(loop, queue, &timer->task, &timer->wait);
    }
    return list;
}

bool timers_queue_list(Loop *loop, Time now, Time not_before, TaskQueue *queue) {
    if (timers_deadline(loop) > now) return false;
    TimerList *list = queue_due(loop, loop->timers.heap[0], now, queue);
    if (list) put_off(&loop->timers, list, time_max(first_timer(list)->deadline, not_before));
    return true;
}

Time timers_first_duration(const Loop *loop) {
    return loop->timers.heap[0]->duration;
}

bool timers_have_list(const Loop *loop, Time duration) {
    return table_get(&loop->timers.by_duration, (uint64_t)duration) != NULL;
}

void timers_queue_due(Loop *loop, Time duration, Time now, TaskQueue *queue) {
    queue_due(loop, table_get(&loop->timers.by_duration, (uint64_t)duration), now, queue);
}

void timers_put_off(Loop *loop, Time duration, Time not_before) {
    TimerList *list = table_get(&loop->timers.by_duration, (uint64_t)duration);
    if (list) put_off(&loop->timers, list, time_max(first_timer(list)->deadline, not_before));
}

Timer *timers_take_earliest(Loop *loop, Time now) {
    while (timers_deadline(loop) <= now) {
        TimerList *list = loop->timers.heap[0];
        Timer *timer = first_timer(list);
        if (timer->deadline > list->expiry) {
            put_off(&loop->timers, list, timer->deadline);
            continue;
        }
        list = unlist(&loop->timers, timer);
        if (list && first_timer(list)->deadline > list->expiry)
            put_off(&loop->timers, list, first_timer(list)->deadline);
        return timer;
    }
    return NULL;
}

void timers_free(Loop *loop) {
    Timers *timers = &loop->timers;
    while (timers->count) {
        Timer *timer = first_timer(timers->heap[timers->count - 1]);
        timer_stop(loop, timer);
        task_drop(loop, &timer->task);
    }
    table_free(&timers->by_duration);
    free(timers->heap);
    *timers = (Timers){0};
}
