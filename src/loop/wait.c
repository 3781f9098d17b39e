#include "loop/wait.h"

#include "loop/loop.h"

static void hold(Loop *loop, const Wait *wait) {
    loop->holds++;
    loop->holds_by_kind[wait->kind]++;
}

static void let_go(Loop *loop, const Wait *wait) {
    loop->holds--;
    loop->holds_by_kind[wait->kind]--;
}

static void activate(Loop *loop, Wait *wait, WaitKind kind) {
    wait_end(loop, wait);
    wait->kind = (uint8_t)kind;
    wait->active = true;
    if (!wait->unreferenced) hold(loop, wait);
}

OUT_OF_LINE static void announce(Loop *loop, Wait *wait, const char *label, const char *detail,
                                 Time delay, Time deadline) {
    Observer *observer = loop->observer;
    if (!wait->id) wait->id = (uint32_t)observer_next_id(observer, &observer->last_wait_id);
    loop_notify(loop, .type = LOOP_WAIT, .wait = wait->id,
                .name = loop->wait_names ? loop->wait_names[wait->kind] : NULL, .label = label,
                .text = detail, .duration = delay, .deadline = deadline,
                .flag = !wait->unreferenced);
}

OUT_OF_LINE static void announce_end(Loop *loop, const Wait *wait) {
    if (wait->id) loop_notify(loop, .type = LOOP_WAIT_END, .wait = wait->id);
}

void wait_begin(Loop *loop, Wait *wait, WaitKind kind, const char *label, const char *detail) {
    activate(loop, wait, kind);
    if (loop_is_observed(loop)) announce(loop, wait, label, detail, 0, 0);
}

void wait_begin_until(Loop *loop, Wait *wait, WaitKind kind, const char *label, Time delay,
                      Time deadline) {
    activate(loop, wait, kind);
    if (loop_is_observed(loop)) announce(loop, wait, label, NULL, delay, deadline);
}

void wait_end(Loop *loop, Wait *wait) {
    if (!wait->active) return;
    wait->active = false;
    loop->operations_ended += wait->is_operation;
    if (!wait->unreferenced) let_go(loop, wait);
    if (loop_is_observed(loop)) announce_end(loop, wait);
}

void wait_set_referenced(Loop *loop, Wait *wait, bool referenced) {
    if (wait->unreferenced != referenced) return;
    wait->unreferenced = !referenced;
    if (!wait->active) return;
    if (referenced)
        hold(loop, wait);
    else
        let_go(loop, wait);
    if (wait->id) loop_notify(loop, .type = LOOP_WAIT_REF, .wait = wait->id, .flag = referenced);
}
