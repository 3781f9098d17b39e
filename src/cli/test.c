#include "cli/test.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/node_options.h"
#include "platform/process/command.h"
#include "platform/process/stop_signals.h"

#define LONGEST_TIME_LIMIT 1e7 /* seconds; the shares of a longer one would overflow */

enum {
    DEFAULT_TEST_DELAY_MS = 100
};

/* The options whose values have to be checked. */
typedef struct Given {
    uint64_t runs, jobs;
    double time_limit, max_delay, megabytes;
    const char *shard, *schedule;
    bool help;
} Given;

static void take_replay(SuiteOptions *options, const Given *given) {
    if (options->trace_path && !given->schedule) usage_error("--trace needs --schedule");
    if (options->trace_path && !is_page(options->trace_path))
        usage_error("--trace takes a name that ends in .html");
    if (!given->schedule) return;
    if (!schedule_parse(given->schedule, &options->schedule) || !options->schedule.test)
        usage_error("'%s' is not a schedule from gyre test", given->schedule);
    if (count_words(options->paths) != 1 || !is_regular_file(options->paths[0]))
        usage_error("--schedule needs the one file that its test is in");
    if (options->run_limit || options->time_limit || given->max_delay >= 0 || given->shard)
        usage_error("--schedule replays one order, so it takes no limit and no shard");
}

static void take_given(SuiteOptions *options, const Given *given) {
    if (given->time_limit == 0) usage_error("--time-limit takes a number above 0");
    if (given->max_delay > GYRE_MAX_DELAY)
        usage_error("--max-delay takes at most %d", GYRE_MAX_DELAY);
    options->run_limit = flag_count_from_one("--runs", given->runs, INT64_MAX);
    options->time_limit = (Time)ceil(fmin(fmax(given->time_limit, 0), LONGEST_TIME_LIMIT) * SECOND);
    options->jobs = (unsigned)flag_count_from_one("--jobs", given->jobs, SUITE_JOB_LIMIT);
    if (!options->jobs) options->jobs = (unsigned)fmin(core_count(), SUITE_JOB_LIMIT);
    options->shard = options->shard_count = 1;
    if (given->shard) flag_read_shard(given->shard, &options->shard, &options->shard_count);
    options->schedule.max_delay_ms =
        given->max_delay < 0 ? DEFAULT_TEST_DELAY_MS : (uint32_t)ceil(given->max_delay);
    options->runtime.memory_limit = (size_t)ceil(given->megabytes * MEGABYTE);
    options->runtime.stack_size = SCRIPT_STACK_SIZE;
    options->runtime.handle_signals = true;
    take_replay(options, given);
}

/* No script gets arguments here, so options may also follow the files. */
static void parse(TestCommand *command, char **words) {
    SuiteOptions *options = &command->suite.options;
    Given given = {NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};
    const Flag flags[] = {
        {"--runner", FLAG_TEXT, &options->runner},
        {"--name", FLAG_TEXT, &options->name},
        {"--runs", FLAG_COUNT, &given.runs},
        {"--time-limit", FLAG_NUMBER, &given.time_limit},
        {"--max-delay", FLAG_NUMBER, &given.max_delay},
        {"--jobs", FLAG_COUNT, &given.jobs},
        {"--shard", FLAG_TEXT, &given.shard},
        {"--json", FLAG_SWITCH, &command->json},
        {"--junit", FLAG_TEXT, &command->junit_path},
        {"--schedule", FLAG_TEXT, &given.schedule},
        {"--trace", FLAG_TEXT, &options->trace_path},
        {"--real-network", FLAG_SWITCH, &options->runtime.real_network},
        {"--memory-limit", FLAG_NUMBER, &given.megabytes},
        {"-h", FLAG_SWITCH, &given.help},
        {"--help", FLAG_SWITCH, &given.help},
        {NULL},
    };
    size_t most = count_words((const char *const *)words) + 1;
    const char **path = calloc(most, sizeof *path), **node_option = calloc(most, sizeof *path);
    if (!path || !node_option) exit_failing("out of memory");
    options->paths = path;
    command->node_options = node_option;
    while (*words && strcmp(*words, "--") != 0) {
        int count = node_option_words((const char *const *)words);
        if (strcmp(*words, "--test") == 0) usage_error("'test' has no option '--test'");
        if (**words != '-')
            *path++ = *words++;
        else if (!count)
            words = flag_take(words, "test", flags, NULL);
        while (count-- > 0)
            *node_option++ = *words++;
        if (given.help) print_help("test");
    }
    while (*words && *++words)
        *path++ = *words;
    take_given(options, &given);
    options->runtime.node_options = node_options_settle(command->node_options);
}

