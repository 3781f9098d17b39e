/* The search of one test for an order in which it ends otherwise than in the usual one. Its runs
 * come from a snapshot of its start. Where a fork would not be a true copy, because of threads or
 * children, each of them runs the file from its start instead. */
#ifndef GYRE_TEST_TEST_SEARCH_H
#define GYRE_TEST_TEST_SEARCH_H

#include "explore/frontier.h"
#include "test/suite.h"

typedef struct TestSearch {
    Link link;
    TestCase *test;
    bool runs_from_start;
    Schedule usual;
    uint32_t usual_point_count, usual_other_failures;
    uint64_t step_limit;
    Time silence_limit;

    Frontier frontier;
    Random random;
    uint32_t seeds_left;               /* for a test that calls Math.random() */
    uint64_t deeper_runs;              /* those of more than one deviation */
    Time spent, spent_before_snapshot; /* on its runs: all, and before its present snapshot */
    bool has_finding; /* the test is flaky, which has yet to be confirmed and explained */
    Schedule finding;
} TestSearch;

#define searches_for_each(search, suite)                                                           \
    for (TestSearch *search = (TestSearch *)(suite)->searches.next;                                \
         &search->link != &(suite)->searches; search = (TestSearch *)search->link.next)

/* How a run has ended, compared with the usual one. */
typedef enum Verdict {
    VERDICT_USUAL,
    VERDICT_OTHER,
    VERDICT_NONE /* it says nothing about the test */
} Verdict;

/* Sets the test's `search`, unless the usual run leaves nothing to try. */
void test_search_begin(Suite *suite, TestCase *test, const Slot *file_slot);
/* Also ends its run, and releases its slot. */
void test_search_end(Suite *suite, TestSearch *search);

/* Its singles are the schedules of one deviation, and its seeds. */
bool test_search_has_singles(const TestSearch *search);
bool test_search_needs_snapshot(const TestSearch *search);
bool test_search_is_idle(const TestSearch *search);

void test_search_start_run(Suite *suite, TestSearch *search);
void test_search_take_result(Suite *suite, TestSearch *search);

/* Starts a run whose result the caller takes. */
Slot *test_search_start_plan(Suite *suite, TestSearch *search, const Plan *plan, bool explains);
/* Judges the run that has ended. If it has failed and the usual one has not, `message` says how. */
Verdict test_search_judge(const TestSearch *search, Bytes *message);
/* Adds the schedules that a run shows to exist. */
void test_search_learn(TestSearch *search, const SharedSlot *run);

/* findings.c: confirms, shrinks and explains the finding while the suite goes on, and then ends
 * the search. */
void test_search_conclude(Suite *suite, TestSearch *search);

#endif
