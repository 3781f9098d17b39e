/* The one observer. Off, it costs a null check. On, it must never change the order: it does not
 * call loop_now() (a read moves a virtual clock), but loop_peek_time(). */
#ifndef GYRE_LOOP_OBSERVER_H
#define GYRE_LOOP_OBSERVER_H

#include <stdatomic.h>

#include "loop/wait.h"

/* Each comment lists the fields of LoopEvent that the type uses. */
typedef enum LoopEventType {
    LOOP_THREAD_START, /* observing begins; a worker's comes on its parent's thread */
    LOOP_THREAD_END,
    LOOP_PHASE,    /* name */
    LOOP_ENQUEUE,  /* id, name (of the queue), label, wait (0: the running task caused it), flag
                      (it went to the front) */
    LOOP_START,    /* id */
    LOOP_END,      /* id */
    LOOP_CANCEL,   /* id */
    LOOP_WAIT,     /* wait, name (of its kind), label, text (detail), duration, deadline, flag (it
                      holds the loop) */
    LOOP_WAIT_REF, /* wait, flag (it holds the loop) */
    LOOP_WAIT_END, /* wait */
    LOOP_OUTPUT,   /* name ("stdout" or "stderr"), text, size */
    LOOP_BLOCK,    /* label, duration: a call that blocks the thread has returned */
    /* Under a strategy, a call of the file system has taken effect: path, name (what it did to the
     * file), flag (it changed it), label (the API), wait (0 if it blocks), text and size (what it
     * saw or wrote), has_contents (that is the file's own bytes), is_folder, former_path (of a
     * moved or copied file) */
    LOOP_FILE,
    /* A schedule deviates, in the way that `label` describes. A stall has a duration. A result that
     * is now held back has its wait, and flag (its effect is held back). A user's action has text,
     * and either id (the wait that it comes before, or 0) or flag (it is late). */
    LOOP_DELAY,
    LOOP_DELAY_END /* wait, flag; for an effect, id (the wait whose effect passed it last, or 0) */
} LoopEventType;

/* `name` and `label` are static strings; the others last only for the call. Keep it within 80
 * bytes: each task makes several, and GCC zeroes a larger struct with a far slower instruction. */
typedef struct LoopEvent {
    LoopEventType type;
    uint32_t wait;
    uint64_t id;
    const char *name, *label, *text;
    size_t size;
    union {
        struct {
            Time duration, deadline;
        };
        struct {
            const char *path, *former_path; /* only of LOOP_FILE */
        };
    };
    bool flag, has_contents, is_folder;
    bool is_old; /* a wait that began before the observer did */
} LoopEvent;

/* Shared by a loop and its workers, so `notify` is called from several threads at once. */
typedef struct Observer {
    void (*notify)(struct Observer *observer, Loop *loop, const LoopEvent *event);
    bool without_phases;      /* they are most of the events of a loop that turns quickly */
    bool has_loop, is_shared; /* is_shared: by several threads; set before a worker runs */
    _Atomic uint64_t last_task_id, last_wait_id;
} Observer;

/* The next id from one of its counters. An atomic addition costs a tenth of a small task, so it is
 * used only when there are several threads. */
static inline uint64_t observer_next_id(const Observer *observer, _Atomic uint64_t *last_id) {
    if (observer->is_shared) return ++*last_id;
    uint64_t id = atomic_load_explicit(last_id, memory_order_relaxed) + 1;
    atomic_store_explicit(last_id, id, memory_order_relaxed);
    return id;
}

#endif
