/* A command line for people to paste into a shell. */
#include <stdio.h>
#include <string.h>

#include "cli/explore.h"
#include "platform/process/command.h"

void print_replay_command(const Invocation *invocation, const char *command, const char *schedule,
                          const char *own_flags) {
    const gyre_options *options = &invocation->options;
    print_shell_word(command_name());
    printf(" %s--schedule %s%s", command, schedule, own_flags);
    if (invocation->host_given) print_argument(" --host", host_name(options->host));
    print_runtime_flags(options);
    for (const gyre_action *action = options->actions; action->text; action++) {
        putchar(' ');
        print_argument(action_flag(action->kind), action->text);
    }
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
