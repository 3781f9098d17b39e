/* A command line for people to paste into a shell. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "cli/explore.h"
#include "platform/process/command.h"

static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_-+.,:/@%", *at)) return true;
    return !*word;
}

static void print_word(const char *word) {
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

static void print_argument(const char *before, const char *word) {
    printf("%s ", before);
    print_word(word);
}

void print_replay_command(const Invocation *invocation, const char *command, const char *schedule,
                          const char *own_flags) {
    const gyre_options *options = &invocation->options;
    print_word(command_name());
    printf(" %s--schedule %s%s", command, schedule, own_flags);
    if (invocation->host_given) print_argument(" --host", host_name(options->host));
    if (options->real_files) fputs(" --real-files", stdout);
    if (options->real_network) fputs(" --real-network", stdout);
    if (options->memory_limit)
        printf(" --memory-limit %g", (double)options->memory_limit / MEGABYTE);
    for (const char *const *click = options->clicks; *click; click++)
        print_argument(" --click", *click);
    const char *code_flag = " -e";
    for (const char *const *option = invocation->node_options; *option; option++)
        if (strcmp(*option, "--print") == 0)
            code_flag = " -p";
        else
            print_argument("", *option);

    bool is_eval = invocation->text && strcmp(invocation->path, "[eval]") == 0;
    if (is_eval) {
        print_argument(code_flag, invocation->text);
        if (options->arguments[0]) fputs(" --", stdout);
    } else {
        bool looks_like_flag = invocation->path[0] == '-';
        print_argument(looks_like_flag ? " --" : "", invocation->text ? "-" : invocation->path);
    }
    for (const char *const *argument = options->arguments; *argument; argument++)
        print_argument("", *argument);
    putchar('\n');
}
