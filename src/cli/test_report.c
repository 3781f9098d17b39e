/* The report of `gyre test` for people. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/test.h"
#include "platform/process/command.h"

enum {
    LISTED_LIMIT = 10 /* of the tests whose search fell short in one way */
};

/* A terminal's codes. */
enum {
    DIM = 2,
    RED = 31,
    GREEN = 32,
    YELLOW = 33
};

static void print_mark(Status status) {
    static const char *const marks[STATUS_COUNT] = {"PASS ", "SKIP ", "FAIL ", "FLAKY"};
    static const int colours[STATUS_COUNT] = {GREEN, DIM, RED, YELLOW};
    if (terminal_wants_colour())
        printf("\033[1;%dm%s\033[0m ", colours[status], marks[status]);
    else
        printf("%s ", marks[status]);
}

/* A test's text must not steer the terminal. */
static void print_plain(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        putchar((unsigned char)text[i] < ' ' && text[i] != '\t' ? ' ' : text[i]);
}

static void print_indented(const char *text, int indent) {
    while (*text) {
        size_t size = strcspn(text, "\n");
        printf("%*s", size ? indent : 0, "");
        print_plain(text, size);
        putchar('\n');
        text += size + (text[size] == '\n');
    }
}

static void print_name(const TestCase *test) {
    print_plain(test->file->path, strlen(test->file->path));
    if (!test->key) return;
    fputs(" > ", stdout);
    print_plain(test->name, strlen(test->name));
}

static void print_counts(const Tally *tally) {
    static const char *const words[STATUS_COUNT] = {"passed", "skipped", "failed", "flaky"};
    if (!tally->total) fputs("no tests", stdout);
    const char *separator = "";
    for (Status status = STATUS_COUNT; status-- > 0;) {
        if (!tally->by_status[status]) continue;
        printf("%s%zu %s", separator, tally->by_status[status], words[status]);
        separator = ", ";
    }
}

void print_file_result(const TestFile *file) {
    Tally tally = {0};
    tally_add(&tally, file);
    const size_t *counts = tally.by_status;
    print_mark(counts[STATUS_FAIL]    ? STATUS_FAIL
               : counts[STATUS_FLAKY] ? STATUS_FLAKY
               : counts[STATUS_PASS]  ? STATUS_PASS
                                      : STATUS_SKIP);
    print_plain(file->path, strlen(file->path));
    fputs("  (", stdout);
    print_counts(&tally);
    if (tally.runs) printf("; %" PRIu64 " run%s", tally.runs, plural(tally.runs));
    fputs(")\n", stdout);
}

/* Failures */

static void print_replay(const TestCommand *command, const TestCase *test, const char *own_flags) {
    const SuiteOptions *options = &command->suite.options;
    Bytes token = {0};
    schedule_format(&test->schedule, &token);
    print_shell_word(command_name());
    printf(" test --schedule %s%s", bytes_text(&token), own_flags);
    bytes_free(&token);
    print_argument(" --runner", options->runner);
    print_argument(" --name", options->name);
    print_runtime_flags(&options->runtime);
    for (const char *const *option = command->node_options; *option; option++)
        print_argument("", *option);
    print_argument(test->file->path[0] == '-' ? " --" : "", test->file->path);
    putchar('\n');
}

static void print_failure(const TestCommand *command, const TestCase *test) {
    putchar('\n');
    print_mark(test->status);
    print_name(test);
    fputs("\n\n", stdout);
    print_indented(bytes_text(&test->message), 4);
    if (test->doubt.size) putchar('\n');
    print_indented(bytes_text(&test->doubt), 2);
    if (test->status != STATUS_FLAKY) return;

    Bytes cause = {0};
    test_case_explain(test, &cause);
    putchar('\n');
    print_indented(bytes_text(&cause), 0);
    bytes_free(&cause);
    fputs("\n  Replay it:  ", stdout);
    print_replay(command, test, "");
    fputs("  View it:    ", stdout);
    print_replay(command, test, " --trace flake.html");
}

typedef struct Ranked {
    const TestCase *test;
    size_t place; /* in the suite */
} Ranked;

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

