/* Where each wait and each queued task comes from. The trace, the doctor and the explorer's
 * explanations all keep theirs here. */
#ifndef GYRE_OBSERVE_ORIGINS_ORIGINS_H
#define GYRE_OBSERVE_ORIGINS_ORIGINS_H

#include "base/table.h"
#include "loop/observer.h"

enum {
    ENDED_WAITS_KEPT = 1024
};

/* A line of the program. All zeroes is unknown. */
typedef struct Position {
    const char *file; /* lasts as long as the observer */
    uint32_t source;  /* its id, in a trace */
    int line;
} Position;

/* The step that a task or a wait goes back to. */
typedef struct Cause {
    uint64_t task;
    Position position;
    Time time;
    uint32_t thread;
} Cause;

/* An observer may put fields of its own after it; `record_size` includes them. A task inherits the
 * whole record of its wait. */
typedef struct OriginRecord {
    const char *name;  /* static: the kind of wait, or the task's queue */
    const char *label; /* static: the API */
    Cause cause;
    uint32_t wait; /* a wait's own id, or that of the wait which a task answers; may be 0 */
    bool has_ended;
} OriginRecord;

typedef struct Origins {
    size_t record_size;
    Table waits, tasks; /* of records, by id */
    /* The doctor records few of a busy loop's waits and tasks. Most of the others are newer than
     * these, and so need no search. */
    uint32_t newest_wait;
    uint64_t newest_task;
    /* A wait may still be answered, or begin again, just after its end. */
    uint32_t ended_waits[ENDED_WAITS_KEPT];
    size_t ended_count;
    bool failed; /* memory ran out */
} Origins;

void origins_init(Origins *origins, size_t record_size);
void origins_free(Origins *origins);

/* Each takes the loop's event, and the step that is being taken. NULL when out of memory.
 * A wait that begins again with no position keeps its first, as an interval does. */
OriginRecord *origins_add_wait(Origins *origins, const LoopEvent *event, const Cause *step);
/* A task that answers a known wait has that wait's label and cause instead. */
OriginRecord *origins_add_task(Origins *origins, const LoopEvent *event, const Cause *step);

/* NULL if it is not known. */
OriginRecord *origins_find_wait(const Origins *origins, uint32_t id);
void origins_end_wait(Origins *origins, uint32_t id);
/* For a task that starts or is cancelled: fills `record`, with zeroes if the task is not known. */
void origins_take_task(Origins *origins, uint64_t id, OriginRecord *record);

#endif
