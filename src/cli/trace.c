#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/explore.h"
#include "platform/process/command.h"
#include "platform/process/stop_signals.h"

static gyre_trace_format format_named(const char *name) {
    if (strcmp(name, "text") == 0) return GYRE_TRACE_TEXT;
    if (strcmp(name, "html") == 0) return GYRE_TRACE_HTML;
    if (strcmp(name, "json") == 0) return GYRE_TRACE_JSON;
    if (strcmp(name, "chrome") == 0) return GYRE_TRACE_CHROME;
    usage_error("--format takes text, html, json or chrome, not '%s'", name);
}

static gyre_trace_format format_for(const char *path) {
    if (!path) return GYRE_TRACE_TEXT;
    if (has_extension(path, "json")) return GYRE_TRACE_JSON;
    return is_page(path) ? GYRE_TRACE_HTML : GYRE_TRACE_TEXT;
}

/* Whether the file exists, and is code or JSON that is not a trace. Any such file is protected from
 * being overwritten, since there is no telling beforehand which ones the program loads. */
static bool may_be_source(const char *path) {
    static const char *const code[] = {"js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", NULL};
    char start[64] = "";
    FILE *file = is_regular_file(path) ? fopen(path, "r") : NULL;
    if (!file) return false;
    size_t size = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    if (!size || starts_with(start, "{\"version\":1,\"host\":") ||
        starts_with(start, "{\"traceEvents\":"))
        return false;
    for (const char *const *extension = code; *extension; extension++)
        if (has_extension(path, *extension)) return true;
    return starts_with(start, "#!") || (has_extension(path, "json") && strpbrk(start, "{["));
}

static void refuse_to_overwrite_source(const Invocation *invocation, const char *path) {
    if (!invocation->text && is_same_file(path, invocation->path))
        usage_error("-o would overwrite the program");
    if (may_be_source(path))
        usage_error("-o would overwrite %s, which looks like a source file and not a trace", path);
}

static void print_warning(void *context, const char *text) {
    fprintf(stderr, "gyre: %s\n", text);
}

static void discard_output(void *context, gyre_stream stream, const char *text, size_t size) {}

static gyre_trace_options parse(Invocation *invocation, char **words, double *time_limit,
                                bool *with_race) {
    gyre_trace_options options = {.max_events = NOT_GIVEN};
    const char *format = NULL;
    const Flag flags[] = {
        {"-o", FLAG_TEXT, &options.path},
        {"--output", FLAG_TEXT, &options.path},
        {"--format", FLAG_TEXT, &format},
        {"--max-events", FLAG_COUNT, &options.max_events},
        {"--time-limit", FLAG_NUMBER, time_limit},
        {"--race", FLAG_SWITCH, with_race},
        {"--no-values", FLAG_SWITCH, &options.without_values},
        {"--node-modules", FLAG_SWITCH, &options.with_packages},
        {NULL},
    };
    invocation_parse(invocation, "trace", words, flags);
    if (*time_limit == 0) usage_error("--time-limit takes a number above 0");
    if (options.max_events == 0) usage_error("--max-events must be at least 1");
    if (options.max_events == (uint64_t)NOT_GIVEN) options.max_events = 0; /* the default */
    if (options.path && strcmp(options.path, "-") == 0) options.path = NULL;
    if (options.path) refuse_to_overwrite_source(invocation, options.path);

    options.format = format ? format_named(format) : format_for(options.path);
    if (*with_race && !invocation->options.schedule) usage_error("--race needs --schedule");
    if (*with_race && options.format != GYRE_TRACE_HTML && options.format != GYRE_TRACE_JSON)
        usage_error("--race needs a trace as HTML or JSON, such as -o race.html");
    options.title = invocation->path;
    options.colour = !options.path && terminal_wants_colour();
    if (options.path || options.format != GYRE_TRACE_TEXT) options.warn = print_warning;
    /* The trace holds what the program prints, and cannot share a stream with it. */
    if (!options.path) invocation->options.write = discard_output;
    return options;
}

static void print_error(gyre_runtime *runtime, const char *path) {
    fprintf(stderr, "gyre: %s: %s\n", path ? path : "standard output", gyre_error(runtime));
}

static int trace(const Invocation *invocation, gyre_runtime *runtime,
                 const gyre_trace_options *options, double time_limit) {
    if (gyre_trace_begin(runtime, options) < 0) {
        print_error(runtime, options->path);
        return EXIT_FAILURE;
    }
    bool was_interrupted = invocation_run_stoppably(invocation, runtime, time_limit);
    int exit_code = gyre_exit_code(runtime);
    gyre_status status = gyre_trace_end(runtime);
    if (status < 0) {
        print_error(runtime, options->path);
        return EXIT_FAILURE;
    }
    if (status == GYRE_MORE) {
        fprintf(stderr, "gyre: the program was stopped: %s; the trace is whole up to there\n",
                gyre_error(runtime));
        return EXIT_FAILURE;
    }
    if (was_interrupted && !stop_signal()) {
        fprintf(stderr,
                "gyre: the program was stopped after %g s (--time-limit); the trace is whole up to "
                "there\n",
                time_limit);
        return EXIT_FAILURE;
    }
    if (!stop_signal()) return exit_code;
    fputs("gyre: interrupted; the trace is whole up to there\n", stderr);
    return GYRE_EXIT_SIGNAL_BASE + stop_signal();
}

int command_trace(char **words) {
    Invocation invocation;
    double time_limit = NOT_GIVEN;
    bool with_race = false;
    gyre_trace_options options = parse(&invocation, words, &time_limit, &with_race);
    invocation_require_program(&invocation);
    gyre_exploration *explained = with_race ? explain_schedule(&invocation) : NULL;
    if (explained && explained->outcome_count && explained->outcomes[0]->race[0])
        options.race = explained->outcomes[0]->race;
    else if (explained)
        print_warning(NULL,
                      "no conflict with a passing order was found, so the trace shows one order");
    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    int exit_code = trace(&invocation, runtime, &options, time_limit);
    gyre_free(runtime);
    gyre_exploration_free(explained);
    invocation_free(&invocation);
    return exit_code;
}
