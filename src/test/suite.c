#include "test/suite.h"

#include <string.h>

#include "platform/posix/clock.h"
#include "test/budget.h"
#include "test/file_runs.h"

#define POLL_INTERVAL (100 * MILLISECOND)
/* How long a run may send no notice. A busy run is ended by its limit of steps. These are for one
 * that waits for a child or hangs in native code, so they are far above what a slow machine needs.
 */
#define TEST_SILENCE_LIMIT (60 * SECOND)
#define LOADING_SILENCE_LIMIT (300 * SECOND)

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

/* What the slots are doing. */
typedef struct Load {
    size_t cores, searching; /* in use, and how many of them for the search */
    size_t files;            /* that are running, or waiting for an answer */
    Slot *asking; /* of the runs that wait for an answer, the one that has waited longest */
} Load;

static Load measure_load(Suite *suite) {
    Load load = {0};
    slots_for_each(slot, &suite->slots) {
        if (!slot->is_taken) continue;
        load.files += !slot->test;
        load.cores += slot_uses_core(slot);
        load.searching +=
            slot_uses_core(slot) && slot->file && (slot->test || !slot->file->needs_run);
        if (slot->server.is_asking &&
            (!load.asking || slot->last_progress < load.asking->last_progress))
            load.asking = slot;
    }
    return load;
}

static TestFile *file_to_run(const Suite *suite) {
    files_for_each (file, &suite->files)
        if (file->needs_run && !file->slot) return file;
    return NULL;
}

/* Starts one piece of work; false if there is none. A file waits at the start of a test until the
 * earlier tests have had their share of singles. So their snapshots are used before they must make
 * room for others. */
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

static Time silence_limit_of(const Slot *slot) {
    if (slot->silence_limit) return slot->silence_limit;
    NoticeType last = slot->shared->notice.type;
    return last == NOTICE_NONE ? LOADING_SILENCE_LIMIT : TEST_SILENCE_LIMIT;
}

static void check_slot(Suite *suite, Slot *slot) {
    ForkServer *server = &slot->server;
    if (slot_uses_core(slot) && clock_monotonic() - slot->last_progress > silence_limit_of(slot))
        fork_server_stop(server);
    if (server->is_asking && slot->shared->notice.type != NOTICE_BEGIN)
        file_run_take_notice(suite, slot);
    if (server->is_busy || !slot->has_result) return;
    slot->has_result = false;
    if (server->ending.error)
        bytes_printf(&suite->error, "cannot start a run: %s", strerror(server->ending.error));
    else if (slot->test)
        test_search_take_result(suite, slot->test->search);
    else
        file_run_take_ending(suite, slot);
}

static void keep_time(Suite *suite, const Load *load) {
    Time now = clock_monotonic();
    if (load->cores)
        suite->search_time += (now - suite->last_tick) * (Time)load->searching / (Time)load->cores;
    suite->last_tick = now;
    if (now - suite->last_asked < POLL_INTERVAL) return;
    suite->last_asked = now;
    suite->is_interrupted |= !suite->may_go_on(suite);
}

bool suite_take_turn(Suite *suite) {
    budget_end_overdue(suite);
    Load load = measure_load(suite);
    while (load.cores < suite->options.jobs && use_a_core(suite, &load))
        load = measure_load(suite);
    if (load.cores) slots_wait(&suite->slots, POLL_INTERVAL);
    keep_time(suite, &load);
    slots_for_each(slot, &suite->slots) if (slot->is_taken && !suite_has_stopped(suite))
        check_slot(suite, slot);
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
    if (slots_init(&suite->slots, &suite->options))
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
    slots_destroy(&suite->slots);
}

void suite_free(Suite *suite) {
    test_files_free(&suite->files);
    bytes_free(&suite->runner);
    bytes_free(&suite->error);
    if (suite->slots.output) (void)fclose(suite->slots.output);
}
