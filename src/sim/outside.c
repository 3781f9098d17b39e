/* Results from outside the process, such as a child's, come in any order. Under a strategy they are
 * sorted by the age of their sources, so that a schedule means one order. */
#include "sim/sim.h"

void serials_remove(Bytes *serials, uint32_t serial) {
    uint32_t *list = (uint32_t *)serials->data;
    for (size_t count = serials->size / sizeof *list, i = 0; i < count; i++) {
        if (list[i] != serial) continue;
        list[i] = list[count - 1];
        bytes_truncate(serials, serials->size - sizeof *list);
        return;
    }
}

void outside_line_up(SimThread *thread, PendingResult *result) {
    size_t unanswered = thread->unanswered.size;
    serials_remove(&thread->unanswered, result->source.serial);
    result->is_answer = thread->unanswered.size < unanswered;
    Link *position = &thread->pending;
    if (result->source.reach == REACH_OUTSIDE && !result_is_signal(result) &&
        thread->loop->scheduler->strategy)
        for (position = thread->pending.next; position != &thread->pending;
             position = position->next) {
            const PendingResult *other = (const PendingResult *)position;
            if (other->source.reach != REACH_OUTSIDE || other->decided ||
                other->source.serial <= result->source.serial)
                continue;
            result->since = other->since; /* the oldest stays first */
            break;
        }
    list_insert_before(position, &result->link);
}

/* An outside result waits for the sources that were made before its own and are still awaited. */
void outside_await(Scheduler *scheduler, Loop *loop, const Source *source) {
    Bytes *awaited = &thread_of(loop)->awaited;
    if (source->awaited && scheduler->strategy) {
        loop_tell_strategy(loop, NOTE_OUTSIDE, source->label);
        bytes_append(awaited, &source->serial, sizeof source->serial);
        return;
    }
    serials_remove(awaited, source->serial);
    serials_remove(&thread_of(loop)->unanswered, source->serial);
}

/* Whether the strategy is holding one of this source's results. Nobody waits for such a source,
 * since it can deliver nothing more meanwhile. */
static bool is_source_late(const SimThread *thread, uint32_t serial) {
    list_for_each (link, &virtual_of(thread->loop->scheduler)->late)
        if (container_of(link, PendingResult, late_link)->source.serial == serial) return true;
    return false;
}

bool outside_may_bring_result(const SimThread *thread) {
    const uint32_t *serials = (const uint32_t *)thread->awaited.data;
    size_t late = 0;
    for (size_t i = 0; i < thread->awaited.size / sizeof *serials; i++)
        late += is_source_late(thread, serials[i]);
    return thread->loop->awaited > late;
}

bool outside_awaits_older(const SimThread *thread, const PendingResult *result) {
    if (result->source.reach != REACH_OUTSIDE || result->decided) return false;
    /* A prompt service has given all its answers, so its other connections are idle. */
    const Strategy *strategy = thread->loop->scheduler->strategy;
    if (result->is_answer ||
        (strategy && strategy->is_prompt && result->source.wait.kind == WAIT_SOCKET))
        return false;
    const uint32_t *serials = (const uint32_t *)thread->awaited.data;
    for (size_t i = 0; i < thread->awaited.size / sizeof *serials; i++)
        if (serials[i] < result->source.serial && !is_source_late(thread, serials[i])) return true;
    return false;
}
