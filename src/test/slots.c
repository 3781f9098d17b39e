#include "test/slots.h"

#include <stdlib.h>

#include "platform/native/native.h"
#include "platform/posix/clock.h"
#include "platform/process/command.h"
#include "platform/process/stop_signals.h"
#include "test/harness.h"

bool slots_init(Slots *slots, const SuiteOptions *options) {
    slots->options = options;
    snapshots_adopt();
    slots->shared = shared_memory_new(SLOT_COUNT * sizeof(SharedSlot));
    slots->recording = recording_new();
    slots->snapshot_byte_limit = (size_t)native_platform()->figure(FIGURE_AVAILABLE_BYTES) / 2;
    return slots->shared && slots->recording;
}

void slots_destroy(Slots *slots) {
    slots_for_each(slot, slots) if (slot->is_taken) slot_release(slot);
    snapshots_reap(SECOND);
    shared_memory_free(slots->shared, SLOT_COUNT * sizeof(SharedSlot));
    if (slots->recording) recording_free(slots->recording);
}

static int run_harness(ForkServer *server) {
    Slot *slot = container_of(server, Slot, server);
    slots_for_each(other, slot->slots) if (other != slot) fork_server_forget(&other->server);
    /* A write to a pipe may block, and so would count as something outside the program. */
    output_redirect(slot->slots->output);
    harness_run(&(Harness){
        .options = slot->slots->options,
        .server = server,
        .shared = slot->shared,
        .recording = slot->slots->recording,
        .file = slot->file ? slot->file->path : NULL,
        .left_out = slot->file ? &slot->file->left_out : NULL,
    });
    return EXIT_SUCCESS;
}

/* One is always free: see slots_have_room_for_snapshot(). */
Slot *slots_take(Slots *slots, TestFile *file, TestCase *test) {
    Slot *slot = slots->list;
    while (slot->is_taken)
        slot++;
    *slot = (Slot){.server = {run_harness, .may_ask = !test},
                   .slots = slots,
                   .shared = &slots->shared[slot - slots->list],
                   .is_taken = true,
                   .file = file,
                   .test = test};
    if (test) test->slot = slot;
    if (file && !test) file->slot = slot;
    return slot;
}

bool slots_have_room_for_snapshot(const Slots *slots, size_t resident_bytes) {
    /* Each job may have a file that waits for an answer, and a run. One more run may explain. */
    size_t others = 2 * (size_t)slots->options->jobs + 1;
    return slots->snapshot_count + others < SLOT_COUNT &&
           (!slots->snapshot_count ||
            slots->snapshot_bytes + resident_bytes <= slots->snapshot_byte_limit);
}

void slot_answer(Slot *slot, TestCase *test) {
    Slots *slots = slot->slots;
    Slot *snapshot = test ? slots_take(slots, slot->file, test) : NULL;
    if (snapshot) {
        snapshot->is_snapshot = true;
        snapshot->resident_bytes = slot->shared->notice.resident_bytes;
        slots->snapshot_count++;
        slots->snapshot_bytes += snapshot->resident_bytes;
        slot->shared->snapshot = snapshot->shared;
    }
    slot->last_progress = clock_monotonic();
    fork_server_answer(&slot->server, snapshot ? &snapshot->server : NULL);
    if (snapshot && !snapshot->server.process) slot_release(snapshot);
}

void slot_release(Slot *slot) {
    fork_server_destroy(&slot->server);
    if (slot->is_snapshot) snapshots_reap(0);
    slot->slots->snapshot_count -= slot->is_snapshot;
    slot->slots->snapshot_bytes -= slot->resident_bytes;
    if (slot->test) slot->test->slot = NULL;
    if (slot->file && !slot->test) slot->file->slot = NULL;
    *slot = (Slot){0};
}

void slot_start(Slot *slot, const Plan *plan, bool explains) {
    SharedSlot *shared = slot->shared;
    shared->plan = *plan;
    shared->explains = explains;
    shared->notice.type = NOTICE_NONE;
    shared->notice.key = 0;
    shared->log = (RunLog){.taken = plan->schedule};
    shared->log.taken.count = 0;
    if (explains) recording_clear(slot->slots->recording);
    slot->began = slot->last_progress = clock_monotonic();
    fork_server_run(&slot->server);
}

void slot_describe_crash(const Slot *slot, Bytes *reason) {
    const RunEnding *ending = &slot->server.ending;
    if (ending->was_stopped)
        bytes_printf(reason, "It was stopped: no test had begun or ended for %.0f s.",
                     (double)(clock_monotonic() - slot->last_progress) / SECOND);
    else if (ending->signal)
        bytes_printf(reason, "The process ended by a signal: %s.",
                     signal_description(ending->signal));
    else
        bytes_printf(reason, "The process ended with exit code %d.", ending->exit_code);
}

void slots_wait(Slots *slots, Time timeout) {
    ForkServer *servers[SLOT_COUNT];
    size_t count = 0;
    slots_for_each(slot, slots) if (slot->server.is_busy) servers[count++] = &slot->server;
    if (count) fork_servers_wait(servers, count, timeout);
}
