#include "platform/process/command.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/posix/inherited.h"

typedef struct Call {
    int (*run)(char **words);
    char **words;
} Call;

static void *call_and_exit(void *context) {
    const Call *call = context;
    exit(call->run(call->words));
}

/* A standard descriptor that is closed would be taken by the first file that is opened. */
static bool fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) return false;
    return true;
}

int command_start(int (*run)(char **words), char **words, size_t stack_size) {
    if (!fill_standard_descriptors()) return errno;
    inherited_take_over();
    (void)signal(SIGPIPE, SIG_IGN); /* a closed pipe or socket is an error code, as in Node */
    (void)signal(SIGXFSZ, SIG_IGN); /* and so is a file that grows past its limit */

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread;
    Call call = {run, words};
    int error = pthread_create(&thread, &attributes, call_and_exit, &call);
    if (error) return error;

    /* This thread only waits, so it leaves all signals to the others. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    return pthread_join(thread, NULL);
}

const char *command_name(void) {
    return program_invocation_name;
}

bool environment_set_default(const char *name, const char *value) {
    return setenv(name, value, false) == 0;
}

FILE *memory_file_new(void) {
    int descriptor = memfd_create("output", MFD_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

void output_redirect(FILE *file) {
    int descriptor = file ? dup(fileno(file)) : open("/dev/null", O_WRONLY);
    dup2(descriptor, STDOUT_FILENO);
    dup2(descriptor, STDERR_FILENO);
    close(descriptor);
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

int terminal_columns(FILE *stream) {
    struct winsize window;
    return ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

bool file_is_readable(const char *path) {
    return access(path, R_OK) == 0;
}

bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
