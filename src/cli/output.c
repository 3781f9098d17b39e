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

void exit_failing(const char *reason) {
    fprintf(stderr, "gyre: %s\n", reason);
    exit(EXIT_FAILURE);
}

void flush_report(void) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE) return;
    perror("gyre: cannot write the report");
    exit(EXIT_FAILURE);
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

bool terminal_wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return is_terminal(stdout) && !(no_colour && *no_colour);
}
