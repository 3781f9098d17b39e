#include "explore/schedule_player.h"

#include <string.h>

enum {
    RANDOM_DELAY_LIMIT = 8,
    NUMBER_POINT_LIMIT = 64,
    NUMBER_POINTS_IN_A_ROW = 4,
    MOST_RANDOM_DEVIATIONS = 8,
    MOST_JITTER = 4
};

static SchedulePlayer *player_of(Strategy *strategy) {
    return container_of(strategy, SchedulePlayer, strategy);
}

void player_branch(SchedulePlayer *player) {
    void (*on_branch)(SchedulePlayer *) = player->on_branch;
    player->on_branch = NULL;
    if (on_branch) on_branch(player);
}

static uint32_t planned_way(SchedulePlayer *player, const Decision *decision, DecisionId id) {
    const Schedule *schedule = &player->plan.schedule;
    for (uint32_t i = 0; i < schedule->count; i++) {
        Deviation planned = schedule->deviations[i];
        if (planned.id.kind != id.kind || planned.id.ordinal != id.ordinal) continue;
        if (planned.id.check == id.check &&
            (kind_is_delay(decision->kind) || planned.way <= decision->unusual_ways))
            return planned.way;
        label_set_once(player->log->misfit, decision->label);
    }
    return 0;
}

void plan_randomize(Plan *plan, Random *random, uint32_t point_count) {
    uint64_t deviations = 2 + random_below(random, MOST_RANDOM_DEVIATIONS - 1);
    plan->random_rarity = (uint32_t)(point_count / deviations) + 2;
    /* On a busy machine every result is a little late, and so it is in half of these runs. */
    if (random_below(random, 2)) plan->jitter = 1 + (uint32_t)random_below(random, MOST_JITTER);
    plan->random.state = random_next(random);
}

/* A delay holds up all that follows from it. So a long one at a random point does what a change of
 * priority does in probabilistic concurrency testing (PCT). */
static uint32_t random_way(Plan *plan, const Decision *decision) {
    Random *random = &plan->random;
    if (!plan->random_rarity) return 0;
    if (decision->kind == DECISION_WHOLE_FILE) return (uint32_t)random_below(random, 2);
    if (plan->jitter && decision->kind == DECISION_RESULT)
        return (uint32_t)random_below(random, plan->jitter + 1);
    if (random_below(random, plan->random_rarity)) return 0;
    if (kind_is_delay(decision->kind) && random_below(random, 2)) return WAY_LATEST;
    uint32_t ways = kind_is_delay(decision->kind) ? RANDOM_DELAY_LIMIT : decision->unusual_ways;
    return 1 + (uint32_t)random_below(random, ways);
}

static Time time_of(const SchedulePlayer *player) {
    return player->engine ? loop_peek_time(&player->engine->loop) : 0;
}

static uint32_t log_deviation(SchedulePlayer *player, Deviation deviation, uint32_t point_index) {
    RunLog *log = player->log;
    uint32_t ticket = log->taken.count;
    for (DeviationRecord *record = log->records; record < &log->records[ticket]; record++)
        memcpy(record->early_passers, record->passers, sizeof record->passers);
    log->records[ticket] = (DeviationRecord){point_index, time_of(player)};
    schedule_insert(&log->taken, ticket, deviation);
    return ticket;
}

/* Only the first few random numbers are varied, since a program may draw a million. */
static bool is_worth_varying(SchedulePlayer *player, const Decision *decision) {
    if (decision->kind != DECISION_NUMBER) return !decision->is_replay_only;
    bool is_varied = player->numbers_in_a_row < NUMBER_POINTS_IN_A_ROW &&
                     player->number_points < NUMBER_POINT_LIMIT;
    player->numbers_in_a_row += is_varied;
    player->number_points += is_varied;
    player->log->has_fixed_numbers |= !is_varied;
    return is_varied;
}

static uint32_t decide(Strategy *strategy, Decision *decision) {
    SchedulePlayer *player = player_of(strategy);
    player_branch(player);
    RunLog *log = player->log;
    DecisionId id = {player->ordinals[decision->kind]++, check_of_label(decision->label),
                     (uint16_t)decision->kind};
    uint32_t index = log->point_count;
    bool is_point = is_worth_varying(player, decision);
    log->point_count += is_point;
    if (is_point && player->points && index < POINT_LIMIT)
        player->points[index] = (DecisionPoint){id, decision->unusual_ways};
    if (log->misfit[0] || log->taken.count == DEVIATION_LIMIT) return 0;

    uint32_t way = planned_way(player, decision, id);
    if (!way && is_point) way = random_way(&player->plan, decision);
    if (way) decision->ticket = log_deviation(player, (Deviation){id, way}, index);
    return way;
}

static void passed(Strategy *strategy, uint32_t ticket, Passer passer) {
    const SchedulePlayer *player = player_of(strategy);
    RunLog *log = player->log;
    log->records[ticket].passers[passer]++;
    log->longest_delay = time_max(log->longest_delay, time_of(player) - log->records[ticket].began);
}

static void stop(SchedulePlayer *player, Fate fate) {
    player_branch(player);
    if (player->log->fate == FATE_EXIT) player->log->fate = fate;
    engine_request_stop(player->engine);
}

static void charge(Strategy *strategy, uint32_t steps) {
    SchedulePlayer *player = player_of(strategy);
    bool is_for_computing = steps > STEPS_PER_BLOCKING_CALL;
    if (!is_for_computing) player->numbers_in_a_row = 0;
    uint32_t limit = player->plan.schedule.step_limit;
    if (!limit || player->steps > limit || !player->engine) return;
    /* A program may poll for a child's work. How often depends on how busy the machine is. */
    if (player->engine->loop.awaited && !is_for_computing) return;
    player->steps += steps;
    if (player->steps > limit) stop(player, FATE_STEP_LIMIT);
}

static void meet_obstacle(SchedulePlayer *player, Obstacle obstacle, const char *label) {
    if (label_set_once(player->log->obstacles[obstacle], label) && player->on_obstacle)
        player->on_obstacle(player, obstacle);
}

static void note(Strategy *strategy, Note note, const char *label) {
    SchedulePlayer *player = player_of(strategy);
    player_branch(player);
    if (note == NOTE_OUTSIDE) label_set_once(player->log->outside, label);
    player->log->has_service |= note == NOTE_SERVICE;
    if (note == NOTE_UNVARIED) label_set_once(player->log->unvaried, label);
    if (note == NOTE_UNSEEN_CHANGE) meet_obstacle(player, OBSTACLE_FILES, label);
    if (note == NOTE_REFUSED_CONNECTION) meet_obstacle(player, OBSTACLE_NETWORK, label);
    /* What the run has set going outside may yet come back to it. */
    if (note == NOTE_STUCK && !player->log->outside[0] && player->plan.schedule.step_limit)
        stop(player, FATE_STUCK);
}

void player_init(SchedulePlayer *player, const Schedule *schedule, RunLog *log) {
    *player = (SchedulePlayer){
        .strategy = {decide, passed, charge, note, schedule->max_delay_ms * MILLISECOND,
                     .is_prompt = schedule->is_prompt},
        .plan.schedule = *schedule,
        .log = log,
    };
}
