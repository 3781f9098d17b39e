#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "platform/process/command.h"

typedef struct Command {
    const char *name;
    int (*run)(char **words);
} Command;

static int command_run(char **words) {
    Invocation invocation;
    invocation_parse(&invocation, "run", words, NULL);
    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    int exit_code = invocation_run(&invocation, runtime);
    gyre_free(runtime);
    invocation_free(&invocation);
    return exit_code;
}

static const Command commands[] = {
    {"run", command_run},
    {"trace", command_trace},
    {"compare", command_compare},
    {"doctor", command_doctor},
    {"explore", command_explore},
    {"test", command_test},
    {NULL, NULL},
};

static int dispatch(char **words) {
    for (const Command *command = commands; words[0] && command->name; command++)
        if (strcmp(words[0], command->name) == 0) return command->run(words + 1);
    return command_run(words);
}

int main(int argc, char **argv) {
    /* Scripts recurse deeper than the first thread's stack allows. */
    size_t stack_size = SCRIPT_STACK_SIZE + SPARE_STACK_SIZE;
    int error = command_start(dispatch, argc > 0 ? argv + 1 : argv, stack_size);
    exit_failing("cannot start a thread: %s", strerror(error));
}
