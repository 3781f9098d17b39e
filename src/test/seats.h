/* The processes of a suite. A seat is a fork server and the memory that its runs share with the
 * suite. It serves the run of a whole file, or the runs of one test. */
#ifndef GYRE_TEST_SEATS_H
#define GYRE_TEST_SEATS_H

#include "explore/recording.h"
#include "platform/process/fork_server.h"
#include "test/options.h"
#include "test/results.h"

enum {
    SEAT_COUNT = FORK_SERVER_LIMIT,
    SUITE_JOB_LIMIT = SEAT_COUNT / 4 /* each job may need two, and the rest are for snapshots */
};

typedef struct Seat {
    ForkServer server;
    struct Seats *seats;
    SharedSeat *shared;
    bool is_taken;
    TestFile *file; /* NULL while the files are being found */
    TestCase *test; /* NULL for the run of a whole file */
    bool is_snapshot;
    size_t resident_bytes; /* of a snapshot: the most that it can cost */
    bool has_result;       /* or will have, when its run ends */
    Time began, last_news;
    Time patience; /* with a run that sends no news; 0 for the default */
} Seat;

typedef struct Seats {
    const SuiteOptions *options;
    Seat list[SEAT_COUNT];
    SharedSeat *shared;   /* of them all */
    Recording *recording; /* of the one run at a time that explains */
    FILE *output;         /* of a replay; NULL drops what runs print */
    size_t snapshot_count, snapshot_bytes, snapshot_byte_limit;
} Seats;

#define seats_for_each(seat, seats)                                                                \
    for (Seat *seat = (seats)->list; seat < (seats)->list + SEAT_COUNT; seat++)

/* False when out of memory. */
bool seats_init(Seats *seats, const SuiteOptions *options);
/* Takes zeroed ones too. */
void seats_destroy(Seats *seats);

/* For runs from the start of the file. Unless they are one test's, they send notices. */
Seat *seats_take(Seats *seats, TestFile *file, TestCase *test);
bool seats_have_room_for_snapshot(const Seats *seats, size_t resident_bytes);
/* Lets a run that has sent a notice go on. Unless `test` is NULL, it leaves a snapshot for it. */
void seat_answer(Seat *seat, TestCase *test);
/* Ends its processes. */
void seat_release(Seat *seat);

void seat_start(Seat *seat, const Plan *plan, bool explains);
/* Appends why a run has ended without the notice of that. */
void seat_describe_crash(const Seat *seat, Bytes *reason);

static inline bool seat_uses_core(const Seat *seat) {
    return seat->server.is_busy && !seat->server.is_asking;
}

/* Waits until something has happened to a run, but no longer than `timeout`. */
void seats_wait(Seats *seats, Time timeout);

#endif
