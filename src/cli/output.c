/* What the commands share in speaking to their user. */
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

void exit_failing(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("gyre: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void flush_report(void) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE) return;
    exit_failing("cannot write the report: %s", strerror(errno));
}

static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_-+.,:/@%", *at)) return true;
    return !*word;
}

void print_shell_word(const char *word) {
    if (!needs_quotes(word)) {
        fputs(word, stdout);
        return;
    }
    putchar('\'');
    for (; *word; word++)
        if (*word == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*word);
    putchar('\'');
}

void print_argument(const char *before, const char *word) {
    if (!word) return;
    printf("%s ", before);
    print_shell_word(word);
}

void print_runtime_flags(const gyre_options *options) {
    if (options->real_files) fputs(" --real-files", stdout);
    if (options->real_network) fputs(" --real-network", stdout);
    if (options->memory_limit)
        printf(" --memory-limit %g", (double)options->memory_limit / MEGABYTE);
    print_argument(" --server", options->server);
}

void erase_progress(void) {
    if (is_terminal(stderr)) fputs(ERASE_LINE, stderr);
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

bool terminal_wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return is_terminal(stdout) && !(no_colour && *no_colour);
}
