#include "explore/shrink.h"

typedef struct Shrinker {
    Crew *crew;
    Outcome *outcome;
    Time deadline;
    Logbook logbook; /* of the outcome's schedule */
} Shrinker;

static void keep(Shrinker *shrinker, const Runner *run) {
    shrinker->logbook = run->desk->logbook;
    shrinker->outcome->schedule = shrinker->logbook.taken;
}

/* Keeps `schedule` if it leads to the outcome. */
static bool try_schedule(Shrinker *shrinker, const Schedule *schedule) {
    if (clock_monotonic() > shrinker->deadline) return false;
    const Runner *run = crew_run_alone(shrinker->crew, schedule, false);
    if (!run || !outcome_matches(shrinker->outcome, run)) return false;
    keep(shrinker, run);
    return true;
}

/* From the last, because leaving one out may renumber those after it. */
static bool drop_one_deviation(Shrinker *shrinker) {
    for (uint32_t i = shrinker->outcome->schedule.count; i-- > 0;) {
        Schedule shorter = shrinker->outcome->schedule;
        schedule_remove(&shorter, i);
        if (try_schedule(shrinker, &shorter)) return true;
    }
    return false;
}

/* Finds a landing point whose predecessor ends otherwise: then what passed last is to blame. */
static void shorten_delay(Shrinker *shrinker, uint32_t index) {
    Schedule sooner = shrinker->outcome->schedule;
    Deviation *deviation = &sooner.deviations[index];
    if (!kind_is_delay(deviation->point.kind)) return;
    uint32_t too_soon = 0;
    uint32_t late_enough = logbook_count_passers(&shrinker->logbook, index);
    while (too_soon + 1 < late_enough && shrinker->outcome->schedule.count == sooner.count) {
        deviation->way = too_soon + (late_enough - too_soon) / 2;
        if (try_schedule(shrinker, &sooner))
            late_enough = deviation->way;
        else
            too_soon = deviation->way;
    }
}

void shrink_and_explain(Crew *crew, Outcome *outcome, const Runner *run, Time deadline) {
    if (!outcome->schedule.count) return;
    Shrinker shrinker = {crew, outcome, deadline};
    keep(&shrinker, run);
    while (outcome->schedule.count > 1 && drop_one_deviation(&shrinker))
        continue;
    for (uint32_t i = 0; i < outcome->schedule.count; i++)
        shorten_delay(&shrinker, i);
    const Runner *explained = crew_run_alone(crew, &outcome->schedule, true);
    if (!explained) return;
    bool is_same = outcome_ends_like(outcome, explained) &&
                   logbook_follows(&explained->desk->logbook, &outcome->schedule);
    bytes_append_text(&outcome->explanation,
                      is_same ? explained->desk->explanation
                              : NO_EXPLANATION "the run that was to explain it went another way\n");
}
