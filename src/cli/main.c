#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"

typedef struct Command {
    const char *name;
    int (*run)(char **words);
} Command;

static const Command commands[] = {
    {"run", command_run},       {"trace", command_trace},     {"compare", command_compare},
    {"doctor", command_doctor}, {"explore", command_explore}, {NULL, NULL},
};

int command_run(char **words) {
    Invocation invocation;
    invocation_parse(&invocation, "run", words, NULL);
    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    int exit_code = invocation_run(&invocation, runtime);
    gyre_free(runtime);
    invocation_free(&invocation);
    return exit_code;
}

static int dispatch(char **words) {
    for (const Command *command = commands; words[0] && command->name; command++)
        if (strcmp(words[0], command->name) == 0) return command->run(words + 1);
    return command_run(words);
}

static void *dispatch_and_exit(void *words) {
    exit(dispatch(words));
}

/* A standard descriptor that is closed would be taken by the first file that is opened. */
static void fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    fill_standard_descriptors();
    signal(SIGPIPE, SIG_IGN); /* a closed pipe or socket is an error code, as in Node */
    signal(SIGXFSZ, SIG_IGN); /* and so is a file that grows past its limit */

    /* Scripts recurse deeper than the first thread's stack allows. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SCRIPT_STACK_SIZE + SPARE_STACK_SIZE);
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, dispatch_and_exit, argc > 0 ? argv + 1 : argv);
    if (error) {
        fprintf(stderr, "gyre: cannot start a thread: %s\n", strerror(error));
        return EXIT_FAILURE;
    }

    /* Signals are then for the threads that ask for them. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    pthread_join(thread, NULL);
    return EXIT_FAILURE;
}
