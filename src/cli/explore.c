#include "cli/explore.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/process/command.h"
#include "platform/process/stop_signals.h"

static void load_program(void *invocation, gyre_runtime *runtime) {
    invocation_load(invocation, runtime);
}

static bool show_progress(void *context, const gyre_exploration *so_far) {
    if (is_terminal(stderr))
        fprintf(stderr, ERASE_LINE "%.1f s   runs: %" PRIu64 "   outcomes: %zu   failed: %" PRIu64,
                so_far->seconds, so_far->runs, so_far->outcome_count, so_far->failures);
    return !stop_signal();
}

typedef struct Request {
    Invocation invocation;
    gyre_explore_options search;
    bool json, strict;
} Request;

static void parse_request(Request *request, char **words) {
    gyre_explore_options *search = &request->search;
    uint64_t runs = NOT_GIVEN, jobs = NOT_GIVEN, steps = NOT_GIVEN;
    double time_limit = NOT_GIVEN, max_delay = NOT_GIVEN;
    const char *shard = NULL;
    const Flag flags[] = {
        {"--json", FLAG_SWITCH, &request->json},
        {"--strict", FLAG_SWITCH, &request->strict},
        {"--bail", FLAG_SWITCH, &search->bail},
        {"--runs", FLAG_COUNT, &runs},
        {"--time-limit", FLAG_NUMBER, &time_limit},
        {"--max-delay", FLAG_NUMBER, &max_delay},
        {"--max-steps", FLAG_COUNT, &steps},
        {"--seed", FLAG_COUNT, &search->seed},
        {"--jobs", FLAG_COUNT, &jobs},
        {"--shard", FLAG_TEXT, &shard},
        {NULL},
    };
    invocation_parse(&request->invocation, "explore", words, flags);
    if (request->invocation.options.schedule)
        usage_error("--schedule replays one order: leave out 'explore'");
    if (time_limit == 0) usage_error("--time-limit takes a number above 0");
    if (max_delay > GYRE_MAX_DELAY) usage_error("--max-delay takes at most %d", GYRE_MAX_DELAY);
    if (shard) flag_read_shard(shard, &search->shard, &search->shard_count);
    search->runs = flag_count_from_one("--runs", runs, INT64_MAX);
    search->jobs = (unsigned)flag_count_from_one("--jobs", jobs, GYRE_MAX_JOBS);
    search->max_steps = (uint32_t)flag_count_from_one("--max-steps", steps, UINT32_MAX);
    search->time_limit = fmax(time_limit, 0);
    /* To gyre_explore(), 0 is the default, and a negative number is no delay. */
    search->max_delay = max_delay == 0 ? -1 : fmax(max_delay, 0);
}

static _Noreturn void fail_to_run(int error) {
    exit_failing("cannot start a run: %s", strerror(error));
}

static gyre_exploration *explore(Request *request) {
    request->search.load = load_program;
    request->search.progress = show_progress;
    request->search.context = &request->invocation;
    catch_stop_signals();

    gyre_exploration *found;
    gyre_status status = gyre_explore(&request->invocation.options, &request->search, &found);
    int error = status == GYRE_ERROR_SYSTEM ? errno : ENOMEM;
    erase_progress();
    if (!found) fail_to_run(error);
    return found;
}

gyre_exploration *explain_schedule(Invocation *invocation) {
    gyre_explore_options search = {load_program, .context = invocation, .jobs = 1,
                                   .schedule = invocation->options.schedule};
    gyre_exploration *found;
    gyre_status status = gyre_explore(&invocation->options, &search, &found);
    if (!found && status != GYRE_ERROR_MISUSE)
        fail_to_run(status == GYRE_ERROR_SYSTEM ? errno : ENOMEM);
    return found;
}

static int exit_code_for(const gyre_exploration *found, bool strict) {
    if (found->failures || (strict && (found->outcome_count > 1 || found->unsteady)))
        return EXIT_FAILURE;
    if (stop_signal()) return GYRE_EXIT_SIGNAL_BASE + stop_signal();
    return found->inconclusive ? EXIT_INCONCLUSIVE : EXIT_SUCCESS;
}

int command_explore(char **words) {
    Request request = {0};
    parse_request(&request, words);
    invocation_require_program(&request.invocation);
    gyre_exploration *found = explore(&request);
    if (request.json)
        fputs(found->json, stdout);
    else
        print_exploration(found, &request.invocation);
    flush_report();

    int exit_code = exit_code_for(found, request.strict);
    gyre_exploration_free(found);
    invocation_free(&request.invocation);
    return exit_code;
}