static bool show_progress(Suite *suite) {
    if (!is_terminal(stderr)) return !stop_signal();
    Tally tally = suite_tally(suite);
    fprintf(stderr,
            ERASE_LINE "%.1f s   files: %zu of %zu   tests: %zu   runs: %" PRIu64
                       "   failed: %zu   flaky: %zu",
            (double)suite_elapsed(suite) / SECOND, suite->files_run, suite->file_count, tally.total,
            tally.runs, tally.by_status[STATUS_FAIL], tally.by_status[STATUS_FLAKY]);
    return !stop_signal();
}

static void show_file(Suite *suite, const TestFile *file) {
    if (container_of(suite, TestCommand, suite)->json || suite->options.schedule.test) return;
    erase_progress();
    print_file_result(file);
    fflush(stdout);
}

static _Noreturn void exit_unwritten(const char *path) {
    exit_failing("cannot write %s: %s", path, strerror(errno));
}

/* Before the search, so that a wrong path does not cost its result. A file that is named by
 * mistake, as in `--junit a.test.js`, must not be lost. */
static void check_junit_path(const char *path) {
    FILE *file = fopen(path, is_regular_file(path) ? "a+" : "a");
    if (!file) exit_unwritten(path);
    int first = is_regular_file(path) ? fgetc(file) : EOF;
    fclose(file);
    if (first != EOF && first != '<')
        usage_error("--junit would overwrite %s, which is not XML", path);
}

/* False with errno set. */
static bool write_report(const Suite *suite, void (*format)(const Suite *, Bytes *), FILE *file) {
    Bytes text = {0};
    format(suite, &text);
    if (text.failed) exit_failing("out of memory");
    bool is_written = fputs(text.data, file) >= 0;
    bytes_free(&text);
    return is_written;
}

static void copy_file(FILE *from, FILE *to) {
    char chunk[BUFSIZ];
    rewind(from);
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, from)) > 0;)
        fwrite(chunk, 1, size, to);
}

static void report(const TestCommand *command) {
    const Suite *suite = &command->suite;
    if (suite->slots.output) copy_file(suite->slots.output, command->json ? stderr : stdout);
    if (command->json)
        write_report(suite, suite_format_json, stdout);
    else
        print_suite_result(command);
    flush_report();
    if (!command->junit_path) return;
    FILE *file = fopen(command->junit_path, "w");
    if (!file || !write_report(suite, suite_format_junit, file) || fclose(file) != 0)
        exit_unwritten(command->junit_path);
}

/* NULL if tests have run, or if other shards have them all. */
static const char *why_no_tests(const Suite *suite, const Tally *tally) {
    if (tally->total || suite->is_interrupted) return NULL;
    if (suite->options.schedule.test) return "the file has no test that this schedule is for";
    if (!suite->files_found) return "no test files were found";
    if (suite->options.shard_count > 1 && (suite->options.name || !suite->file_count)) return NULL;
    return suite->options.name ? "no test has a name that --name matches"
                               : "no tests were found in the test files";
}

static int conclude(const Suite *suite) {
    Tally tally = suite_tally(suite);
    const char *problem = suite->error.size ? suite->error.data : why_no_tests(suite, &tally);
    if (problem && !suite->error.size)
        fprintf(stderr, "gyre: %s (the runner is %s)\n", problem, bytes_text(&suite->runner));
    else if (problem)
        fprintf(stderr, "gyre: %s\n", problem);
    if (suite->replay_misfits)
        fputs("gyre: the schedule no longer fits the test, which went on in the usual order\n",
              stderr);
    if (problem || tally.by_status[STATUS_FAIL] || tally.by_status[STATUS_FLAKY])
        return EXIT_FAILURE;
    return suite->is_interrupted ? GYRE_EXIT_SIGNAL_BASE + stop_signal() : EXIT_SUCCESS;
}

int command_test(char **words) {
    TestCommand command = {.suite = {.may_go_on = show_progress, .on_file_done = show_file}};
    Suite *suite = &command.suite;
    parse(&command, words);
    if (command.junit_path) check_junit_path(command.junit_path);
    catch_stop_signals();
    suite_run(suite);
    erase_progress();
    report(&command);

    int exit_code = conclude(suite);
    suite_free(suite);
    free((void *)suite->options.paths);
    free((void *)suite->options.runtime.node_options);
    free(command.node_options);
    return exit_code;
}
