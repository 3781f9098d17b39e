/* How long a real service takes to answer differs from run to run, and so would the place of its
 * answer among timers and other results. Under a prompt strategy the clock stands still instead,
 * until every connection that has sent something has its answer, or has taken too long. */
#include "sim/sim.h"

#define ANSWER_PATIENCE (200 * MILLISECOND)
/* An answer may come in pieces, which should be one result. */
#define SETTLING_TIME (2 * MILLISECOND)

/* Its next result would only be behind the one that is held. */
static bool has_held_result(const SimThread *thread, const Source *source) {
    list_for_each (link, &thread->pending)
        if (((const PendingResult *)link)->source.serial == source->serial) return true;
    return false;
}

void virtual_expect_answer(Loop *loop, const Source *source) {
    loop_tell_strategy(loop, NOTE_SERVICE, source->label);
    const Strategy *strategy = loop->scheduler->strategy;
    if (!strategy || !strategy->is_prompt) return;
    SimThread *thread = thread_of(loop);
    serials_remove(&thread->unanswered, source->serial);
    if (!has_held_result(thread, source))
        bytes_append(&thread->unanswered, &source->serial, sizeof source->serial);
}

void answers_await(SimThread *thread) {
    if (!thread->unanswered.size) return;
    Poller *poller = thread->loop->poller;
    Time end = clock_monotonic() + ANSWER_PATIENCE;
    for (Time left; thread->unanswered.size && (left = end - clock_monotonic()) > 0;)
        poller->poll(poller, left);
    bytes_truncate(&thread->unanswered, 0);
    end = clock_monotonic() + SETTLING_TIME;
    for (Time left; (left = end - clock_monotonic()) > 0;)
        poller->poll(poller, left);
}
