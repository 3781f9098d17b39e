/* Node 26 reads or writes a whole file in one trip to the thread pool. Earlier versions take a trip
 * for each step, which is the usual way here. */
#include "sim/sim.h"

/* One Node treats all files alike, so a search makes one choice for the whole run. A token may also
 * choose for a single file, and counts those choices. */
bool virtual_file_takes_one_trip(Loop *loop) {
    static const Decision for_all = {
        DECISION_WHOLE_FILE, "each whole file took one trip to the thread pool, as in Node 26", 1};
    static const Decision for_one = {DECISION_CHOICE,
                                     "a whole file took one trip to the thread pool, as in Node 26",
                                     1, .is_replay_only = true};
    Virtual *virtual = virtual_of(loop->scheduler);
    if (!virtual->trips_are_chosen) virtual->files_take_one_trip = loop_decide(loop, for_all);
    virtual->trips_are_chosen = true;
    return virtual->files_take_one_trip || loop_decide(loop, for_one);
}

/* Even in one trip, another thread can get at a file between its opening and its writing. So a
 * write whose effect is late may have taken its first step when something passes it. */
void whole_files_offer_half_written(Virtual *virtual, SimThread *thread, const Operation *passer) {
    static const Decision decision = {DECISION_WHOLE_FILE,
                                      "a file had been opened for writing, but not yet written", 1};
    if (!virtual->files_take_one_trip || list_is_empty(&virtual->late)) return;
    list_for_each (link, &thread->pending) {
        const PendingResult *result = (const PendingResult *)link;
        Operation *write = result->operation;
        if (passer && write == passer) return; /* the others are younger */
        if (!result->effect.wanted || queue_is_empty(&result->slot) || !write->begin_effect ||
            !operations_may_conflict(write, passer) || !loop_decide(thread->loop, decision))
            continue;
        write->begin_effect(write);
        write->begin_effect = NULL;
    }
}
