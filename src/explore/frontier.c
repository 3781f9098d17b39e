/* Each new schedule is made from one that has run: it has one more deviation, or a shorter delay.
 *
 * A result is first made as late as can be. That run shows how many steps can go ahead of it, and
 * each smaller number is then tried too. It also shows whether a conflicting effect can go ahead,
 * and only then is a late effect tried. So effects that cannot conflict are never swapped. */
#include "explore/frontier.h"

#include <string.h>

#include "base/hash.h"

enum {
    WAITING_LIMIT = 100000,
    SEEN_LIMIT = 2000000,
    NUMBERS_SHARE = 4,     /* one run in so many, while other orders wait */
    SHORTER_DELAY_RANK = 4 /* lower ranks run first, and go to decisions whose label is rare */
};

static void free_backlogs(Backlogs *backlogs) {
    for (size_t depth = 0; depth <= DEVIATION_LIMIT; depth++)
        for (size_t rank = 0; rank < RANK_COUNT; rank++)
            bytes_free(&backlogs->lists[depth][rank].deviations);
}

void frontier_free(Frontier *frontier) {
    free_backlogs(&frontier->orders);
    free_backlogs(&frontier->numbers);
    table_free(&frontier->seen);
}

static size_t count_waiting(const Backlogs *backlogs, uint32_t depth) {
    size_t count = 0;
    for (uint32_t i = 0; i <= depth; i++)
        count += backlogs->waiting[i];
    return count;
}

size_t frontier_count_orders(const Frontier *frontier, uint32_t depth) {
    return count_waiting(&frontier->orders, depth);
}

bool frontier_is_empty(const Frontier *frontier) {
    return !count_waiting(&frontier->orders, DEVIATION_LIMIT) &&
           !count_waiting(&frontier->numbers, DEVIATION_LIMIT);
}

static uint32_t count_varied_numbers(const Schedule *schedule) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < schedule->count; i++)
        count += schedule->deviations[i].id.kind == DECISION_NUMBER;
    return count;
}

static Backlogs *backlogs_for(Frontier *frontier, const Schedule *schedule) {
    return count_varied_numbers(schedule) ? &frontier->numbers : &frontier->orders;
}

static void enqueue(Frontier *frontier, const Schedule *schedule, uint32_t rank) {
    Backlogs *backlogs = backlogs_for(frontier, schedule);
    Bytes *list = &backlogs->lists[schedule->count][rank].deviations;
    bytes_append(list, schedule->deviations, schedule->count * sizeof(Deviation));
    if (list->failed) frontier->gaps |= GAP_SIZE;
    backlogs->waiting[schedule->count] += !list->failed;
}

void frontier_put_back(Frontier *frontier, const Schedule *schedule) {
    if (schedule->count) enqueue(frontier, schedule, 0);
}

static bool take_from(Backlogs *backlogs, Schedule *schedule) {
    uint32_t depth = 1;
    while (depth <= DEVIATION_LIMIT && !backlogs->waiting[depth])
        depth++;
    if (depth > DEVIATION_LIMIT) return false;
    Backlog *backlog = backlogs->lists[depth];
    while (backlog->next == backlog->deviations.size)
        backlog++;

    schedule->count = depth;
    memcpy(schedule->deviations, backlog->deviations.data + backlog->next,
           depth * sizeof(Deviation));
    backlog->next += depth * sizeof(Deviation);
    backlogs->waiting[depth]--;
    return true;
}

bool frontier_take(Frontier *frontier, Schedule *schedule) {
    if (++frontier->taken % NUMBERS_SHARE == 0 && take_from(&frontier->numbers, schedule))
        return true;
    return take_from(&frontier->orders, schedule) || take_from(&frontier->numbers, schedule);
}

bool frontier_has_singles(const Frontier *frontier) {
    return frontier->orders.waiting[1] || frontier->numbers.waiting[1];
}

bool frontier_take_single(Frontier *frontier, Schedule *schedule) {
    return frontier_has_singles(frontier) &&
           take_from(frontier->orders.waiting[1] ? &frontier->orders : &frontier->numbers,
                     schedule);
}

/* False if there is no more room for schedules of this length. */
static bool add(Frontier *frontier, const Schedule *schedule, uint32_t rank) {
    uint64_t key =
        hash_bytes((const char *)schedule->deviations, schedule->count * sizeof(Deviation));
    if (table_get(&frontier->seen, key)) return true;
    bool has_room =
        count_waiting(backlogs_for(frontier, schedule), schedule->count) < WAITING_LIMIT &&
        frontier->seen.count < SEEN_LIMIT && table_put(&frontier->seen, key, frontier);
    if (has_room) enqueue(frontier, schedule, rank < RANK_COUNT ? rank : RANK_COUNT - 1);
    if (!has_room) frontier->gaps |= GAP_SIZE;
    return has_room;
}

