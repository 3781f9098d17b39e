/* `gyre test`: runs each file of a suite in the usual order, and searches the other orders of each
 * test from a snapshot of its start. */
#ifndef GYRE_TEST_SUITE_H
#define GYRE_TEST_SUITE_H

#include "test/options.h"
#include "test/results.h"
#include "test/slots.h"

/* Set the first group, and zero the rest. */
typedef struct Suite {
    SuiteOptions options;
    bool (*may_go_on)(struct Suite *suite); /* called about ten times a second */
    void (*on_file_done)(struct Suite *suite, const TestFile *file);

    Bytes runner;
    Link files; /* those of this shard */
    size_t file_count, files_run;
    size_t files_found; /* in all shards */
    Bytes error;        /* why it could not go on */
    bool is_interrupted;
    Time began;
    bool replay_misfits; /* the schedule no longer fits the test */

    Slots slots;
    Link searches;
    Time search_time;           /* the part of the time so far that has gone into searching */
    Time last_tick, last_asked; /* when `search_time` was updated, and `may_go_on` called */
    size_t searches_begun;
} Suite;

/* Leaves no run behind. The caller looks at `error`. */
void suite_run(Suite *suite);
void suite_free(Suite *suite);
Tally suite_tally(const Suite *suite);
Time suite_elapsed(const Suite *suite);

/* Gives runs to the idle cores, waits a moment, and takes what has come of the runs. False if the
 * suite has to stop. */
bool suite_take_turn(Suite *suite);

static inline bool suite_has_stopped(const Suite *suite) {
    return suite->is_interrupted || suite->error.size;
}

/* Keeps the first reason. */
void suite_fail(Suite *suite, const char *reason);
/* Reports the file, once nothing is left to do for it. */
void suite_check_file(Suite *suite, TestFile *file);

/* report_json.c and report_junit.c */
void suite_format_json(const Suite *suite, Bytes *json);
void suite_format_junit(const Suite *suite, Bytes *xml);

#endif
