/* What the commands share in speaking to their user. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "platform/process/command.h"

void usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("gyre: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(" (see gyre --help)\n", stderr);
    va_end(arguments);
    exit(EXIT_USAGE);
}

void exit_failing(const char *reason) {
    fprintf(stderr, "gyre: %s\n", reason);
    exit(EXIT_FAILURE);
}

void flush_report(void) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE) return;
    perror("gyre: cannot write the report");
    exit(EXIT_FAILURE);
}

bool terminal_wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return is_terminal(stdout) && !(no_colour && *no_colour);
}
