/* The events of all threads, in one order, on their way to a sink.
 *
 * That a promise job was queued is only learnt when it runs (see microtasks.h). So the journal has
 * gaps, into which events are put later, and it passes on only what lies before the first of them.
 * It does not lock: its callers hold the recorder's lock. */
#ifndef GYRE_OBSERVE_TRACE_JOURNAL_H
#define GYRE_OBSERVE_TRACE_JOURNAL_H

#include "observe/trace/event.h"

typedef struct Sink {
    /* False if it can take no more. */
    bool (*take)(struct Sink *sink, const Event *event);
} Sink;

typedef struct Journal {
    Sink *sink;
    Link held; /* from the first gap on */
    size_t held_size;
    uint64_t count, limit;
    Time last_time;
    Ending ending; /* anything but ENDING_FINISHED asks the recorder to stop */
} Journal;

void journal_init(Journal *journal, Sink *sink, uint64_t limit);
/* Moves the event's time on, if need be, so that no two events have the same. */
void journal_add(Journal *journal, Event *event);
void journal_end(Journal *journal, Ending ending);

/* NULL when out of memory. */
Event *journal_open_gap(Journal *journal, const Origin *origin);
void journal_fill_gap(Journal *journal, Event *gap, const Event *event);
void journal_close_gap(Journal *journal, Event *gap);
/* Gives up on every gap, and passes on all that is held. */
void journal_flush(Journal *journal);

#endif
