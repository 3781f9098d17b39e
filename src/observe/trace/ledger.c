#include "observe/trace/ledger.h"

#include <stdlib.h>

bool ledger_note(Table *entries, const Event *event) {
    LedgerEntry *entry = table_get(entries, event->id);
    if (!entry) {
        entry = malloc(sizeof *entry);
        if (!entry || !table_put(entries, event->id, entry)) {
            free(entry);
            return false;
        }
    }
    *entry = (LedgerEntry){.name = event->name, .label = event->label, .origin = event->origin};
    return true;
}

void ledger_take_task(Ledger *ledger, Event *event) {
    LedgerEntry *entry = table_remove(&ledger->tasks, event->id);
    if (!entry) return;
    event->name = entry->name;
    event->label = entry->label;
    event->origin = entry->origin;
    free(entry);
}

void ledger_end_wait(Ledger *ledger, uint32_t id) {
    uint32_t *slot = &ledger->ended_waits[ledger->ended_count++ % LEDGER_ENDED_WAITS];
    LedgerEntry *oldest = table_get(&ledger->waits, *slot);
    if (oldest && oldest->ended) free(table_remove(&ledger->waits, *slot));
    *slot = id;
    LedgerEntry *entry = table_get(&ledger->waits, id);
    if (entry) entry->ended = true;
}

void ledger_free(Ledger *ledger) {
    table_free_with_values(&ledger->tasks);
    table_free_with_values(&ledger->waits);
}
