#include "explore/doubts.h"

#include <inttypes.h>

void doubts_note_run(Doubts *doubts, const RunLog *log) {
    if (log->outside[0]) label_set_once(doubts->outside, log->outside);
    if (log->unvaried[0]) label_set_once(doubts->unvaried, log->unvaried);
    for (size_t i = 0; i < OBSTACLE_COUNT; i++)
        if (log->obstacles[i][0]) label_set_once(doubts->obstacles[i], log->obstacles[i]);
}

bool doubts_have_obstacle(const Doubts *doubts) {
    return doubts->obstacles[OBSTACLE_FILES][0] || doubts->obstacles[OBSTACLE_NETWORK][0];
}

bool doubts_allow_replay(const Doubts *doubts) {
    return !doubts->outside[0] && !doubts->unsteady_output && !doubts->unsteady_ending;
}

bool doubts_are_none(const Doubts *doubts) {
    return doubts_allow_replay(doubts) && !doubts_have_obstacle(doubts) && !doubts->unvaried[0] &&
           !doubts->jobs_interfere && !doubts->too_many_outcomes && !doubts->abandoned_runs;
}

void doubts_describe(const Doubts *doubts, Bytes *notes) {
    for (Obstacle obstacle = 0; obstacle < OBSTACLE_COUNT; obstacle++) {
        if (!doubts->obstacles[obstacle][0]) continue;
        obstacle_describe(obstacle, doubts->obstacles[obstacle], notes);
        bytes_append_text(notes, " Until then, such a run neither passes nor fails.\n");
    }
    if (doubts->outside[0])
        bytes_printf(notes,
                     "The program depends on something outside it (%s). gyre chooses when its "
                     "results are delivered, but does not control what it does.\n",
                     doubts->outside);
    if (doubts->unvaried[0])
        bytes_printf(
            notes, "The program uses %s, and the search does not try all that can come of that.\n",
            doubts->unvaried);
    if (doubts->unsteady_output)
        bytes_append_text(notes, "The output differs between runs of one schedule, so such runs "
                                 "were told apart by their exit code alone.\n");
    if (doubts->unsteady_ending)
        bytes_append_text(notes, "The exit code differs between runs of one schedule. An outcome "
                                 "that did not reproduce is left out, unless it came first.\n");
    if (doubts->jobs_interfere)
        bytes_append_text(notes, "An outcome did not reproduce with no other run going. Runs may "
                                 "share a file or a port, so the search went on with one job.\n");
    if (doubts->too_many_outcomes)
        bytes_append_text(notes, "There are more distinct outcomes than can be kept.\n");
    if (doubts->abandoned_runs)
        bytes_printf(notes,
                     "Runs that took far longer than the usual one were given up: %" PRIu64 ".\n",
                     doubts->abandoned_runs);
}
