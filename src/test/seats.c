#include "test/seats.h"

#include <stdlib.h>

#include "platform/native/native.h"
#include "platform/posix/clock.h"
#include "platform/process/command.h"
#include "platform/process/stop_signals.h"
#include "test/harness.h"

bool seats_init(Seats *seats, const SuiteOptions *options) {
    seats->options = options;
    snapshots_adopt();
    seats->shared = shared_memory_new(SEAT_COUNT * sizeof(SharedSeat));
    seats->recording = recording_new();
    seats->snapshot_byte_limit = (size_t)native_platform()->figure(FIGURE_AVAILABLE_BYTES) / 2;
    return seats->shared && seats->recording;
}

void seats_destroy(Seats *seats) {
    seats_for_each (seat, seats)
        if (seat->is_taken) seat_release(seat);
    snapshots_reap(SECOND);
    shared_memory_free(seats->shared, SEAT_COUNT * sizeof(SharedSeat));
    if (seats->recording) recording_free(seats->recording);
}

static int run_harness(ForkServer *server) {
    Seat *seat = container_of(server, Seat, server);
    seats_for_each (other, seat->seats)
        if (other != seat) fork_server_forget(&other->server);
    /* A write to a pipe may block, and so would count as something outside the program. */
    output_redirect(seat->seats->output);
    harness_run(&(Harness){
        .options = seat->seats->options,
        .server = server,
        .shared = seat->shared,
        .recording = seat->seats->recording,
        .file = seat->file ? seat->file->path : NULL,
        .left_out = seat->file ? &seat->file->left_out : NULL,
    });
    return EXIT_SUCCESS;
}

/* One is always free: see seats_have_room_for_snapshot(). */
Seat *seats_take(Seats *seats, TestFile *file, TestCase *test) {
    Seat *seat = seats->list;
    while (seat->is_taken)
        seat++;
    *seat = (Seat){.server = {run_harness, .may_ask = !test},
                   .seats = seats,
                   .shared = &seats->shared[seat - seats->list],
                   .is_taken = true,
                   .file = file,
                   .test = test};
    if (test) test->seat = seat;
    if (file && !test) file->seat = seat;
    return seat;
}

bool seats_have_room_for_snapshot(const Seats *seats, size_t resident_bytes) {
    /* Each job may have a file that waits for an answer, and a run. One more run may explain. */
    size_t others = 2 * (size_t)seats->options->jobs + 1;
    return seats->snapshot_count + others < SEAT_COUNT &&
           (!seats->snapshot_count ||
            seats->snapshot_bytes + resident_bytes <= seats->snapshot_byte_limit);
}

void seat_answer(Seat *seat, TestCase *test) {
    Seats *seats = seat->seats;
    Seat *snapshot = test ? seats_take(seats, seat->file, test) : NULL;
    if (snapshot) {
        snapshot->is_snapshot = true;
        snapshot->resident_bytes = seat->shared->notice.resident_bytes;
        seats->snapshot_count++;
        seats->snapshot_bytes += snapshot->resident_bytes;
        seat->shared->snapshot = snapshot->shared;
    }
    seat->last_news = clock_monotonic();
    fork_server_answer(&seat->server, snapshot ? &snapshot->server : NULL);
    if (snapshot && !snapshot->server.process) seat_release(snapshot);
}

void seat_release(Seat *seat) {
    fork_server_destroy(&seat->server);
    if (seat->is_snapshot) snapshots_reap(0);
    seat->seats->snapshot_count -= seat->is_snapshot;
    seat->seats->snapshot_bytes -= seat->resident_bytes;
    if (seat->test) seat->test->seat = NULL;
    if (seat->file && !seat->test) seat->file->seat = NULL;
    *seat = (Seat){0};
}

void seat_start(Seat *seat, const Plan *plan, bool explains) {
    SharedSeat *shared = seat->shared;
    shared->plan = *plan;
    shared->explains = explains;
    shared->notice.type = NOTICE_NONE;
    shared->notice.key = 0;
    shared->log = (RunLog){.taken = plan->schedule};
    shared->log.taken.count = 0;
    if (explains) recording_clear(seat->seats->recording);
    seat->began = seat->last_news = clock_monotonic();
    fork_server_run(&seat->server);
}

void seat_describe_crash(const Seat *seat, Bytes *reason) {
    const RunEnding *ending = &seat->server.ending;
    if (ending->was_stopped)
        bytes_printf(reason, "It was stopped: no test had begun or ended for %.0f s.",
                     (double)(clock_monotonic() - seat->last_news) / SECOND);
    else if (ending->signal)
        bytes_printf(reason, "The process ended by a signal: %s.",
                     signal_description(ending->signal));
    else
        bytes_printf(reason, "The process ended with exit code %d.", ending->exit_code);
}

void seats_wait(Seats *seats, Time timeout) {
    ForkServer *servers[SEAT_COUNT];
    size_t count = 0;
    seats_for_each (seat, seats)
        if (seat->server.is_busy) servers[count++] = &seat->server;
    if (count) fork_servers_wait(servers, count, timeout);
}
