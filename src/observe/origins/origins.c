#include "observe/origins/origins.h"

#include <stdlib.h>
#include <string.h>

void origins_init(Origins *origins, size_t record_size) {
    *origins = (Origins){.record_size = record_size};
}

void origins_free(Origins *origins) {
    table_free_with_values(&origins->tasks);
    table_free_with_values(&origins->waits);
}

/* Zeroed if it is new. */
static OriginRecord *record_for(Origins *origins, Table *records, uint64_t id) {
    OriginRecord *record = table_get(records, id);
    if (record) return record;
    record = calloc(1, origins->record_size);
    if (record && table_put(records, id, record)) return record;
    free(record);
    origins->failed = true;
    return NULL;
}

OriginRecord *origins_add_wait(Origins *origins, const LoopEvent *event, const Cause *step) {
    OriginRecord *wait = record_for(origins, &origins->waits, event->wait);
    if (!wait) return NULL;
    if (event->wait > origins->newest_wait) origins->newest_wait = event->wait;
    Position first = wait->cause.position;
    *wait = (OriginRecord){event->name, event->label, *step, event->wait};
    if (!step->position.file) wait->cause.position = first;
    return wait;
}

OriginRecord *origins_add_task(Origins *origins, const LoopEvent *event, const Cause *step) {
    OriginRecord *task = record_for(origins, &origins->tasks, event->id);
    if (!task) return NULL;
    if (event->id > origins->newest_task) origins->newest_task = event->id;
    const OriginRecord *wait = origins_find_wait(origins, event->wait);
    if (wait)
        memcpy(task, wait, origins->record_size);
    else
        *task = (OriginRecord){.label = event->label, .cause = *step};
    task->name = event->name;
    return task;
}

OriginRecord *origins_find_wait(const Origins *origins, uint32_t id) {
    return id && id <= origins->newest_wait ? table_get(&origins->waits, id) : NULL;
}

void origins_end_wait(Origins *origins, uint32_t id) {
    OriginRecord *wait = origins_find_wait(origins, id);
    if (!wait || wait->has_ended) return;
    uint32_t *slot = &origins->ended_waits[origins->ended_count++ % ENDED_WAITS_KEPT];
    const OriginRecord *oldest = origins_find_wait(origins, *slot);
    if (oldest && oldest->has_ended) free(table_remove(&origins->waits, *slot));
    *slot = id;
    wait->has_ended = true;
}

void origins_take_task(Origins *origins, uint64_t id, OriginRecord *record) {
    OriginRecord *task = table_remove(&origins->tasks, id);
    if (task)
        memcpy(record, task, origins->record_size);
    else
        memset(record, 0, origins->record_size);
    free(task);
}
