#include "test/suite.h"

#include <string.h>

#include "platform/posix/clock.h"
#include "test/budget.h"
#include "test/file_runs.h"

#define MOMENT (100 * MILLISECOND)
/* With no news from a run. Steps end a run that is busy: these are for one that waits for a child
 * or is caught in native code, and a slow machine must not come near them. */
#define TEST_PATIENCE (60 * SECOND)
#define LOADING_PATIENCE (300 * SECOND)

void suite_fail(Suite *suite, const char *reason) {
    if (!suite->error.size) bytes_append_text(&suite->error, reason);
}

void suite_check_file(Suite *suite, TestFile *file) {
    if (file->is_done || file->needs_run || file->search_count) return;
    file->is_done = true;
    suite->on_file_done(suite, file);
}

Tally suite_tally(const Suite *suite) {
    Tally tally = {0};
    files_for_each (file, &suite->files)
        tally_add(&tally, file);
    return tally;
}

Time suite_elapsed(const Suite *suite) {
    return clock_monotonic() - suite->began;
}

/* What the seats are doing. */
typedef struct Load {
    size_t cores, searching; /* in use, and how many of them for the search */
    size_t files;            /* that are running, or waiting for an answer */
    Seat *asking;            /* the one that has waited longest */
} Load;

static Load measure_load(Suite *suite) {
    Load load = {0};
    seats_for_each (seat, &suite->seats) {
        if (!seat->is_taken) continue;
        load.files += !seat->test;
        load.cores += seat_uses_core(seat);
        load.searching +=
            seat_uses_core(seat) && seat->file && (seat->test || !seat->file->needs_run);
        if (seat->server.is_asking && (!load.asking || seat->last_news < load.asking->last_news))
            load.asking = seat;
    }
    return load;
}

static TestFile *file_to_run(const Suite *suite) {
    files_for_each (file, &suite->files)
        if (file->needs_run && !file->seat) return file;
    return NULL;
}

/* A file waits at the start of a test until those before have had their singles, so that their
 * snapshots are used before they have to make room. False if there is nothing to do. */
static bool use_a_core(Suite *suite, const Load *load) {
    bool may_run_file = load->files < suite->options.jobs;
    TestSearch *search = budget_choose_urgent(suite);
    TestFile *file = may_run_file ? file_to_run(suite) : NULL;
    if (!search && !load->asking && !file) search = budget_choose_any(suite, may_run_file);

    if (search && test_search_needs_snapshot(search))
        file_run_start(suite, search->test->file);
    else if (search)
        test_search_start_run(suite, search);
    else if (load->asking)
        file_run_take_notice(suite, load->asking);
    else if (file)
        file_run_start(suite, file);
    return search || load->asking || file;
}

static Time patience_with(const Seat *seat) {
    if (seat->patience) return seat->patience;
    NoticeType last = seat->shared->notice.type;
    return last == NOTICE_NONE ? LOADING_PATIENCE : TEST_PATIENCE;
}

static void tend_seat(Suite *suite, Seat *seat) {
    ForkServer *server = &seat->server;
    if (seat_uses_core(seat) && clock_monotonic() - seat->last_news > patience_with(seat))
        fork_server_stop(server);
    if (server->is_asking && seat->shared->notice.type != NOTICE_BEGIN)
        file_run_take_notice(suite, seat);
    if (server->is_busy || !seat->has_result) return;
    seat->has_result = false;
    if (server->ending.error)
        bytes_printf(&suite->error, "cannot start a run: %s", strerror(server->ending.error));
    else if (seat->test)
        test_search_take_result(suite, seat->test->search);
    else
        file_run_take_ending(suite, seat);
}

static void keep_time(Suite *suite, const Load *load) {
    Time now = clock_monotonic();
    if (load->cores)
        suite->search_time += (now - suite->last_tick) * (Time)load->searching / (Time)load->cores;
    suite->last_tick = now;
    if (now - suite->last_asked < MOMENT) return;
    suite->last_asked = now;
    suite->is_interrupted |= !suite->may_go_on(suite);
}

bool suite_take_turn(Suite *suite) {
    budget_end_overdue(suite);
    Load load = measure_load(suite);
    while (load.cores < suite->options.jobs && use_a_core(suite, &load))
        load = measure_load(suite);
    if (load.cores) seats_wait(&suite->seats, MOMENT);
    keep_time(suite, &load);
    seats_for_each (seat, &suite->seats)
        if (seat->is_taken && !suite_has_stopped(suite)) tend_seat(suite, seat);
    return !suite_has_stopped(suite);
}

static TestSearch *first_with_finding(const Suite *suite) {
    searches_for_each (search, suite)
        if (search->has_finding) return search;
    return NULL;
}

static bool has_work(Suite *suite) {
    return measure_load(suite).files || file_to_run(suite) || !list_is_empty(&suite->searches);
}

void suite_run(Suite *suite) {
    suite->began = suite->last_tick = suite->last_asked = clock_monotonic();
    list_init(&suite->files);
    list_init(&suite->searches);
    if (seats_init(&suite->seats, &suite->options))
        file_run_start(suite, NULL);
    else
        suite_fail(suite, "out of memory");

    while (!suite_has_stopped(suite) && has_work(suite)) {
        TestSearch *search = first_with_finding(suite);
        if (search)
            test_search_conclude(suite, search);
        else
            suite_take_turn(suite);
    }
    for (TestSearch *search; (search = first_with_finding(suite));)
        test_search_conclude(suite, search);
    list_for_each (link, &suite->searches)
        test_search_end(suite, (TestSearch *)link);
    seats_destroy(&suite->seats);
}

void suite_free(Suite *suite) {
    test_files_free(&suite->files);
    bytes_free(&suite->runner);
    bytes_free(&suite->error);
    if (suite->seats.output) (void)fclose(suite->seats.output);
}
