/* The processes of a suite, in a fixed number of slots. A slot has a fork server, and the memory
 * that its runs share with the suite. It serves the run of a whole file, or the runs of one test.
 */
#ifndef GYRE_TEST_SLOTS_H
#define GYRE_TEST_SLOTS_H

#include "explore/recording.h"
#include "platform/process/fork_server.h"
#include "test/options.h"
#include "test/results.h"

enum {
    SLOT_COUNT = FORK_SERVER_LIMIT,
    SUITE_JOB_LIMIT = SLOT_COUNT / 4 /* each job may need two, and the rest are for snapshots */
};

typedef struct Slot {
    ForkServer server;
    struct Slots *slots;
    SharedSlot *shared;
    bool is_taken;
    TestFile *file; /* NULL while the files are being found */
    TestCase *test; /* NULL for the run of a whole file */
    bool is_snapshot;
    size_t resident_bytes;     /* of a snapshot: the most that it can cost */
    bool has_result;           /* its run has a result for the suite to take, or will have */
    Time began, last_progress; /* of its run */
    Time silence_limit;        /* how long a run may send no notice; 0 for the default */
} Slot;

typedef struct Slots {
    const SuiteOptions *options;
    Slot list[SLOT_COUNT];
    SharedSlot *shared;   /* one for each slot */
    Recording *recording; /* of the one run at a time that explains */
    FILE *output;         /* of a replay; NULL drops what runs print */
    size_t snapshot_count, snapshot_bytes, snapshot_byte_limit;
} Slots;

#define slots_for_each(slot, slots)                                                                \
    for (Slot *slot = (slots)->list; slot < (slots)->list + SLOT_COUNT; slot++)

/* False when out of memory. */
bool slots_init(Slots *slots, const SuiteOptions *options);
/* Also safe after slots_init() has failed. */
void slots_destroy(Slots *slots);

/* A slot whose runs start the file anew. They send notices only if `test` is NULL. */
Slot *slots_take(Slots *slots, TestFile *file, TestCase *test);
bool slots_have_room_for_snapshot(const Slots *slots, size_t resident_bytes);
/* Lets a run that has sent a notice go on. Unless `test` is NULL, it leaves a snapshot for it. */
void slot_answer(Slot *slot, TestCase *test);
/* Ends its processes. */
void slot_release(Slot *slot);

void slot_start(Slot *slot, const Plan *plan, bool explains);
/* Appends why a run has ended, if it has sent no notice of its end. */
void slot_describe_crash(const Slot *slot, Bytes *reason);

static inline bool slot_uses_core(const Slot *slot) {
    return slot->server.is_busy && !slot->server.is_asking;
}

/* Waits until something has happened to a run, but no longer than `timeout`. */
void slots_wait(Slots *slots, Time timeout);

#endif
