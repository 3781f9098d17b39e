#include "explore/pilot.h"

#include <stdio.h>
#include <string.h>

enum {
    RANDOM_LANDING_LIMIT = 8
};

static Pilot *pilot_of(Strategy *strategy) {
    return container_of(strategy, Pilot, strategy);
}

void pilot_part(Pilot *pilot) {
    void (*before_parting)(Pilot *) = pilot->before_parting;
    pilot->before_parting = NULL;
    if (before_parting) before_parting(pilot);
}

static uint32_t planned_way(Pilot *pilot, const Decision *decision, Point point) {
    const Schedule *schedule = &pilot->plan.schedule;
    for (uint32_t i = 0; i < schedule->count; i++) {
        Deviation planned = schedule->deviations[i];
        if (planned.point.kind != point.kind || planned.point.ordinal != point.ordinal) continue;
        if (planned.point.check == point.check &&
            (kind_is_delay(decision->kind) || planned.way <= decision->unusual_ways))
            return planned.way;
        (void)snprintf(pilot->logbook->misfit, LABEL_SIZE, "%s", decision->label);
    }
    return 0;
}

/* A delay holds up all that follows from it: this is PCT's change of priority at a random point. */
static uint32_t random_way(Plan *plan, const Decision *decision) {
    Random *random = &plan->random;
    if (!plan->random_rarity) return 0;
    if (plan->jitter && decision->kind == DECISION_RESULT)
        return (uint32_t)random_below(random, plan->jitter + 1);
    if (random_below(random, plan->random_rarity)) return 0;
    if (kind_is_delay(decision->kind) && random_below(random, 2)) return WAY_LATEST;
    uint32_t ways = kind_is_delay(decision->kind) ? RANDOM_LANDING_LIMIT : decision->unusual_ways;
    return 1 + (uint32_t)random_below(random, ways);
}

static uint32_t log_deviation(Logbook *logbook, Deviation deviation, uint32_t junction) {
    uint32_t ticket = logbook->taken.count;
    for (Detour *detour = logbook->detours; detour < &logbook->detours[ticket]; detour++)
        memcpy(detour->early_passers, detour->passers, sizeof detour->passers);
    logbook->detours[ticket] = (Detour){.junction = junction};
    schedule_insert(&logbook->taken, ticket, deviation);
    return ticket;
}

static uint32_t decide(Strategy *strategy, Decision *decision) {
    Pilot *pilot = pilot_of(strategy);
    pilot_part(pilot);
    Logbook *logbook = pilot->logbook;
    Point point = {pilot->ordinals[decision->kind]++, check_of_label(decision->label),
                   (uint16_t)decision->kind};
    uint32_t junction = logbook->junction_count++;
    if (pilot->junctions && junction < JUNCTION_LIMIT)
        pilot->junctions[junction] = (Junction){point, decision->unusual_ways};
    if (logbook->misfit[0] || logbook->taken.count == DEVIATION_LIMIT) return 0;

    uint32_t way = planned_way(pilot, decision, point);
    if (!way) way = random_way(&pilot->plan, decision);
    if (way) decision->ticket = log_deviation(logbook, (Deviation){point, way}, junction);
    return way;
}

static void passed(Strategy *strategy, uint32_t ticket, Passer passer) {
    pilot_of(strategy)->logbook->detours[ticket].passers[passer]++;
}

static void stop(Pilot *pilot, Fate fate) {
    pilot_part(pilot);
    if (pilot->logbook->fate == FATE_EXIT) pilot->logbook->fate = fate;
    engine_request_stop(pilot->engine);
}

static void charge(Strategy *strategy, uint32_t steps) {
    Pilot *pilot = pilot_of(strategy);
    uint32_t limit = pilot->plan.schedule.step_limit;
    if (!limit || pilot->steps > limit || !pilot->engine) return;
    pilot->steps += steps;
    if (pilot->steps > limit) stop(pilot, FATE_STEP_LIMIT);
}

static void note(Strategy *strategy, Note note, const char *label) {
    Pilot *pilot = pilot_of(strategy);
    pilot_part(pilot);
    char *outside = pilot->logbook->outside;
    if (note == NOTE_OUTSIDE && !outside[0]) (void)snprintf(outside, LABEL_SIZE, "%s", label);
    /* What the run has set going outside may yet come back to it. */
    if (note == NOTE_STUCK && !outside[0] && pilot->plan.schedule.step_limit)
        stop(pilot, FATE_STUCK);
}

void pilot_init(Pilot *pilot, const Schedule *schedule, Logbook *logbook) {
    *pilot = (Pilot){
        .strategy = {decide, passed, charge, note, schedule->max_delay_ms * MILLISECOND},
        .plan.schedule = *schedule,
        .logbook = logbook,
    };
}

bool logbook_follows(const Logbook *logbook, const Schedule *schedule) {
    return logbook->taken.count >= schedule->count;
}

uint32_t logbook_count_passers(const Logbook *logbook, uint32_t index) {
    return logbook->detours[index]
        .passers[passer_counted_by(logbook->taken.deviations[index].point)];
}
