#include "test/file_runs.h"

#include "platform/posix/clock.h"
#include "platform/process/command.h"
#include "test/budget.h"
#include "test/test_search.h"

static bool is_replay(const Suite *suite) {
    return suite->options.schedule.test != 0;
}

static bool is_unresolved_suspect(const TestCase *test) {
    return test->is_suspect && !test->has_status;
}

static TestCase *first_unresolved_suspect(const TestFile *file) {
    tests_for_each (test, file)
        if (is_unresolved_suspect(test)) return test;
    return NULL;
}

/* If several tests were under way when the process ended, all are suspects. Each later run includes
 * one of them, so that the one to blame is alone when the process ends again. */
static void choose_left_out(Suite *suite, TestFile *file, const TestCase *admitted) {
    table_free(&file->left_out);
    tests_for_each (test, file) {
        bool is_left_out = test->ends_process || (is_unresolved_suspect(test) && test != admitted);
        if (is_left_out && !table_put(&file->left_out, test->key, test))
            suite_fail(suite, "out of memory");
    }
}

/* Only the last run of a replay is shown. */
static void renew_output(Suite *suite) {
    if (suite->slots.output) (void)fclose(suite->slots.output);
    suite->slots.output = memory_file_new();
    if (!suite->slots.output) suite_fail(suite, "cannot keep the output of the replay");
}

void file_run_start(Suite *suite, TestFile *file) {
    if (file) {
        file->admitted = first_unresolved_suspect(file);
        choose_left_out(suite, file, file->admitted);
        tests_for_each (test, file)
            test->has_begun = false;
    }
    if (file && is_replay(suite)) renew_output(suite);
    Slot *slot = slots_take(&suite->slots, file, NULL);
    slot->shared->step_limit = 0;
    slot->has_result = true;
    slot_start(slot, &(Plan){suite->options.schedule}, false);
}

/* Notices */

static void set_status(Suite *suite, TestCase *test, Status status, const char *message) {
    test->has_status = true;
    test->status = status;
    test->fails_usually = status == STATUS_FAIL;
    test->runs = status != STATUS_SKIP;
    test->schedule = suite->options.schedule;
    if (!is_replay(suite)) test->schedule.test = test->key;
    bytes_append_text(&test->message, message);
}

static TestCase *test_for(Suite *suite, TestFile *file, uint32_t key, const char *name) {
    TestCase *test = test_case_find_or_add(file, key, name);
    if (!test) suite_fail(suite, "out of memory");
    return test;
}

/* Does nothing if the file runs again only for snapshots: its first run has given the result. */
static void fail_file(Suite *suite, TestFile *file, const char *message) {
    TestCase *whole = file->needs_run ? test_for(suite, file, 0, file->path) : NULL;
    if (whole && !whole->has_status) set_status(suite, whole, STATUS_FAIL, message);
}

/* Gives the test, if it is to have a snapshot. */
static TestCase *take_beginning(Suite *suite, TestFile *file, const Notice *notice) {
    TestCase *test = test_for(suite, file, notice->key, notice->name);
    if (!test) return NULL;
    test->is_open = test->has_begun = true;
    test->began = clock_monotonic();
    test->open_children = 0;
    test->parent = notice->parent ? table_get(&file->tests_by_key, notice->parent) : NULL;
    if (test->parent) test->parent->open_children++;
    test->can_fork = notice->can_fork;

    bool wants_snapshot = test->has_status
                              ? test->search && test_search_needs_snapshot(test->search)
                              : !is_replay(suite) && suite->options.run_limit != 1;
    return wants_snapshot && test->can_fork && budget_make_room(suite, notice->resident_bytes)
               ? test
               : NULL;
}

static void doubt_obstacles(TestCase *test, const RunLog *log) {
    if (log->obstacles[OBSTACLE_NETWORK][0])
        test_case_doubt(test, "Its connection to %s was refused. --real-network allows that.",
                        log->obstacles[OBSTACLE_NETWORK]);
    if (log->obstacles[OBSTACLE_FILES][0])
        test_case_doubt(test, "It starts a child process, which cannot see the change to %s.",
                        log->obstacles[OBSTACLE_FILES]);
}

static void take_end(Suite *suite, Slot *slot, const Notice *notice) {
    TestCase *test = test_for(suite, slot->file, notice->key, notice->name);
    if (!test) return;
    bool was_open = test->is_open;
    test->is_open = false;
    if (was_open && test->parent) test->parent->open_children--;
    if (test->has_status) return;

    bool is_replayed = test->key == suite->options.schedule.test;
    /* A replayed test that passes has a message if a test inside it has failed. That fails the
     * replay. */
    set_status(suite, test, is_replayed && *notice->message ? STATUS_FAIL : notice->status,
               notice->message);
    if (was_open) test->duration = clock_monotonic() - test->began;
    if (is_replayed) suite->replay_misfits = !run_log_follows(&slot->shared->log, &test->schedule);
    if (notice->status != STATUS_SKIP && !is_replay(suite)) {
        doubt_obstacles(test, &slot->shared->log);
        test_search_begin(suite, test, slot);
    }
    if (test->slot && !test->search) slot_release(test->slot);
}

