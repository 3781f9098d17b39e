#include "observe/trace/journal.h"

#include <stdlib.h>

enum {
    MAX_HELD_SIZE = 768 << 20
};

void journal_init(Journal *journal, Sink *sink, uint64_t limit) {
    *journal = (Journal){.sink = sink, .limit = limit};
    list_init(&journal->held);
}

void journal_end(Journal *journal, Ending ending) {
    if (journal->ending == ENDING_FINISHED) journal->ending = ending;
}

static void pass_on(Journal *journal, const Event *event) {
    if (!journal->sink->take(journal->sink, event)) journal_end(journal, ENDING_SINK_FAILED);
}

static Event *hold_before(Journal *journal, Link *position, const Event *event) {
    Event *copy = event_copy(event);
    if (copy) {
        list_insert_before(position, &copy->link);
        journal->held_size += event_footprint(copy);
    }
    if (!copy || journal->held_size > MAX_HELD_SIZE) journal_end(journal, ENDING_OUT_OF_MEMORY);
    return copy;
}

static void release(Journal *journal, Event *event) {
    list_remove(&event->link);
    journal->held_size -= event_footprint(event);
    free(event);
}

static void count_event(Journal *journal) {
    if (++journal->count == journal->limit) journal_end(journal, ENDING_MAX_EVENTS);
}

void journal_add(Journal *journal, Event *event) {
    event->time = journal->last_time = time_max(event->time, journal->last_time + 1);
    if (list_is_empty(&journal->held))
        pass_on(journal, event);
    else
        hold_before(journal, &journal->held, event);
    count_event(journal);
}

Event *journal_open_gap(Journal *journal, const Origin *origin) {
    Event gap = {.type = EVENT_GAP, .time = journal->last_time, .origin = *origin};
    return hold_before(journal, &journal->held, &gap);
}

void journal_fill_gap(Journal *journal, Event *gap, const Event *event) {
    hold_before(journal, &gap->link, event);
    count_event(journal);
}

static void pass_on_held(Journal *journal, bool beyond_gaps) {
    list_for_each (link, &journal->held) {
        Event *event = container_of(link, Event, link);
        if (event->type != EVENT_GAP)
            pass_on(journal, event);
        else if (!beyond_gaps)
            return;
        release(journal, event);
    }
}

void journal_close_gap(Journal *journal, Event *gap) {
    release(journal, gap);
    pass_on_held(journal, false);
}

void journal_flush(Journal *journal) {
    pass_on_held(journal, true);
}
