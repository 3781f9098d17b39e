/* The strategy of one run: it follows a plan, and writes down what it meets on the way. */
#ifndef GYRE_EXPLORE_SCHEDULE_PLAYER_H
#define GYRE_EXPLORE_SCHEDULE_PLAYER_H

#include "base/random.h"
#include "engine/core/engine.h"
#include "explore/run_log.h"

typedef struct Plan {
    Schedule schedule;
    /* Unless 0, the run also deviates at about one decision in so many. */
    uint32_t random_rarity;
    uint32_t jitter; /* in a random run, every result is late by up to this many steps */
    Random random;
} Plan;

/* Makes it deviate at a few random points, of about `point_count`. */
void plan_randomize(Plan *plan, Random *random, uint32_t point_count);

typedef struct SchedulePlayer {
    Strategy strategy;
    Plan plan;
    RunLog *log;
    DecisionPoint *points; /* room for POINT_LIMIT, or NULL */
    Engine *engine;        /* the main thread's, which it stops if the run does not end */
    /* Called once, before the run first decides something or reaches outside its heap. Until then
     * every run is the same, so this may still change the plan. May be NULL. */
    void (*on_branch)(struct SchedulePlayer *player);
    /* Called when the log gets an obstacle. May be NULL. */
    void (*on_obstacle)(struct SchedulePlayer *player, Obstacle obstacle);
    uint64_t steps;
    /* The numbers of Math.random() that are decision points: in all, and since the last step. */
    uint32_t number_points, numbers_in_a_row;
    uint32_t ordinals[DECISION_KIND_COUNT];
} SchedulePlayer;

void player_init(SchedulePlayer *player, const Schedule *schedule, RunLog *log);
/* Calls `on_branch`, unless that has been done. */
void player_branch(SchedulePlayer *player);

#endif
