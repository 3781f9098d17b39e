/* Under virtual time a result is held until the next poll. A file operation has two moments there:
 * its effect, when it reads or changes the files, and its arrival, when its callback is queued. A
 * strategy may put off either, until a number of others have passed it. */
#include <stdlib.h>

#include "sim/sim.h"

static Delay *next_delay(PendingResult *result) {
    return result->effect_is_due ? &result->effect : &result->arrival;
}

/* An observer that was set in the middle of the run has not heard of this wait, so tell it now. */
static void introduce(Loop *loop, Source *source) {
    source->wait.id = (uint32_t)observer_next_id(loop->observer, &loop->observer->last_wait_id);
    loop_notify(loop, .type = LOOP_WAIT, .wait = source->wait.id, .label = source->label,
                .name = loop->wait_names[source->wait.kind], .is_old = true);
}

static bool hold(Virtual *virtual, Loop *loop, const Source *source, Task *task, Operation *op) {
    PendingResult *result = malloc(sizeof *result);
    if (!result) {
        loop_tell_strategy(loop, NOTE_OUTSIDE, "the system's memory, which ran out");
        return false;
    }
    *result = (PendingResult){
        .source = *source, .operation = op, .effect_is_due = op != NULL, .since = virtual->now};
    if (loop_is_observed(loop) && !source->wait.id) introduce(loop, &result->source);
    list_init(&result->late_link);
    queue_init(&result->slot, "pending");
    list_append(&result->slot.tasks, &task->link);
    outside_line_up(thread_of(loop), result);
    virtual->idle_reads = 0;
    return true;
}

void results_deliver(Scheduler *scheduler, Loop *loop, const Source *source, Task *task) {
    SimThread *thread = thread_of(loop);
    if (source->reach != REACH_THREAD) {
        if (hold(virtual_of(scheduler), loop, source, task, NULL)) return;
        results_release(virtual_of(scheduler), thread); /* out of memory: overtake nothing */
    }
    queue_push(loop, &loop->ready, task, &source->wait);
}

void results_submit(Scheduler *scheduler, Loop *loop, Operation *operation) {
    loop_charge(loop, STEPS_PER_BLOCKING_CALL);
    if (operation->may_block) {
        source_set_awaited(loop, &operation->source, true);
        loop->poller->submit(loop->poller, operation);
    } else if (!hold(virtual_of(scheduler), loop, &operation->source, &operation->task,
                     operation)) {
        operation->effect(operation);
        queue_push(loop, &loop->ready, &operation->task, &operation->source.wait);
    }
}

void results_drop(Scheduler *scheduler, Loop *loop) {
    for (PendingResult *result; (result = (PendingResult *)list_shift(&thread_of(loop)->pending));
         free(result)) {
        list_remove(&result->late_link);
        queue_drop_all(loop, &result->slot);
    }
}

static bool is_still_late(const Virtual *virtual, PendingResult *result) {
    const Delay *delay = next_delay(result);
    return delay->passed < delay->wanted && !queue_is_empty(&result->slot) &&
           virtual->now < result->since + virtual->scheduler.strategy->max_delay;
}

/* A late effect waits to be passed by operations that conflict with it, and a late arrival by any
 * steps. The strategy also hears of a conflict that passes a late arrival: only then could a late
 * effect give another outcome. */
static void count_passer(Virtual *virtual, Passer passer, const Operation *effect) {
    bool is_conflict = passer == PASSER_CONFLICT;
    list_for_each (link, &virtual->late) {
        PendingResult *result = container_of(link, PendingResult, late_link);
        if (!is_still_late(virtual, result)) continue;
        const Operation *own = result->operation;
        if (is_conflict && (!own || own == effect || !operations_may_conflict(own, effect)))
            continue;
        if (!is_conflict && result->effect_is_due) continue;
        Delay *delay = next_delay(result);
        virtual->scheduler.strategy->passed(virtual->scheduler.strategy, delay->ticket, passer);
        delay->passed += is_conflict == result->effect_is_due;
        delay->passer = effect ? effect->source.wait.id : 0;
    }
}

void results_count_step(Virtual *virtual) {
    count_passer(virtual, PASSER_STEP, NULL);
}

