#include "observe/doctor/sampler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent/wait_kinds.h"

#define FREE_LOOKS 500
#define TIME_PER_LOOK MILLISECOND

typedef struct Api {
    const char *label;
    const char *wait_kind; /* NULL unless it begins waits */
    Time spent;
    Position last_caller;
} Api;

typedef struct Record {
    OriginRecord origin;
    bool holds; /* it keeps the loop alive */
    char detail[DETAIL_SIZE];
} Record;

void sampler_init(Sampler *sampler, Engine *engine, Findings *findings) {
    *sampler = (Sampler){.engine = engine, .findings = findings};
    origins_init(&sampler->origins, sizeof(Record));
}

void sampler_free(Sampler *sampler) {
    table_free_with_values(&sampler->apis);
    origins_free(&sampler->origins);
}

/* The allowance */

static bool is_spent(const Sampler *sampler, const Api *api) {
    return api->spent > sampler->age + FREE_LOOKS * TIME_PER_LOOK;
}

/* True for nearly every call of a hot API, which is then all that the call costs. */
static bool is_still_spent(const Sampler *sampler, const char *label) {
    const Api *api = sampler->last_api;
    return api && api->label == label && is_spent(sampler, api);
}

static Api *api_that_may_look(Sampler *sampler, const char *label) {
    Api *api = table_get(&sampler->apis, (uintptr_t)label);
    if (!api)
        api = findings_keep(sampler->findings, &sampler->apis, (uintptr_t)label,
                            calloc(1, sizeof *api));
    sampler->last_api = api;
    if (!api) return NULL;
    api->label = label;
    if (is_spent(sampler, api)) return NULL;
    api->spent += TIME_PER_LOOK;
    return api;
}

bool sampler_may_look(Sampler *sampler, const char *label) {
    return api_that_may_look(sampler, label) != NULL;
}

/* Waits and tasks */

/* What gyre asks for on its own, such as an accepted socket, goes back to the running task. */
static Position current_position(Sampler *sampler) {
    Sighting sighting = sighting_take(sampler->engine->ctx, &sampler->findings->files);
    return position_or(sighting_blame(&sighting), sampler->running.position);
}

OUT_OF_LINE static void look_at_wait(Sampler *sampler, const LoopEvent *event) {
    Api *api = api_that_may_look(sampler, event->label);
    if (!api) return;
    api->last_caller = position_or(current_position(sampler), api->last_caller);
    api->wait_kind = event->name;
    Record *wait = (Record *)origins_add_wait(&sampler->origins, event,
                                              &(Cause){.position = api->last_caller});
    if (!wait) return;
    wait->holds = event->flag;
    if (event->text)
        (void)snprintf(wait->detail, DETAIL_SIZE, "%s", event->text);
    else if (event->duration && !*wait->detail) /* an interval may be slowed down later */
        (void)snprintf(wait->detail, DETAIL_SIZE, "%.0f ms", time_to_ms(event->duration));
}

void sampler_wait(Sampler *sampler, const LoopEvent *event) {
    if (!is_still_spent(sampler, event->label)) look_at_wait(sampler, event);
}

void sampler_wait_ref(Sampler *sampler, const LoopEvent *event) {
    Record *wait = (Record *)origins_find_wait(&sampler->origins, event->wait);
    if (wait) wait->holds = event->flag;
}

OUT_OF_LINE static void look_at_task(Sampler *sampler, const LoopEvent *event) {
    if (event->wait)
        origins_add_task(&sampler->origins, event, &(Cause){0});
    else if (sampler_may_look(sampler, event->label))
        origins_add_task(&sampler->origins, event, &(Cause){.position = current_position(sampler)});
}

void sampler_enqueue(Sampler *sampler, const LoopEvent *event) {
    if (event->wait ? origins_find_wait(&sampler->origins, event->wait) != NULL
                    : !is_still_spent(sampler, event->label))
        look_at_task(sampler, event);
}

TaskOrigin sampler_take_task(Sampler *sampler, uint64_t id) {
    if (id > sampler->origins.newest_task) return (TaskOrigin){0};
    Record task;
    origins_take_task(&sampler->origins, id, &task.origin);
    return (TaskOrigin){task.origin.cause.position, task.origin.label};
}

/* What holds the loop */

static int by_age(const void *a, const void *b) {
    uint32_t first = ((const Record *)a)->origin.wait, second = ((const Record *)b)->origin.wait;
    return (first > second) - (first < second);
}

/* Copies of the Records of the waits that were looked at, oldest first. */
static Bytes list_holds(const Sampler *sampler) {
    const Table *waits = &sampler->origins.waits;
    Bytes holds = {0};
    for (size_t i = 0; i < waits->capacity; i++) {
        const Record *wait = waits->slots[i].value;
        if (wait && wait->holds && !wait->origin.has_ended)
            bytes_append(&holds, wait, sizeof *wait);
    }
    if (holds.size) qsort(holds.data, holds.size / sizeof(Record), sizeof(Record), by_age);
    return holds;
}

/* Those of the loop's holds, of the kinds with this name, that were not looked at. */
static size_t count_unseen_holds(const Loop *loop, const char *wait_kind, const Record *seen,
                                 size_t seen_count) {
    size_t count = 0;
    for (WaitKind kind = 0; kind < WAIT_KIND_COUNT; kind++)
        if (strcmp(wait_kind_name(kind), wait_kind) == 0) count += loop->holds_by_kind[kind];
    for (size_t i = 0; i < seen_count && count; i++)
        if (strcmp(seen[i].origin.name, wait_kind) == 0) count--;
    return count;
}

/* Waits that were not looked at are put down to the API that has used most of its allowance. */
static void report_unseen_holds(Sampler *sampler, const char *wait_kind, size_t count) {
    const Api *busiest = NULL;
    for (size_t i = 0; i < sampler->apis.capacity; i++) {
        const Api *api = sampler->apis.slots[i].value;
        if (!api || !api->wait_kind || strcmp(api->wait_kind, wait_kind) != 0) continue;
        if (!busiest || api->spent > busiest->spent) busiest = api;
    }
    if (!busiest || !count) return;
    findings_add(sampler->findings, &(Finding){.kind = FINDING_KEEPS_ALIVE,
                                               .position = busiest->last_caller,
                                               .label = busiest->label,
                                               .wait_kind = wait_kind,
                                               .count = count});
}

static void report_hold(Sampler *sampler, const Record *wait) {
    Finding finding = {.kind = FINDING_KEEPS_ALIVE,
                       .position = wait->origin.cause.position,
                       .label = wait->origin.label,
                       .wait_kind = wait->origin.name,
                       .count = 1};
    memcpy(finding.detail, wait->detail, DETAIL_SIZE);
    findings_add(sampler->findings, &finding);
}

bool sampler_report_holds(Sampler *sampler) {
    const Loop *loop = &sampler->engine->loop;
    Bytes holds = list_holds(sampler);
    const Record *seen = (const Record *)holds.data;
    size_t count = holds.size / sizeof *seen;
    for (size_t i = 0; i < count; i++)
        report_hold(sampler, &seen[i]);
    const char *last_name = "";
    for (WaitKind kind = 0; kind < WAIT_KIND_COUNT; kind++) {
        const char *name = wait_kind_name(kind);
        if (strcmp(name, last_name) != 0)
            report_unseen_holds(sampler, name, count_unseen_holds(loop, name, seen, count));
        last_name = name;
    }
    sampler->findings->failed |= holds.failed;
    bytes_free(&holds);
    return loop_is_alive(loop);
}
