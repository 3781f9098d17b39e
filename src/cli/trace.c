#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"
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
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (!extension) return GYRE_TRACE_TEXT;
    if (strcasecmp(extension, ".json") == 0) return GYRE_TRACE_JSON;
    return is_page(path) ? GYRE_TRACE_HTML : GYRE_TRACE_TEXT;
}

static void print_warning(void *context, const char *text) {
    fprintf(stderr, "gyre: %s\n", text);
}

static void discard_output(void *context, gyre_stream stream, const char *text, size_t size) {}

static gyre_trace_options parse(Invocation *invocation, char **words) {
    gyre_trace_options options = {.max_events = 1000000};
    const char *format = NULL;
    const Flag flags[] = {
        {"-o", FLAG_TEXT, &options.path},
        {"--output", FLAG_TEXT, &options.path},
        {"--format", FLAG_TEXT, &format},
        {"--max-events", FLAG_COUNT, &options.max_events},
        {"--no-values", FLAG_SWITCH, &options.without_values},
        {"--node-modules", FLAG_SWITCH, &options.with_packages},
        {NULL},
    };
    invocation_parse(invocation, "trace", words, flags);
    if (options.max_events == 0) usage_error("--max-events must be at least 1");
    if (options.path && strcmp(options.path, "-") == 0) options.path = NULL;
    if (options.path && !invocation->text && is_same_file(options.path, invocation->path))
        usage_error("-o would overwrite the program");

    options.format = format ? format_named(format) : format_for(options.path);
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
                 const gyre_trace_options *options) {
    if (gyre_trace_begin(runtime, options) < 0) {
        print_error(runtime, options->path);
        return EXIT_FAILURE;
    }
    int exit_code = invocation_run_stoppably(invocation, runtime, 0);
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
    if (!stop_signal()) return exit_code;
    fputs("gyre: interrupted; the trace is whole up to there\n", stderr);
    return GYRE_EXIT_SIGNAL_BASE + stop_signal();
}

int command_trace(char **words) {
    Invocation invocation;
    gyre_trace_options options = parse(&invocation, words);
    invocation_require_program(&invocation);
    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    int exit_code = trace(&invocation, runtime, &options);
    gyre_free(runtime);
    invocation_free(&invocation);
    return exit_code;
}