static void announce_delay(Loop *loop, PendingResult *result) {
    if (!next_delay(result)->wanted) return;
    loop_notify(loop, .type = LOOP_DELAY, .label = result->source.label,
                .wait = result->source.wait.id, .flag = result->effect_is_due);
}

static Delay ask_strategy(Virtual *virtual, DecisionKind kind, const PendingResult *result) {
    Decision decision = {kind, result->source.label};
    uint32_t way = virtual->scheduler.strategy->decide(virtual->scheduler.strategy, &decision);
    return (Delay){.wanted = way, .ticket = decision.ticket};
}

/* The effect and the arrival are decided together. Were the arrival decided afterwards, a late
 * effect would change the numbers by which a token names the arrivals. */
static void decide(Virtual *virtual, Loop *loop, PendingResult *result) {
    result->decided = true;
    if (!virtual->scheduler.strategy) return;
    if (result->source.reach == REACH_OUTSIDE)
        loop_tell_strategy(loop, NOTE_OUTSIDE, result->source.label);
    if (result->effect_is_due && operation_is_on_files(result->operation))
        result->effect = ask_strategy(virtual, DECISION_EFFECT, result);
    result->arrival = ask_strategy(virtual, DECISION_RESULT, result);
    if (result->effect.wanted || result->arrival.wanted)
        list_append(&virtual->late, &result->late_link);
    announce_delay(loop, result);
}

static void end_delay(Loop *loop, PendingResult *result) {
    Delay delay = *next_delay(result);
    if (!delay.wanted) return;
    *next_delay(result) = (Delay){0};
    if (!result->arrival.wanted) list_remove(&result->late_link);
    loop_notify(loop, .type = LOOP_DELAY_END, .wait = result->source.wait.id,
                .flag = result->effect_is_due, .id = delay.passer);
}

static bool must_wait(Virtual *virtual, SimThread *thread, PendingResult *result) {
    if (outside_awaits_older(thread, result)) {
        if (virtual->now < result->since + virtual->scheduler.strategy->max_delay) return true;
        bytes_truncate(&thread->awaited, 0); /* they take too long: wait for none of them again */
    }
    if (!result->decided) decide(virtual, thread->loop, result);
    return is_still_late(virtual, result);
}

static void take_effect(Virtual *virtual, Loop *loop, PendingResult *result) {
    end_delay(loop, result);
    result->effect_is_due = false;
    if (queue_is_empty(&result->slot)) return; /* cancelled */
    whole_files_offer_half_written(virtual, thread_of(loop), result->operation);
    result->operation->effect(result->operation);
    count_passer(virtual, PASSER_CONFLICT, result->operation);
    announce_delay(loop, result);
}

/* A source gives its results in order. Only results that are being held lie ahead of this one in
 * the list, so the walk is short. */
static bool is_behind_own_source(const SimThread *thread, const PendingResult *result) {
    for (const Link *link = thread->pending.next; link != &result->link; link = link->next) {
        const PendingResult *other = (const PendingResult *)link;
        if (other->source.serial == result->source.serial ||
            (result_is_signal(other) && result_is_signal(result)))
            return true;
    }
    return false;
}

/* The first result whose effect or arrival need not wait. Each operation that waits ahead of it
 * occupies a thread of the pool, so there may be none left for it. */
static PendingResult *find_released(Virtual *virtual, SimThread *thread) {
    unsigned free_threads = thread->loop->poller->pool_size;
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): a freed member has left the list
    list_for_each (link, &thread->pending) {
        PendingResult *result = (PendingResult *)link;
        if (queue_is_empty(&result->slot)) return result; /* cancelled */
        if (result->operation && !free_threads) continue;
        if (!is_behind_own_source(thread, result) && !must_wait(virtual, thread, result))
            return result;
        free_threads -= result->operation != NULL;
    }
    return NULL;
}

static void arrive(Virtual *virtual, Loop *loop, PendingResult *result) {
    end_delay(loop, result);
    list_remove(&result->link);
    Task *task = queue_shift(&result->slot);
    if (!task) return; /* cancelled */
    queue_push(loop, &loop->ready, task, &result->source.wait);
    results_count_step(virtual);
}

/* After each effect or arrival the search starts over, since an earlier result may have been
 * waiting for just that. */
