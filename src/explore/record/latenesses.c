#include "explore/record/latenesses.h"

#include "agent/wait_kinds.h"

/* An origin that stands for no wait, and only words a deviation. */
static Origin describe(Writer *writer, Loop *loop, const LoopEvent *event, uint32_t named) {
    Origin origin = event->text ? (Origin){0} : writer->recording->origins[named];
    if (!event->text && !named && !event->wait) writer_read_stack(writer, loop, &origin);
    origin.kind = NO_WAIT;
    origin.label = writer_add_text(writer, event->text ? event->text : event->label);
    return origin;
}

static DecisionKind kind_of(const LoopEvent *event) {
    if (event->wait) return event->flag ? DECISION_EFFECT : DECISION_RESULT;
    if (event->text && !event->flag) return DECISION_ACTION;
    return event->duration && !event->text ? DECISION_STALL : DECISION_CHOICE;
}

void latenesses_begin(Writer *writer, Loop *loop, const LoopEvent *event, uint32_t named,
                      Time now) {
    Lateness *lateness = writer_add_lateness(writer);
    if (!lateness) return;
    DecisionKind kind = kind_of(event);
    *lateness = (Lateness){kind, event->wait, .began = now, .duration = event->duration};
    uint32_t subject = event->wait && named
                           ? named
                           : writer_add_origin(writer, describe(writer, loop, event, named));
    lateness->subject = writer_add_task(writer, subject, now);
    if (kind == DECISION_ACTION && named) lateness->other = writer_add_task(writer, named, now);
    bool has_place = writer->recording->origins[subject].place.file;
    lateness->is_over = !kind_is_delay(kind) && (kind != DECISION_STALL || has_place);
}

void latenesses_end(Writer *writer, const LoopEvent *event, uint32_t passer, Time now) {
    for (size_t i = 0; i < writer->sizes.latenesses; i++) {
        Lateness *lateness = &writer->recording->latenesses[i];
        if (lateness->is_over || lateness->wait != event->wait) continue;
        lateness->is_over = true;
        lateness->duration = now - lateness->began;
        if (event->flag) lateness->other = passer ? writer_add_task(writer, passer, now) : 0;
    }
}

void latenesses_note_arrival(Writer *writer, uint32_t wait, uint32_t task) {
    for (size_t i = 0; i < writer->sizes.latenesses; i++) {
        Lateness *lateness = &writer->recording->latenesses[i];
        if (!lateness->is_over || lateness->has_arrived || lateness->wait != wait) continue;
        lateness->has_arrived = true;
        if (origin_of_task(writer->recording, task)->label) lateness->subject = task;
    }
}

/* Between a page and its server, sockets only carry the requests that have names of their own. */
static bool is_worth_naming(WaitKind passer, WaitKind late) {
    return late != WAIT_EXCHANGE ||
           (passer != WAIT_SOCKET && passer != WAIT_CONNECT && passer != WAIT_SERVER);
}

void latenesses_note_passer(Writer *writer, uint32_t task) {
    Recording *recording = writer->recording;
    for (size_t i = 0; i < writer->sizes.latenesses; i++) {
        Lateness *lateness = &recording->latenesses[i];
        if (lateness->is_over ||
            !is_worth_naming(origin_of_task(recording, task)->kind,
                             origin_of_task(recording, lateness->subject)->kind))
            continue;
        lateness->other = task;
        lateness->is_over = lateness->kind == DECISION_STALL;
        /* The run may end before the delay does. */
        if (!lateness->is_over) lateness->duration = recording->tasks[task].time - lateness->began;
    }
}
