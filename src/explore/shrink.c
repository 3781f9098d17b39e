#include "explore/shrink.h"

#include "platform/posix/clock.h"

enum {
    OUTSIDE_ATTEMPTS = 5 /* at a run that explains, where something outside may spoil it */
};

typedef struct Shrinker {
    Trial *trial;
    Schedule *schedule;
    RunLog log; /* of that schedule */
    bool is_outside;
} Shrinker;

static bool has_time(const Shrinker *shrinker) {
    return clock_monotonic() < shrinker->trial->deadline;
}

/* Keeps `schedule` if its run ends the same way. One that depends on something outside must do so
 * twice, since once may be luck. */
static bool try_schedule(Shrinker *shrinker, const Schedule *schedule) {
    Trial *trial = shrinker->trial;
    for (int runs = shrinker->is_outside ? 2 : 1; runs > 0; runs--)
        if (!has_time(shrinker) || trial->run(trial, schedule, false) != TRIAL_SAME) return false;
    shrinker->log = *trial->log;
    *shrinker->schedule = trial->log->taken;
    return true;
}

/* From the last, because leaving one out may renumber those after it. */
static bool drop_one_deviation(Shrinker *shrinker) {
    for (uint32_t i = shrinker->schedule->count; i-- > 0;) {
        Schedule shorter = *shrinker->schedule;
        schedule_remove(&shorter, i);
        if (try_schedule(shrinker, &shorter)) return true;
    }
    return false;
}

/* A lower way is a shorter delay. 0 for a deviation whose ways have no such order. */
static uint32_t length_of(const Shrinker *shrinker, uint32_t index) {
    Deviation deviation = shrinker->schedule->deviations[index];
    if (kind_is_delay(deviation.id.kind)) return run_log_count_passers(&shrinker->log, index);
    return kind_is_stall(deviation.id.kind) ? deviation.way : 0;
}

/* Bisects for a delay that is just long enough. What went ahead of it last is then to blame. */
static void shorten_delay(Shrinker *shrinker, uint32_t index) {
    Schedule sooner = *shrinker->schedule;
    uint32_t *way = &sooner.deviations[index].way;
    uint32_t too_soon = 0, late_enough = length_of(shrinker, index);
    while (too_soon + 1 < late_enough && shrinker->schedule->count == sooner.count) {
        *way = too_soon + (late_enough - too_soon) / 2;
        if (try_schedule(shrinker, &sooner))
            late_enough = *way;
        else
            too_soon = *way;
    }
}

static void count_replays(Shrinker *shrinker, Explanation *explanation) {
    Trial *trial = shrinker->trial;
    while (explanation->replays < REPLAY_COUNT) {
        TrialEnd end = trial->run(trial, shrinker->schedule, false);
        if (end == TRIAL_UNDONE) break;
        explanation->replays++;
        explanation->reproduced += end == TRIAL_SAME;
    }
    if (explanation->reproduced == explanation->replays) return;
    uint32_t share = explanation->reproduced * REPLAY_COUNT / explanation->replays;
    shrinker->schedule->reproduced = share ? share : 1;
}

/* A copy, for the caller to free; NULL if no run went that way. */
static Recording *record_own_run(const Shrinker *shrinker) {
    Trial *trial = shrinker->trial;
    for (int attempts = shrinker->is_outside ? OUTSIDE_ATTEMPTS : 1; attempts > 0; attempts--)
        if (trial->run(trial, shrinker->schedule, true) == TRIAL_SAME &&
            run_log_follows(trial->log, shrinker->schedule))
            return recording_copy(trial->recording);
    return NULL;
}

/* Records `nearest`. True if it ends another way; for a failure, that way must be a pass. */
static bool record_contrast(Trial *trial, ExplainedRun *nearest) {
    TrialEnd end = trial->run(trial, nearest->schedule, true);
    nearest->recording = trial->recording;
    nearest->fails = end == TRIAL_FAILED;
    return end == TRIAL_PASSED || (end == TRIAL_FAILED && !trial->fails);
}

/* Takes the deviations back, from the last: first by one step, and then in whole. */
static bool record_nearest_run(const Shrinker *shrinker, Schedule *schedule,
                               ExplainedRun *nearest) {
    *schedule = *shrinker->schedule;
    schedule->reproduced = 0;
    nearest->schedule = schedule;
    while (schedule->count) {
        uint32_t last = schedule->count - 1, length = length_of(shrinker, last);
        schedule->deviations[last].way = length - 1;
        if (length > 1 && record_contrast(shrinker->trial, nearest)) return true;
        schedule_remove(schedule, last);
        if (record_contrast(shrinker->trial, nearest)) return true;
    }
    return false;
}

static void explain(const Shrinker *shrinker, Explanation *explanation) {
    Recording *recording = record_own_run(shrinker);
    if (!recording) {
        explanation_give_up(explanation, "the run that was to explain it went another way");
        return;
    }
    Schedule shown = *shrinker->schedule, other;
    ExplainedRun own = {&shown, recording, shrinker->trial->fails}, nearest;
    bool has_nearest = record_nearest_run(shrinker, &other, &nearest);
    /* A token has the step limit only if its run does not end. */
    if (shrinker->log.fate == FATE_EXIT) shown.step_limit = 0;
    other.step_limit = 0;
    explanation_fill(explanation, &own, has_nearest ? &nearest : NULL);
    recording_free(recording);
}

void shrink_and_explain(Trial *trial, Schedule *schedule, Explanation *explanation) {
    if (!schedule->count) return;
    Shrinker shrinker = {trial, schedule, *trial->log, trial->log->outside[0]};
    *schedule = trial->log->taken;
    while (schedule->count > 1 && drop_one_deviation(&shrinker))
        continue;
    for (uint32_t i = 0; i < schedule->count; i++)
        shorten_delay(&shrinker, i);
    explain(&shrinker, explanation);
    if (shrinker.is_outside && trial->fails) count_replays(&shrinker, explanation);
}

void explain_as_it_is(Trial *trial, Schedule *schedule, Explanation *explanation) {
    if (schedule->count)
        explain(&(Shrinker){trial, schedule, *trial->log, trial->log->outside[0]}, explanation);
}