static void take_file(Suite *suite, const char *path) {
    const SuiteOptions *options = &suite->options;
    bool is_in_shard = suite->files_found++ % options->shard_count + 1 == options->shard;
    suite->file_count += is_in_shard;
    if (is_in_shard && !test_file_add(&suite->files, path)) suite_fail(suite, "out of memory");
}

static bool lacks_snapshots(const TestFile *file) {
    tests_for_each (test, file)
        if (test->search && test_search_needs_snapshot(test->search) && !test->has_begun)
            return true;
    return false;
}

void file_run_take_notice(Suite *suite, Slot *slot) {
    const Notice *notice = &slot->shared->notice;
    TestFile *file = slot->file;
    TestCase *searched = NULL;
    if (file && !file->needs_run && !lacks_snapshots(file)) {
        fork_server_stop(&slot->server);
        return;
    }
    if (notice->type == NOTICE_RUNNER) bytes_append_text(&suite->runner, notice->name);
    if (notice->type == NOTICE_FILE) take_file(suite, notice->name);
    if (notice->type == NOTICE_BEGIN) searched = take_beginning(suite, file, notice);
    if (notice->type == NOTICE_END) take_end(suite, slot, notice);
    if (notice->type == NOTICE_FAILURE && file) fail_file(suite, file, notice->message);
    if (notice->type == NOTICE_FAILURE && !file) suite_fail(suite, notice->message);
    slot_answer(slot, searched);
}

/* Endings */

static bool may_be_to_blame(const TestCase *test) {
    return test->is_open && !test->open_children && !test->has_status;
}

static void blame(Suite *suite, TestCase *test, const char *reason) {
    set_status(suite, test, STATUS_FAIL, reason);
    test->ends_process = true;
}

/* False if no test can have been the cause. */
static bool find_blame(Suite *suite, TestFile *file, const char *reason, bool is_stuck) {
    size_t count = 0, new_suspects = 0;
    tests_for_each (test, file) {
        count += may_be_to_blame(test);
        new_suspects += may_be_to_blame(test) && !test->is_suspect;
    }
    bool is_certain = is_stuck || count == 1 || !new_suspects;
    tests_for_each (test, file) {
        if (!may_be_to_blame(test)) continue;
        if (is_certain) blame(suite, test, reason);
        test->is_suspect = true;
    }
    return count > 0;
}

/* A replay reports its own test alone, and not those that had to run before it. */
static void conclude_replay(Suite *suite, const Slot *slot, const char *reason) {
    TestFile *file = slot->file;
    TestCase *replayed = table_get(&file->tests_by_key, suite->options.schedule.test);
    if (replayed && replayed->is_open && !replayed->has_status) blame(suite, replayed, reason);
    if (replayed && replayed->has_status) file->needs_run = false;
    if (file->needs_run) return;
    tests_for_each (test, file)
        test->has_status &= test == replayed || (!replayed && !test->key);
}

static void conclude_run(Suite *suite, const Slot *slot, const char *reason) {
    TestFile *file = slot->file;
    TestCase *admitted = file->admitted;
    bool has_blame = *reason && find_blame(suite, file, reason, slot->shared->notice.is_stuck);
    if (*reason && !has_blame) fail_file(suite, file, reason);
    if (!has_blame && admitted && !admitted->has_status)
        blame(suite, admitted, "The process ended during this test, which did not run again.");
    file->needs_run = has_blame || first_unresolved_suspect(file);
    if (is_replay(suite)) conclude_replay(suite, slot, reason);
    suite->files_run += !file->needs_run;
    choose_left_out(suite, file, NULL);
}

static void close_tests(Suite *suite, TestFile *file, bool was_for_snapshots) {
    tests_for_each (test, file) {
        test->is_open = false;
        if (test->slot && !test->search) slot_release(test->slot);
        if (was_for_snapshots && test->search && test_search_needs_snapshot(test->search) &&
            !(test->has_begun && test->can_fork))
            test_search_end(suite, test->search);
    }
}

static void describe_ending(const Slot *slot, Bytes *reason) {
    const Notice *notice = &slot->shared->notice;
    bool has_replayed =
        notice->type == NOTICE_END && notice->key == slot->shared->plan.schedule.test;
    if (notice->type == NOTICE_EXIT)
        bytes_append_text(reason, notice->message);
    else if (!has_replayed)
        slot_describe_crash(slot, reason);
}

void file_run_take_ending(Suite *suite, Slot *slot) {
    TestFile *file = slot->file;
    Bytes reason = {0};
    describe_ending(slot, &reason);
    if (slot->shared->notice.type == NOTICE_ERROR) suite_fail(suite, slot->shared->notice.message);
    if (!file && reason.size) suite_fail(suite, reason.data);
    if (file) {
        bool was_for_snapshots = !file->needs_run;
        if (!was_for_snapshots) conclude_run(suite, slot, bytes_text(&reason));
        close_tests(suite, file, was_for_snapshots);
    }
    bytes_free(&reason);
    slot_release(slot);
    if (file) suite_check_file(suite, file);
}
