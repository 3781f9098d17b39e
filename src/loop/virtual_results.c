/* Under virtual time a result is held until the next poll, where a file operation also takes
 * effect. A decider may hold either for longer: until a number of other steps have gone first. */
#include <stdlib.h>
#include <string.h>

#include "loop/virtual.h"

typedef struct Held {
    Link link;
    TaskQueue slot; /* just the task, so that task_cancel() can take it out */
    Source source;
    Operation *operation; /* until it has taken effect */
    Time since;
    bool decided; /* whether its next event, the effect or the arrival, is late */
    bool late;
    uint32_t steps_wanted, steps_passed, ticket;
} Held;

static bool hold(Virtual *virtual, Loop *loop, const Source *source, Task *task, Operation *op) {
    Held *held = malloc(sizeof *held);
    if (!held) return false;
    *held = (Held){.source = *source, .operation = op, .since = virtual->now};
    queue_init(&held->slot, "held");
    list_append(&held->slot.tasks, &task->link);
    list_append(&lane_of(loop)->held, &held->link);
    virtual->idle_reads = 0;
    return true;
}

void results_deliver(Chooser *chooser, Loop *loop, const Source *source, Task *task) {
    if (source->reach == REACH_THREAD || !hold(virtual_of(chooser), loop, source, task, NULL))
        queue_push(loop, &loop->ready, task, &source->wait);
}

void results_submit(Chooser *chooser, Loop *loop, Operation *operation) {
    if (operation->may_block) {
        source_set_awaited(loop, &operation->source, true);
        loop->poller->submit(loop->poller, operation);
    } else if (!hold(virtual_of(chooser), loop, &operation->source, &operation->task, operation)) {
        operation->effect(operation);
        queue_push(loop, &loop->ready, &operation->task, &operation->source.wait);
    }
}

void results_drop(Chooser *chooser, Loop *loop) {
    for (Held *held; (held = (Held *)list_shift(&lane_of(loop)->held)); free(held))
        queue_drop_all(loop, &held->slot);
}

/* Outside results come when they like. So that a schedule means one order, each waits for the
 * sources that were made before its own and are still awaited. */
void results_await(Chooser *chooser, Loop *loop, const Source *source) {
    Bytes *awaited = &lane_of(loop)->awaited;
    if (source->awaited && virtual_of(chooser)->decider) {
        bytes_append(awaited, &source->serial, sizeof source->serial);
        return;
    }
    uint32_t *serials = (uint32_t *)awaited->data;
    for (size_t count = awaited->size / sizeof *serials, i = 0; i < count; i++) {
        if (serials[i] != source->serial) continue;
        serials[i] = serials[count - 1];
        bytes_truncate(awaited, awaited->size - sizeof *serials);
        return;
    }
}

static bool awaits_older_source(const Lane *lane, const Held *held) {
    if (held->source.reach != REACH_OUTSIDE || held->decided) return false;
    const uint32_t *serials = (const uint32_t *)lane->awaited.data;
    for (size_t i = 0; i < lane->awaited.size / sizeof *serials; i++)
        if (serials[i] < held->source.serial) return true;
    return false;
}

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

static bool is_plain_absolute(const char *path) {
    return path && path[0] == '/' && path[strlen(path) - 1] != '/' && !strstr(path, "/./") &&
           !strstr(path, "/..") && !strstr(path, "//");
}

/* Whether the order of two effects can matter. NULL is a blocking call, which might do anything. */
static bool may_interfere(const Operation *a, const Operation *b) {
    if (!b) return true;
    if (a->read_only && b->read_only) return false;
    if (!is_plain_absolute(a->path) || !is_plain_absolute(b->path)) return true;
    return is_within(a->path, b->path) || is_within(b->path, a->path);
}

static bool is_holding_out(const Virtual *virtual, const Held *held) {
    return held->late && held->steps_passed < held->steps_wanted &&
           virtual->now < held->since + virtual->decider->max_delay;
}

/* Late effects count only the effects that could interfere; late results count all else. */
static void count_step(Virtual *virtual, bool is_effect, const Operation *operation) {
    if (!virtual->late_count) return;
    lanes_for_each (lane, virtual)
        list_for_each (link, &lane->held) {
            Held *held = (Held *)link;
            if (!is_holding_out(virtual, held) || is_effect != (held->operation != NULL)) continue;
            if (!is_effect || may_interfere(held->operation, operation)) held->steps_passed++;
        }
}

void results_count_step(Virtual *virtual) {
    count_step(virtual, false, NULL);
}

