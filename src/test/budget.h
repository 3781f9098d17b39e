/* How the time and the snapshots of a suite are shared out among its tests.
 *
 * Every file has its usual run, whatever the time. Each test has a fair share of what those runs
 * leave for its singles: the schedules of one deviation, and other seeds. Schedules of more
 * deviations, called deeper ones, get what is left after that. */
#ifndef GYRE_TEST_BUDGET_H
#define GYRE_TEST_BUDGET_H

#include "test/test_search.h"

/* Whether the search has a schedule left, and may try it. */
bool budget_allows_more(const Suite *suite, const TestSearch *search);
/* Ends the searches whose time is over. */
void budget_end_overdue(Suite *suite);

/* Of the searches that can run at once and have not had their share, the one that is furthest
 * behind; or NULL. */
TestSearch *budget_choose_urgent(const Suite *suite);
/* The same among all, those that wait for their file to run again too if `may_run_file`. */
TestSearch *budget_choose_any(const Suite *suite, bool may_run_file);

/* Until when a finding that is taken up at this moment may be shrunk. */
Time budget_shrinking_deadline(const Suite *suite);

/* Makes room for one more snapshot, by ending those of other tests if need be. False if no snapshot
 * is to be taken. */
bool budget_make_room(Suite *suite, size_t resident_bytes);

#endif
