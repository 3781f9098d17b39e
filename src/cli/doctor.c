#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

static void write_to_stderr(void *context, gyre_stream stream, const char *text, size_t size) {
    fwrite(text, 1, size, stderr);
}

int command_doctor(char **words) {
    gyre_doctor_options options = {0};
    double time_limit = 0;
    const Flag flags[] = {
        {"--json", FLAG_SWITCH, &options.json},
        {"--threshold", FLAG_NUMBER, &options.threshold},
        {"--hang-limit", FLAG_NUMBER, &options.hang_limit},
        {"--time-limit", FLAG_NUMBER, &time_limit},
        {NULL},
    };
    Invocation invocation;
    invocation_parse(&invocation, "doctor", words, flags);
    invocation_require_program(&invocation);
    /* Standard output is then one JSON document. */
    if (options.json) invocation.options.write = write_to_stderr;

    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    if (gyre_doctor_begin(runtime, &options) < 0) exit_failing("%s", gyre_error(runtime));
    invocation_run_stoppably(&invocation, runtime, time_limit);
    const char *report;
    size_t finding_count;
    if (gyre_doctor_report(runtime, &report, &finding_count) < 0)
        exit_failing("%s", gyre_error(runtime));
    fputs(report, stdout);
    flush_report();
    gyre_free(runtime);
    invocation_free(&invocation);
    return finding_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
