/* What is remembered of waits and queued tasks, so that later events can name their origin. */
#ifndef GYRE_OBSERVE_TRACE_LEDGER_H
#define GYRE_OBSERVE_TRACE_LEDGER_H

#include "base/table.h"
#include "observe/trace/event.h"

enum {
    LEDGER_ENDED_WAITS = 1024
};

typedef struct LedgerEntry {
    const char *name, *label; /* static */
    Origin origin;
    bool ended;
} LedgerEntry;

/* All zeroes is an empty ledger. */
typedef struct Ledger {
    Table tasks, waits; /* of LedgerEntry, by id */
    /* A wait may still be answered, or begin again, just after its end. */
    uint32_t ended_waits[LEDGER_ENDED_WAITS];
    size_t ended_count;
} Ledger;

/* Notes the wait or the task that the event brings in. False when out of memory. */
bool ledger_note(Table *entries, const Event *event);
/* Completes a start or a cancel from its task's entry, and forgets that. */
void ledger_take_task(Ledger *ledger, Event *event);
void ledger_end_wait(Ledger *ledger, uint32_t id);
void ledger_free(Ledger *ledger);

#endif
