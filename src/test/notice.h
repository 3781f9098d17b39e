/* What `gyre test` and the processes of its runs tell each other, in memory that they share. */
#ifndef GYRE_TEST_NOTICE_H
#define GYRE_TEST_NOTICE_H

#include "explore/schedule_player.h"

enum {
    NAME_SIZE = 4096,
    MESSAGE_SIZE = 8192
};

typedef enum Status {
    STATUS_PASS,
    STATUS_SKIP,
    STATUS_FAIL,
    STATUS_FLAKY,
    STATUS_COUNT
} Status;

typedef enum NoticeType {
    NOTICE_NONE,
    NOTICE_RUNNER,  /* name */
    NOTICE_FILE,    /* name: a test file has been found */
    NOTICE_BEGIN,   /* key, name, parent, can_fork, resident_bytes */
    NOTICE_END,     /* key, name, status, message, other_failures, steps; and the log */
    NOTICE_FAILURE, /* message: one that belongs to no test */
    NOTICE_ERROR,   /* message: why the command cannot go on */
    NOTICE_EXIT     /* status, message, is_stuck; and key, if the plan's test was under way */
} NoticeType;

typedef struct Notice {
    NoticeType type;
    uint32_t key, parent; /* a key tells a test from the others of its file, and is never 0 */
    Status status;
    uint32_t other_failures; /* while it ran, of the tests inside it or of the file */
    uint64_t steps;
    bool can_fork; /* a fork would be a true copy of the run */
    bool is_stuck; /* none of the tests under way could have ended */
    size_t resident_bytes;
    char name[NAME_SIZE], message[MESSAGE_SIZE];
} Notice;

/* The suite writes here only while the run waits for it, so no lock is needed. */
typedef struct SharedSlot {
    /* To a run. If the plan names a test, the run deviates within that test, and ends with it. */
    Plan plan;
    uint64_t step_limit; /* of that test */
    bool explains;
    struct SharedSlot
        *snapshot; /* in the answer to NOTICE_BEGIN: the memory for the snapshot's runs */

    /* From a run. */
    Notice notice;
    RunLog log;
    DecisionPoint points[POINT_LIMIT];
} SharedSlot;

#endif
