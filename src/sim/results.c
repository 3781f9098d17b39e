/* Under virtual time a result is held until the next poll, where a file operation also takes
 * effect. A strategy may hold either for longer: until a number of other steps have gone first. */
#include <stdlib.h>

#include "sim/sim.h"

static Delay *next_delay(PendingResult *held) {
    return held->effect_is_due ? &held->effect : &held->arrival;
}

static bool hold(Virtual *virtual, Loop *loop, const Source *source, Task *task, Operation *op) {
    PendingResult *held = malloc(sizeof *held);
    if (!held) {
        loop_tell_strategy(loop, NOTE_OUTSIDE, "the system's memory, which ran out");
        return false;
    }
    *held = (PendingResult){
        .source = *source, .operation = op, .effect_is_due = op != NULL, .since = virtual->now};
    list_init(&held->late_link);
    queue_init(&held->slot, "held");
    list_append(&held->slot.tasks, &task->link);
    outside_line_up(lane_of(loop), held);
    virtual->idle_reads = 0;
    return true;
}

void results_deliver(Scheduler *scheduler, Loop *loop, const Source *source, Task *task) {
    if (source->reach != REACH_THREAD) {
        if (hold(virtual_of(scheduler), loop, source, task, NULL)) return;
        results_release(virtual_of(scheduler), lane_of(loop)); /* out of memory: overtake nothing */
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
    for (PendingResult *held; (held = (PendingResult *)list_shift(&lane_of(loop)->held));
         free(held)) {
        list_remove(&held->late_link);
        queue_drop_all(loop, &held->slot);
    }
}

static bool is_holding_out(const Virtual *virtual, PendingResult *held) {
    const Delay *delay = next_delay(held);
    return delay->passed < delay->wanted && !queue_is_empty(&held->slot) &&
           virtual->now < held->since + virtual->scheduler.strategy->max_delay;
}

/* Late effects count conflicts, and late arrivals count steps. The strategy also hears of a
 * conflict that passes a late arrival, since only then is a late effect worth trying. */
static void count_passer(Virtual *virtual, Passer passer, const Operation *effect) {
    bool is_conflict = passer == PASSER_CONFLICT;
    list_for_each (link, &virtual->late) {
        PendingResult *held = container_of(link, PendingResult, late_link);
        if (!is_holding_out(virtual, held)) continue;
        const Operation *own = held->operation;
        if (is_conflict && (!own || own == effect || !operations_may_conflict(own, effect)))
            continue;
        if (!is_conflict && held->effect_is_due) continue;
        Delay *delay = next_delay(held);
        virtual->scheduler.strategy->passed(virtual->scheduler.strategy, delay->ticket, passer);
        delay->passed += is_conflict == held->effect_is_due;
        delay->passer = effect ? effect->source.wait.id : 0;
    }
}

void results_count_step(Virtual *virtual) {
    count_passer(virtual, PASSER_STEP, NULL);
}

static void announce_delay(Loop *loop, PendingResult *held) {
    if (!next_delay(held)->wanted) return;
    loop_notify(loop, .type = LOOP_DELAY, .label = held->source.label, .wait = held->source.wait.id,
                .flag = held->effect_is_due);
}

static Delay ask_strategy(Virtual *virtual, DecisionKind kind, const PendingResult *held) {
    Decision decision = {kind, held->source.label};
    uint32_t way = virtual->scheduler.strategy->decide(virtual->scheduler.strategy, &decision);
    return (Delay){.wanted = way, .ticket = decision.ticket};
}

/* Both at once, so that a late effect does not renumber the decisions about results. */
static void decide(Virtual *virtual, Loop *loop, PendingResult *held) {
    held->decided = true;
    if (!virtual->scheduler.strategy) return;
    if (held->source.reach == REACH_OUTSIDE)
        loop_tell_strategy(loop, NOTE_OUTSIDE, held->source.label);
    if (held->effect_is_due && operation_is_on_files(held->operation))
        held->effect = ask_strategy(virtual, DECISION_EFFECT, held);
    held->arrival = ask_strategy(virtual, DECISION_RESULT, held);
    if (held->effect.wanted || held->arrival.wanted) list_append(&virtual->late, &held->late_link);
    announce_delay(loop, held);
}

static void end_delay(Loop *loop, PendingResult *held) {
    Delay delay = *next_delay(held);
    if (!delay.wanted) return;
    *next_delay(held) = (Delay){0};
    if (!held->arrival.wanted) list_remove(&held->late_link);
    loop_notify(loop, .type = LOOP_DELAY_END, .wait = held->source.wait.id,
                .flag = held->effect_is_due, .id = delay.passer);
}

static bool must_wait(Virtual *virtual, SimThread *lane, PendingResult *held) {
    if (outside_awaits_older(lane, held)) {
        if (virtual->now < held->since + virtual->scheduler.strategy->max_delay) return true;
        bytes_truncate(&lane->awaited, 0); /* they take too long: wait for none of them again */
    }
    if (!held->decided) decide(virtual, lane->loop, held);
    return is_holding_out(virtual, held);
}

static void take_effect(Virtual *virtual, Loop *loop, PendingResult *held) {
    end_delay(loop, held);
    held->effect_is_due = false;
    if (queue_is_empty(&held->slot)) return; /* cancelled */
    held->operation->effect(held->operation);
    count_passer(virtual, PASSER_CONFLICT, held->operation);
    announce_delay(loop, held);
}

/* All that is still ahead of `held` in the list has been left there, so this is a short walk. */
static bool is_behind_own_source(const SimThread *lane, const PendingResult *held) {
    for (const Link *link = lane->held.next; link != &held->link; link = link->next) {
        const PendingResult *other = (const PendingResult *)link;
        if (other->source.serial == held->source.serial ||
            (held_is_signal(other) && held_is_signal(held)))
            return true;
    }
    return false;
}

/* The first whose next event, its effect or its arrival, need not wait. The operations that are
 * passed over each keep a thread of the pool. */
static PendingResult *find_released(Virtual *virtual, SimThread *lane) {
    unsigned free_threads = POOL_THREADS;
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): a freed member has left the list
    list_for_each (link, &lane->held) {
        PendingResult *held = (PendingResult *)link;
        if (queue_is_empty(&held->slot)) return held; /* cancelled */
        if (held->operation && !free_threads) continue;
        if (!is_behind_own_source(lane, held) && !must_wait(virtual, lane, held)) return held;
        free_threads -= held->operation != NULL;
    }
    return NULL;
}