/* 0, 1, 1, 1, 2 … for 0, 1, 2, 3, 4 … */
static uint32_t log4(uint32_t number) {
    uint32_t digits = 0;
    for (; number; number /= 4)
        digits++;
    return digits;
}

/* 0 for 1, 2, 4, 8 …; 1 for 3, 6, 12 …; 2 for 5, 7, 10, 14 … A race that needs a long delay tends
 * to allow a wide range of them, so trying the delays in this order meets it soonest. */
static uint32_t fineness(uint32_t steps) {
    return (uint32_t)(31 - __builtin_clz(steps) - __builtin_ctz(steps));
}

/* A delay that would end before the schedule's last deviation is left out. That schedule is made
 * from one without the last deviation. */
static void add_shorter_delays(Frontier *frontier, const RunLog *log, uint32_t index) {
    Schedule sooner = log->taken;
    Deviation *deviation = &sooner.deviations[index];
    const DeviationRecord *record = &log->records[index];
    Passer passer = passer_counted_by(deviation->id);
    uint32_t early = record->early_passers[passer];
    for (deviation->way = early + 1; deviation->way < record->passers[passer]; deviation->way++)
        if (!add(frontier, &sooner, SHORTER_DELAY_RANK + fineness(deviation->way - early))) return;
}

static void add_late_effect(Frontier *frontier, const RunLog *log, const DecisionPoint *points,
                            uint32_t index) {
    const DeviationRecord *record = &log->records[index];
    uint32_t before = record->point_index - 1; /* an operation's effect is decided just before */
    if (!record->passers[PASSER_CONFLICT] || record->early_passers[PASSER_CONFLICT] ||
        before >= POINT_LIMIT || points[before].id.kind != DECISION_EFFECT ||
        (index > 0 && record[-1].point_index == before))
        return;
    Deviation late_effect = {points[before].id, WAY_LATEST};
    Schedule schedule = log->taken;
    schedule.deviations[index] = late_effect;
    add(frontier, &schedule, 2);

    /* With both late. If nothing follows, that is reached from the schedule above. */
    schedule = log->taken;
    if (index + 1 < schedule.count && schedule_insert(&schedule, index, late_effect))
        add(frontier, &schedule, 2);
}

/* If fewer went ahead of a late result than its way asks for, the run was that of another schedule.
 */
static bool is_repetition(const RunLog *log) {
    for (uint32_t i = 0; i < log->taken.count; i++) {
        Deviation deviation = log->taken.deviations[i];
        if (!kind_is_delay(deviation.id.kind)) continue;
        uint32_t passers = run_log_count_passers(log, i);
        if (passers < (deviation.way == WAY_LATEST ? 1 : deviation.way)) return true;
    }
    return false;
}

static void add_longer(Frontier *frontier, const RunLog *log, const DecisionPoint *points) {
    Schedule longer = log->taken;
    uint32_t depth = longer.count, first = depth ? log->records[depth - 1].point_index + 1 : 0;
    uint32_t end = log->point_count;
    if (end > POINT_LIMIT || (depth == DEVIATION_LIMIT && first < end)) frontier->gaps |= GAP_SIZE;
    if (depth == DEVIATION_LIMIT) return;
    bool may_vary_number = count_varied_numbers(&longer) < VARIED_NUMBER_LIMIT;
    longer.count++;

    uint32_t times_met[CHECK_COUNT] = {0}, first_deviations = 0;
    for (uint32_t i = first; i < end && i < POINT_LIMIT; i++) {
        DecisionId id = points[i].id;
        if (id.kind == DECISION_EFFECT) continue;
        if (id.kind == DECISION_NUMBER && !may_vary_number) {
            frontier->gaps |= GAP_NUMBERS;
            continue;
        }
        if (!depth && first_deviations++ % frontier->shard_count != frontier->shard) continue;
        /* A late result says more about a race than a stall with the same outcome. */
        uint32_t rank = 1 + log4(times_met[id.check]++) + kind_is_stall(id.kind);
        if (id.kind == DECISION_ACTION) rank = 0; /* and what a page's user did says most */
        bool is_result = id.kind == DECISION_RESULT;
        for (uint32_t way = 1; way <= (is_result ? 1 : points[i].unusual_ways); way++) {
            longer.deviations[depth] = (Deviation){id, is_result ? WAY_LATEST : way};
            if (!add(frontier, &longer, rank)) return;
        }
    }
}

void frontier_expand(Frontier *frontier, const RunLog *log, const DecisionPoint *points) {
    if (log->has_fixed_numbers) frontier->gaps |= GAP_NUMBERS;
    if (is_repetition(log)) return;
    for (uint32_t i = 0; i < log->taken.count; i++) {
        Deviation deviation = log->taken.deviations[i];
        if (deviation.way != WAY_LATEST) continue;
        add_shorter_delays(frontier, log, i);
        if (deviation.id.kind == DECISION_RESULT) add_late_effect(frontier, log, points, i);
    }
    add_longer(frontier, log, points);
}