/* What fails in the usual order comes first, then what needs fewer delays, then shorter ones. */
static int compare_likelihood(const void *one, const void *other) {
    const Ranked *first = one, *second = other;
    const TestCase *a = first->test, *b = second->test;
    int order = compare(a->status, b->status);
    if (!order) order = compare(b->fails_usually, a->fails_usually);
    if (!order) order = compare(a->deviation_count, b->deviation_count);
    if (!order) order = compare(a->explanation.delay, b->explanation.delay);
    return order ? order : compare((int64_t)first->place, (int64_t)second->place);
}

static void print_failures(const TestCommand *command, const Tally *tally) {
    Ranked *ranked = calloc(tally->total + 1, sizeof *ranked);
    if (!ranked) exit_failing("out of memory");
    size_t count = 0;
    files_for_each (file, &command->suite.files) {
        tests_for_each (test, file) {
            if (!test->has_status || test->status == STATUS_PASS || test->status == STATUS_SKIP)
                continue;
            ranked[count] = (Ranked){test, count};
            count++;
        }
    }
    qsort(ranked, count, sizeof *ranked, compare_likelihood);
    for (size_t i = 0; i < count; i++)
        print_failure(command, ranked[i].test);
    free(ranked);
}

/* How far the search got */

static bool has_passed(const TestCase *test) {
    return test->has_status && test->status == STATUS_PASS;
}

static bool is_hardly_searched(const TestCase *test) {
    return has_passed(test) && test->coverage == COVERAGE_PARTIAL && !test->doubt.size;
}

static bool is_doubted(const TestCase *test) {
    return has_passed(test) && test->doubt.size;
}

static void list_tests(const Suite *suite, const char *heading, bool (*fits)(const TestCase *)) {
    size_t count = 0;
    files_for_each (file, &suite->files) {
        tests_for_each (test, file) {
            if (!fits(test) || count++ >= LISTED_LIMIT) continue;
            if (count == 1) printf("\n%s\n", heading);
            fputs("  ", stdout);
            print_name(test);
            printf("  (%" PRIu64 " run%s)\n", test->runs, plural(test->runs));
            print_indented(bytes_text(&test->doubt), 4);
        }
    }
    if (count > LISTED_LIMIT) printf("  and %zu more, which --json lists\n", count - LISTED_LIMIT);
}

static void print_coverage(const Suite *suite) {
    static const char *const words[] = {"hardly", "for every single delay", "completely"};
    size_t counts[countof(words)] = {0};
    files_for_each (file, &suite->files)
        tests_for_each (test, file)
            counts[test->coverage] += has_passed(test);
    fputs("Search: of those that passed", stdout);
    for (size_t i = countof(words); i-- > 0;)
        if (counts[i]) printf(", %zu %s", counts[i], words[i]);
    putchar('\n');
}

static void print_replay_result(const TestCommand *command) {
    const Suite *suite = &command->suite;
    files_for_each (file, &suite->files) {
        tests_for_each (test, file) {
            if (!has_passed(test)) continue;
            putchar('\n');
            print_mark(STATUS_PASS);
            print_name(test);
            putchar('\n');
        }
    }
    if (suite->options.trace_path && !suite->error.size)
        printf("\nOpen %s in a browser to see the run step by step.\n", suite->options.trace_path);
}

void print_suite_result(const TestCommand *command) {
    const Suite *suite = &command->suite;
    Tally tally = suite_tally(suite);
    print_failures(command, &tally);
    if (suite->options.schedule.test) {
        print_replay_result(command);
        return;
    }
    if (!tally.total && !suite->is_interrupted && (suite->error.size || !suite->files_found))
        return;
    bool has_searched = suite->options.run_limit != 1 && tally.by_status[STATUS_PASS];
    if (has_searched) {
        list_tests(suite, "Hardly searched: not every single delay was tried.", is_hardly_searched);
        list_tests(suite, "These passed, but their search proves less:", is_doubted);
    }
    fputs("\nTests:  ", stdout);
    print_counts(&tally);
    printf(" (%s, %zu file%s)\n", bytes_text(&suite->runner), suite->file_count,
           plural(suite->file_count));
    if (has_searched) print_coverage(suite);
    printf("Runs:   %" PRIu64 " in %.1f s\n", tally.runs, (double)suite_elapsed(suite) / SECOND);
    if (suite->is_interrupted)
        printf("Interrupted, when %zu of the files had run to their end.\n", suite->files_run);
}
