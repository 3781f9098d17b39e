#include "test/budget.h"

#define DEFAULT_TIME_LIMIT (60 * SECOND)
#define LEAST_DEFAULT_SEARCH_TIME (30 * SECOND)
#define LEAST_SHRINKING_TIME SECOND

enum {
    /* Unless a limit is given. Few races need more, and a small suite should soon be done. */
    DEFAULT_DEEPER_RUNS = 1000,
    GUESSED_SEARCHES_PER_FILE = 10,
    SHRINKING_SHARE = 10 /* one finding gets at most this part of the time limit */
};

static Time time_limit(const Suite *suite) {
    return suite->options.time_limit ? suite->options.time_limit : DEFAULT_TIME_LIMIT;
}

/* The time that is left for singles, if `set_aside` is kept for other work. A limit that the user
 * has given holds. The default one gives way, or a slow suite would not be searched at all. */
static Time time_for_singles(const Suite *suite, Time set_aside) {
    Time left = time_limit(suite) - suite_elapsed(suite) - set_aside;
    return suite->options.time_limit
               ? left
               : time_max(left, LEAST_DEFAULT_SEARCH_TIME - suite->search_time);
}

static bool has_time_for_singles(const Suite *suite) {
    return time_for_singles(suite, 0) > 0;
}

static bool has_time_for(const Suite *suite, const TestSearch *search) {
    return test_search_has_singles(search) ? has_time_for_singles(suite)
                                           : suite_elapsed(suite) < time_limit(suite);
}

bool budget_allows_more(const Suite *suite, const TestSearch *search) {
    const SuiteOptions *options = &suite->options;
    if (!has_time_for(suite, search) || search->test->runs == options->run_limit) return false;
    if (test_search_has_singles(search)) return true;
    bool has_limit = options->run_limit || options->time_limit;
    return !frontier_is_empty(&search->frontier) && !test_search_needs_snapshot(search) &&
           (has_limit || search->deeper_runs < DEFAULT_DEEPER_RUNS);
}

void budget_end_overdue(Suite *suite) {
    bool is_all_over = !has_time_for_singles(suite);
    list_for_each (link, &suite->searches) {
        TestSearch *search = (TestSearch *)link;
        if (search->has_finding) continue;
        /* A run that is under way may be the last of the singles. */
        bool is_overdue =
            test_search_is_idle(search)
                ? !budget_allows_more(suite, search)
                : is_all_over || (search->deeper_runs && !has_time_for(suite, search));
        if (is_overdue) test_search_end(suite, search);
    }
}

/* How long one test may try its singles while files still wait for their usual run. Those files are
 * taken to be like the ones so far, in their time and in their number of searches. */
static Time fair_share(const Suite *suite) {
    size_t jobs = suite->options.jobs, files_left = suite->file_count - suite->files_run;
    Time usual_time = suite_elapsed(suite) - suite->search_time;
    Time usual_time_to_come = usual_time / (Time)(suite->files_run + jobs) * (Time)files_left;

    size_t sharers = 1 + files_left * (suite->searches_begun + GUESSED_SEARCHES_PER_FILE) /
                             (suite->files_run + 1);
    searches_for_each (search, suite)
        sharers += test_search_has_singles(search);
    return time_for_singles(suite, usual_time_to_come) / (Time)sharers * (Time)jobs;
}

/* Singles come before deeper schedules, and then the search that has had less time. */
static bool is_behind(const TestSearch *search, const TestSearch *other) {
    if (!other) return true;
    bool has_singles = test_search_has_singles(search);
    return has_singles == test_search_has_singles(other) ? search->spent < other->spent
                                                         : has_singles;
}

TestSearch *budget_choose_urgent(const Suite *suite) {
    Time share = fair_share(suite);
    TestSearch *best = NULL;
    searches_for_each (search, suite)
        if (test_search_is_idle(search) && test_search_has_singles(search) &&
            !test_search_needs_snapshot(search) &&
            search->spent - search->spent_before_snapshot < share && is_behind(search, best))
            best = search;
    return best;
}

TestSearch *budget_choose_any(const Suite *suite, bool may_run_file) {
    TestSearch *best = NULL;
    searches_for_each (search, suite) {
        bool can_run =
            !test_search_needs_snapshot(search) || (may_run_file && !search->test->file->slot);
        if (test_search_is_idle(search) && can_run && is_behind(search, best)) best = search;
    }
    return best;
}

Time budget_shrinking_deadline(const Suite *suite) {
    Time elapsed = suite_elapsed(suite), limit = time_limit(suite);
    Time allowed = time_min(limit / SHRINKING_SHARE, limit - elapsed);
    return suite->began + elapsed + time_max(allowed, LEAST_SHRINKING_TIME);
}

bool budget_make_room(Suite *suite, size_t resident_bytes) {
    if (!has_time_for_singles(suite)) return false;
    while (!slots_have_room_for_snapshot(&suite->slots, resident_bytes)) {
        TestSearch *ahead = NULL;
        searches_for_each (search, suite)
            if (test_search_is_idle(search) && search->test->slot &&
                (!ahead || is_behind(ahead, search)))
                ahead = search;
        if (!ahead) return false;
        slot_release(ahead->test->slot);
        ahead->spent_before_snapshot = ahead->spent;
    }
    return true;
}
