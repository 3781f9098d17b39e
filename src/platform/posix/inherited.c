#include "platform/posix/inherited.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

#include "base/macros.h"

enum {
    STANDARD_DESCRIPTORS = 3,
    USUAL_DESCRIPTORS = 16, /* as in libuv: past these, the first that is closed ends the search */
    MOST_DESCRIPTORS = 1 << 20
};

/* These are global because a signal handler reads them. */
static atomic_bool was_blocking[STANDARD_DESCRIPTORS];
static atomic_int raw_terminal = -1;
static struct termios earlier_modes;

void inherited_note_non_blocking(int fd) {
    if (fd < STANDARD_DESCRIPTORS && !(fcntl(fd, F_GETFL) & O_NONBLOCK)) was_blocking[fd] = true;
}

void inherited_note_raw(int terminal) {
    if (raw_terminal < 0 && tcgetattr(terminal, &earlier_modes) == 0) raw_terminal = terminal;
}

void inherited_restore(int fd) {
    if (fd < 0) return;
    if (fd < STANDARD_DESCRIPTORS && atomic_exchange(&was_blocking[fd], false))
        fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK);
    if (atomic_compare_exchange_strong(&raw_terminal, &(int){fd}, -1))
        tcsetattr(fd, TCSANOW, &earlier_modes);
}

static void restore_and_end(int number) {
    for (int fd = 0; fd < STANDARD_DESCRIPTORS; fd++)
        inherited_restore(fd);
    inherited_restore(raw_terminal);
    (void)raise(number);
}

static void handle_ending_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    struct sigaction earlier, action = {.sa_handler = restore_and_end, .sa_flags = SA_RESETHAND};
    sigfillset(&action.sa_mask); /* or setting the terminal would stop a job in the background */
    for (size_t i = 0; i < countof(numbers); i++)
        if (sigaction(numbers[i], NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
}

static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) < 0 || limit.rlim_cur == limit.rlim_max) return;
    limit.rlim_cur = limit.rlim_max == RLIM_INFINITY ? MOST_DESCRIPTORS : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void inherited_take_over(void) {
    raise_descriptor_limit();
    handle_ending_signals();
    int fd = STANDARD_DESCRIPTORS;
    while (fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 || fd < USUAL_DESCRIPTORS)
        fd++;
}
