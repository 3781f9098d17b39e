/* Outside results come when they like. Under a strategy they are put in the order of their sources,
 * so that a schedule means one order. */
#include "sim/sim.h"

void outside_line_up(SimThread *lane, PendingResult *held) {
    Link *position = &lane->held;
    if (held->source.reach == REACH_OUTSIDE && !held_is_signal(held) &&
        lane->loop->scheduler->strategy)
        for (position = lane->held.next; position != &lane->held; position = position->next) {
            const PendingResult *other = (const PendingResult *)position;
            if (other->source.reach != REACH_OUTSIDE || other->decided ||
                other->source.serial <= held->source.serial)
                continue;
            held->since = other->since; /* the oldest stays first */
            break;
        }
    list_insert_before(position, &held->link);
}

/* An outside result waits for the sources that were made before its own and are still awaited. */
void outside_await(Scheduler *scheduler, Loop *loop, const Source *source) {
    Bytes *awaited = &lane_of(loop)->awaited;
    if (source->awaited && scheduler->strategy) {
        loop_tell_strategy(loop, NOTE_OUTSIDE, source->label);
        bytes_append(awaited, &source->serial, sizeof source->serial);
        return;
    }
    uint32_t *serials = (uint32_t *)awaited->data;
    for (size_t count = awaited->size / sizeof *serials, i = 0; i < count; i++) {
        if (serials[i] != source->serial) continue;
        serials[i] = serials[count - 1];
        bytes_truncate(awaited, awaited->size - sizeof *serials);
        return;
    }
}

/* Its next results are behind the late one, and so would be all that waited for them. */
static bool is_source_late(const SimThread *lane, uint32_t serial) {
    list_for_each (link, &virtual_of(lane->loop->scheduler)->late)
        if (container_of(link, PendingResult, late_link)->source.serial == serial) return true;
    return false;
}

bool outside_may_bring_result(const SimThread *lane) {
    const uint32_t *serials = (const uint32_t *)lane->awaited.data;
    size_t late = 0;
    for (size_t i = 0; i < lane->awaited.size / sizeof *serials; i++)
        late += is_source_late(lane, serials[i]);
    return lane->loop->awaited > late;
}

bool outside_awaits_older(const SimThread *lane, const PendingResult *held) {
    if (held->source.reach != REACH_OUTSIDE || held->decided) return false;
    const uint32_t *serials = (const uint32_t *)lane->awaited.data;
    for (size_t i = 0; i < lane->awaited.size / sizeof *serials; i++)
        if (serials[i] < held->source.serial && !is_source_late(lane, serials[i])) return true;
    return false;
}