static void arrive(Virtual *virtual, Loop *loop, PendingResult *held) {
    end_delay(loop, held);
    list_remove(&held->link);
    Task *task = queue_shift(&held->slot);
    if (!task) return; /* cancelled */
    queue_push(loop, &loop->ready, task, &held->source.wait);
    results_count_step(virtual);
}

/* After each event it starts over: that may be the one that something earlier was waiting for. */
void results_release(Virtual *virtual, SimThread *lane) {
    for (PendingResult *held; (held = find_released(virtual, lane));) {
        if (held->effect_is_due) {
            take_effect(virtual, lane->loop, held);
        } else {
            arrive(virtual, lane->loop, held);
            free(held);
        }
    }
}

static bool goes_before_block(Virtual *virtual, Loop *loop, PendingResult *held) {
    if (held->decided) return !is_holding_out(virtual, held);
    const char *label = "a file operation took effect before a later blocking call";
    return virtual_choose(virtual, loop, label, 1);
}

/* Before an operation can begin, all but a few of the older ones must be done. */
static void free_a_thread(Virtual *virtual, SimThread *lane, const PendingResult *held) {
    size_t older = 0;
    for (const Link *link = lane->held.next; link != &held->link; link = link->next)
        older += ((const PendingResult *)link)->effect_is_due;
    for (Link *link = lane->held.next; older >= POOL_THREADS; link = link->next) {
        if (!((PendingResult *)link)->effect_is_due) continue;
        take_effect(virtual, lane->loop, (PendingResult *)link);
        older--;
    }
}

/* One that is passed over has another chance after each `passer` that it conflicts with. */
static void offer_effects(Virtual *virtual, SimThread *lane, const PendingResult *passer) {
    const Link *end = passer ? &passer->link : &lane->held;
    for (Link *link = lane->held.next; link != end; link = link->next) {
        PendingResult *held = (PendingResult *)link;
        if (!held->effect_is_due || queue_is_empty(&held->slot) ||
            !operations_may_conflict(held->operation, passer ? passer->operation : NULL) ||
            !goes_before_block(virtual, lane->loop, held))
            continue;
        free_a_thread(virtual, lane, held);
        take_effect(virtual, lane->loop, held);
        offer_effects(virtual, lane, held);
    }
}

/* The pool may well get to an operation before the script makes its next blocking call. */
void results_block(Scheduler *scheduler, Loop *loop) {
    if (!scheduler->strategy) return;
    offer_effects(virtual_of(scheduler), lane_of(loop), NULL);
    count_passer(virtual_of(scheduler), PASSER_CONFLICT, NULL);
}

Time results_deadline(const SimThread *lane) {
    if (list_is_empty(&lane->held)) return TIME_NEVER;
    const Strategy *strategy = lane->loop->scheduler->strategy;
    PendingResult *oldest = (PendingResult *)lane->held.next;
    const Delay *delay = next_delay(oldest);
    bool waits = delay->wanted ? delay->passed < delay->wanted : outside_awaits_older(lane, oldest);
    return waits ? oldest->since + strategy->max_delay : TIME_AT_ONCE;
}

void results_hurry(SimThread *lane) {
    Delay *soonest = NULL;
    list_for_each (link, &lane->held) {
        Delay *delay = next_delay((PendingResult *)link);
        if (delay->wanted && (!soonest || delay->wanted < soonest->wanted)) soonest = delay;
    }
    if (soonest) soonest->passed = soonest->wanted;
}