void results_release(Virtual *virtual, SimThread *thread) {
    for (PendingResult *result; (result = find_released(virtual, thread));) {
        if (result->effect_is_due) {
            take_effect(virtual, thread->loop, result);
        } else {
            arrive(virtual, thread->loop, result);
            free(result);
        }
    }
}

void results_catch_up(Virtual *virtual, SimThread *thread) {
    unsigned free_threads = thread->loop->poller->pool_size;
    list_for_each (link, &thread->pending) {
        PendingResult *result = (PendingResult *)link;
        if (!result->effect_is_due || queue_is_empty(&result->slot)) continue;
        if (!must_wait(virtual, thread, result))
            take_effect(virtual, thread->loop, result);
        else if (!--free_threads)
            break;
    }
    results_count_step(virtual);
}

static bool goes_before_block(Virtual *virtual, Loop *loop, PendingResult *result) {
    if (result->decided) return !is_still_late(virtual, result);
    return loop_choose_unusual(loop, "a file operation took effect before a later blocking call");
}

/* The pool takes operations in order and has only so many threads. So older ones take effect until
 * a thread is free for `result`. */
static void free_a_thread(Virtual *virtual, SimThread *thread, const PendingResult *result) {
    size_t older = 0;
    for (const Link *link = thread->pending.next; link != &result->link; link = link->next)
        older += ((const PendingResult *)link)->effect_is_due;
    for (Link *link = thread->pending.next; older >= thread->loop->poller->pool_size;
         link = link->next) {
        if (!((PendingResult *)link)->effect_is_due) continue;
        take_effect(virtual, thread->loop, (PendingResult *)link);
        older--;
    }
}

/* Lets the strategy put waiting effects before a blocking call, which a NULL `passer` stands for.
 * Once an effect has gone ahead, the older ones that conflict with it are offered again. */
static void offer_effects(Virtual *virtual, SimThread *thread, const PendingResult *passer) {
    const Link *end = passer ? &passer->link : &thread->pending;
    for (Link *link = thread->pending.next; link != end; link = link->next) {
        PendingResult *result = (PendingResult *)link;
        if (!result->effect_is_due || queue_is_empty(&result->slot) ||
            !operations_may_conflict(result->operation, passer ? passer->operation : NULL) ||
            !goes_before_block(virtual, thread->loop, result))
            continue;
        free_a_thread(virtual, thread, result);
        take_effect(virtual, thread->loop, result);
        offer_effects(virtual, thread, result);
    }
}

/* The pool may well get to an operation before the script makes its next blocking call. */
void results_block(Scheduler *scheduler, Loop *loop) {
    if (!scheduler->strategy) return;
    offer_effects(virtual_of(scheduler), thread_of(loop), NULL);
    whole_files_offer_half_written(virtual_of(scheduler), thread_of(loop), NULL);
    count_passer(virtual_of(scheduler), PASSER_CONFLICT, NULL);
}

/* Loading a module is a blocking call too. Programs load many, so it counts as one only if a
 * waiting operation may change that file. */
void virtual_note_loading(Loop *loop, const char *path) {
    if (!loop->scheduler->strategy) return;
    Operation loading = {.source.wait.kind = WAIT_FILE, .path = path, .read_only = true};
    list_for_each (link, &thread_of(loop)->pending) {
        const PendingResult *result = (const PendingResult *)link;
        if (!result->effect_is_due || queue_is_empty(&result->slot) || !result->operation->path ||
            !operations_may_conflict(result->operation, &loading))
            continue;
        results_block(loop->scheduler, loop);
        return;
    }
}

Time results_deadline(const SimThread *thread) {
    if (list_is_empty(&thread->pending)) return TIME_NEVER;
    const Strategy *strategy = thread->loop->scheduler->strategy;
    PendingResult *oldest = (PendingResult *)thread->pending.next;
    const Delay *delay = next_delay(oldest);
    bool waits =
        delay->wanted ? delay->passed < delay->wanted : outside_awaits_older(thread, oldest);
    return waits ? oldest->since + strategy->max_delay : TIME_AT_ONCE;
}

void results_hurry(SimThread *thread) {
    Delay *soonest = NULL;
    list_for_each (link, &thread->pending) {
        Delay *delay = next_delay((PendingResult *)link);
        if (delay->wanted && (!soonest || delay->wanted < soonest->wanted)) soonest = delay;
    }
    if (soonest) soonest->passed = soonest->wanted;
}
