/* The strategy of one run: it follows a plan, and writes down what it meets on the way. */
#ifndef GYRE_EXPLORE_PILOT_H
#define GYRE_EXPLORE_PILOT_H

#include "base/random.h"
#include "engine/core/engine.h"
#include "explore/schedule.h"

enum {
    LABEL_SIZE = 80,
    JUNCTION_LIMIT = 50000,
    EXIT_UNENDING = 124 /* as timeout(1) has it */
};

typedef struct Plan {
    Schedule schedule;
    /* Unless 0, the pilot also deviates at about one decision in so many. */
    uint32_t random_rarity;
    uint32_t jitter; /* in a random run, every result is late by up to this many steps */
    Random random;
} Plan;

typedef enum Fate {
    FATE_EXIT,
    FATE_STEP_LIMIT,
    FATE_STUCK,
    FATE_SIGNAL,
    FATE_TIMEOUT
} Fate;

/* A decision that a run has met. */
typedef struct Junction {
    Point point;
    uint32_t unusual_ways;
} Junction;

/* What became of a deviation. Passers are counted by their Passer. */
typedef struct Detour {
    uint32_t junction; /* its index among all decisions */
    uint32_t passers[2];
    uint32_t early_passers[2]; /* those before the run's last deviation */
} Detour;

/* Free of pointers, because it is shared between processes. */
typedef struct Logbook {
    Schedule taken;
    Detour detours[DEVIATION_LIMIT];
    Fate fate;
    char outside[LABEL_SIZE]; /* the first thing met that no schedule controls, or "" */
    char misfit[LABEL_SIZE];  /* what stood in the place of the deviation after `taken`, or "" */
    uint32_t junction_count;  /* may pass the limit of those that are kept */
} Logbook;

typedef struct Pilot {
    Strategy strategy;
    Plan plan;
    Logbook *logbook;
    Junction *junctions; /* room for JUNCTION_LIMIT, or NULL */
    Engine *engine;      /* the main thread's, which it stops if the run does not end */
    /* Called once, before the run's first decision or touch. Until then every run is the same, so
     * this may still change the plan. May be NULL. */
    void (*before_parting)(struct Pilot *pilot);
    uint64_t steps;
    uint32_t ordinals[DECISION_KIND_COUNT];
} Pilot;

void pilot_init(Pilot *pilot, const Schedule *schedule, Logbook *logbook);
/* Calls `before_parting`, unless that has been done. */
void pilot_part(Pilot *pilot);
/* Whether every deviation of the plan was taken. */
bool logbook_follows(const Logbook *logbook, const Schedule *schedule);
/* How many went ahead of that deviation's delay, of those that its way counts. */
uint32_t logbook_count_passers(const Logbook *logbook, uint32_t index);

static inline Passer passer_counted_by(Point point) {
    return point.kind == DECISION_EFFECT ? PASSER_CONFLICT : PASSER_STEP;
}

#endif