static void decide(Virtual *virtual, Loop *loop, Held *held) {
    held->decided = true;
    WaitKind kind = held->source.wait.kind;
    bool is_on_files = kind == WAIT_FILE || kind == WAIT_FILE_PROMISE;
    if (!virtual->decider || (held->operation && !is_on_files)) return;
    Decision decision = {.kind = held->operation ? DECISION_EFFECT : DECISION_RESULT,
                         .label = held->source.label,
                         .wait = held->source.wait.id,
                         .outside = held->source.reach == REACH_OUTSIDE};
    held->steps_wanted = virtual->decider->decide(virtual->decider, loop, &decision);
    held->steps_passed = 0;
    held->ticket = decision.ticket;
    held->late = held->steps_wanted > 0;
    virtual->late_count += held->late;
}

static void land(Virtual *virtual, Loop *loop, Held *held) {
    held->decided = false;
    if (!held->late) return;
    held->late = false;
    virtual->late_count--;
    loop_notify(loop, .type = LOOP_DELAY, .label = held->source.label, .wait = held->source.wait.id,
                .duration = virtual->now - held->since);
    virtual->decider->landed(virtual->decider, loop, held->ticket, held->steps_passed);
}

static bool must_wait(Virtual *virtual, Lane *lane, Held *held) {
    if (awaits_older_source(lane, held)) {
        if (virtual->now < held->since + virtual->decider->max_delay) return true;
        bytes_truncate(&lane->awaited, 0); /* they take too long: wait for none of them again */
    }
    if (!held->decided) decide(virtual, lane->loop, held);
    return is_holding_out(virtual, held);
}

static void take_effect(Virtual *virtual, Loop *loop, Held *held) {
    Operation *operation = held->operation;
    land(virtual, loop, held);
    held->operation = NULL;
    operation->effect(operation);
    count_step(virtual, true, operation);
}

/* All that is still ahead of `held` in the list has been left there, so this is a short walk. */
static bool is_behind_own_source(const Lane *lane, const Held *held) {
    for (const Link *link = lane->held.next; link != &held->link; link = link->next)
        if (((const Held *)link)->source.serial == held->source.serial) return true;
    return false;
}

/* Takes one step for `held`: its effect or its arrival. False if it has to wait. */
static bool advance(Virtual *virtual, Lane *lane, Held *held) {
    bool cancelled = queue_is_empty(&held->slot);
    if (!cancelled && (is_behind_own_source(lane, held) || must_wait(virtual, lane, held)))
        return false;
    if (!cancelled && held->operation) {
        take_effect(virtual, lane->loop, held);
        return true;
    }
    land(virtual, lane->loop, held);
    list_remove(&held->link);
    if (!cancelled) {
        queue_push(lane->loop, &lane->loop->ready, queue_shift(&held->slot), &held->source.wait);
        results_count_step(virtual);
    }
    free(held);
    return true;
}

void results_release(Virtual *virtual, Lane *lane) {
    /* After each step, start over: it may be the one that something earlier was waiting for. */
    for (Link *link = lane->held.next; link != &lane->held;)
        link = advance(virtual, lane, (Held *)link) ? lane->held.next : link->next;
}

/* The pool may well get to an operation before the script makes its next blocking call. */
void results_block(Chooser *chooser, Loop *loop) {
    Virtual *virtual = virtual_of(chooser);
    if (!virtual->decider) return;
    list_for_each (link, &lane_of(loop)->held) {
        Held *held = (Held *)link;
        if (!held->operation || queue_is_empty(&held->slot)) continue;
        const char *label = "a file operation took effect before a later blocking call";
        if (held->late ? !is_holding_out(virtual, held) : virtual_choose(virtual, loop, label, 1))
            take_effect(virtual, loop, held);
    }
    count_step(virtual, true, NULL);
}

Time results_deadline(const Lane *lane) {
    if (list_is_empty(&lane->held)) return TIME_NEVER;
    const Decider *decider = virtual_of(lane->loop->chooser)->decider;
    const Held *oldest = (const Held *)lane->held.next;
    bool waits = oldest->late ? oldest->steps_passed < oldest->steps_wanted
                              : awaits_older_source(lane, oldest);
    return waits ? oldest->since + decider->max_delay : TIME_AT_ONCE;
}

void results_hurry(Lane *lane) {
    Held *soonest = NULL;
    list_for_each (link, &lane->held) {
        Held *held = (Held *)link;
        if (held->late && (!soonest || held->steps_wanted < soonest->steps_wanted)) soonest = held;
    }
    if (soonest) soonest->steps_wanted = soonest->steps_passed;
}
