#include "observe/doctor/origins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FREE_LOOKS 500
#define TIME_PER_LOOK MILLISECOND

typedef struct Api {
    const char *label;
    const char *wait_kind; /* NULL unless it begins waits */
    Time spent;
    const Site *last_site;
} Api;

typedef struct KnownWait {
    Link link;
    Finding finding; /* should it be the one that holds the loop */
    bool holds;
} KnownWait;

void origins_init(Origins *origins, Engine *engine, Findings *findings) {
    *origins = (Origins){.engine = engine, .findings = findings};
    list_init(&origins->wait_list);
}

void origins_free(Origins *origins) {
    table_free_with_values(&origins->apis);
    table_free_with_values(&origins->waits);
    table_free_with_values(&origins->tasks);
}

/* Zeroed if it is new. NULL when out of memory. */
OUT_OF_LINE static void *entry_for(Origins *origins, Table *table, uint64_t key, size_t size) {
    void *entry = table_get(table, key);
    if (entry) return entry;
    entry = calloc(1, size);
    if (entry && table_put(table, key, entry)) return entry;
    free(entry);
    origins->findings->failed = true;
    return NULL;
}

static bool is_spent(const Origins *origins, const Api *api) {
    return api->spent > origins->age + FREE_LOOKS * TIME_PER_LOOK;
}

/* True for nearly every call of a hot API, which is then all that the call costs. */
static bool is_still_spent(const Origins *origins, const char *label) {
    const Api *api = origins->last_api;
    return api && api->label == label && is_spent(origins, api);
}

static Api *api_that_may_look(Origins *origins, const char *label) {
    Api *api = origins->last_api =
        entry_for(origins, &origins->apis, (uintptr_t)label, sizeof *api);
    if (!api) return NULL;
    api->label = label;
    if (is_spent(origins, api)) return NULL;
    api->spent += TIME_PER_LOOK;
    return api;
}

bool origins_may_look(Origins *origins, const char *label) {
    return api_that_may_look(origins, label) != NULL;
}

/* What gyre asks for on its own, such as an accepted socket, goes back to the running task. */
OUT_OF_LINE static const Site *current_site(Origins *origins) {
    Engine *engine = origins->engine;
    const Site *site = engine->depth ? findings_look(origins->findings, engine->ctx).site : NULL;
    return site ? site : origins->running.site;
}

OUT_OF_LINE static void look_at_wait(Origins *origins, const LoopEvent *event) {
    Api *api = api_that_may_look(origins, event->label);
    KnownWait *wait = api ? entry_for(origins, &origins->waits, event->wait, sizeof *wait) : NULL;
    if (!wait) return;
    if (!wait->link.next) list_append(&origins->wait_list, &wait->link);
    const Site *site = current_site(origins);
    if (site) api->last_site = site;
    api->wait_kind = event->name;
    wait->holds = event->flag;
    wait->finding = (Finding){.kind = FINDING_KEEPS_ALIVE,
                              .site = api->last_site,
                              .label = event->label,
                              .wait_kind = event->name,
                              .count = 1};
    char *detail = wait->finding.detail;
    if (event->text)
        snprintf(detail, sizeof wait->finding.detail, "%s", event->text);
    else if (event->duration)
        snprintf(detail, sizeof wait->finding.detail, "%.10g ms", time_to_ms(event->duration));
}

void origins_wait(Origins *origins, const LoopEvent *event) {
    if (!is_still_spent(origins, event->label)) look_at_wait(origins, event);
}

void origins_wait_ref(Origins *origins, const LoopEvent *event) {
    KnownWait *wait = table_get(&origins->waits, event->wait);
    if (wait) wait->holds = event->flag;
}

OUT_OF_LINE static void forget_wait(Origins *origins, uint32_t id) {
    KnownWait *wait = table_remove(&origins->waits, id);
    if (!wait) return;
    list_remove(&wait->link);
    free(wait);
}

void origins_end_wait(Origins *origins, uint32_t id) {
    if (origins->waits.count) forget_wait(origins, id);
}

OUT_OF_LINE static void look_at_task(Origins *origins, const LoopEvent *event) {
    TaskOrigin origin;
    if (event->wait) {
        const KnownWait *wait = table_get(&origins->waits, event->wait);
        if (!wait) return;
        origin = (TaskOrigin){wait->finding.site, wait->finding.label};
    } else {
        if (!origins_may_look(origins, event->label)) return;
        origin = (TaskOrigin){current_site(origins), event->label};
    }
    TaskOrigin *entry = entry_for(origins, &origins->tasks, event->id, sizeof *entry);
    if (entry) *entry = origin;
}

void origins_enqueue(Origins *origins, const LoopEvent *event) {
    if (event->wait ? origins->waits.count > 0 : !is_still_spent(origins, event->label))
        look_at_task(origins, event);
}

TaskOrigin origins_take_task(Origins *origins, uint64_t id) {
    TaskOrigin *entry = origins->tasks.count ? table_remove(&origins->tasks, id) : NULL;
    if (!entry) return (TaskOrigin){0};
    TaskOrigin origin = *entry;
    free(entry);
    return origin;
}

/* Those of the loop's holds, of the kinds with this name, that were not looked at. */
static size_t count_unseen_holds(Origins *origins, const char *wait_kind) {
    size_t count = 0;
    for (WaitKind kind = 0; kind < WAIT_KIND_COUNT; kind++)
        if (strcmp(wait_kind_name(kind), wait_kind) == 0)
            count += origins->engine->loop.holds_by_kind[kind];
    list_for_each (link, &origins->wait_list) {
        const KnownWait *wait = container_of(link, KnownWait, link);
        if (count && wait->holds && strcmp(wait->finding.wait_kind, wait_kind) == 0) count--;
    }
    return count;
}

/* Waits that were not looked at come from the API that has used up the most of its allowance. */
static void report_unseen_holds(Origins *origins, const char *wait_kind) {
    size_t count = count_unseen_holds(origins, wait_kind);
    if (!count) return;
    const Api *busiest = NULL;
    for (size_t i = 0; i < origins->apis.capacity; i++) {
        const Api *api = origins->apis.slots[i].value;
        if (!api || !api->wait_kind || strcmp(api->wait_kind, wait_kind) != 0) continue;
        if (!busiest || api->spent > busiest->spent) busiest = api;
    }
    if (!busiest) return;
    findings_add(origins->findings, &(Finding){.kind = FINDING_KEEPS_ALIVE,
                                               .site = busiest->last_site,
                                               .label = busiest->label,
                                               .wait_kind = wait_kind,
                                               .count = count});
}

bool origins_report_holds(Origins *origins) {
    list_for_each (link, &origins->wait_list) {
        KnownWait *wait = container_of(link, KnownWait, link);
        if (wait->holds) findings_add(origins->findings, &wait->finding);
    }
    const char *last_name = "";
    for (WaitKind kind = 0; kind < WAIT_KIND_COUNT; kind++) {
        const char *name = wait_kind_name(kind);
        if (strcmp(name, last_name) != 0) report_unseen_holds(origins, name);
        last_name = name;
    }
    return loop_is_alive(&origins->engine->loop);
}
