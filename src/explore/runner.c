#include "explore/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHANNEL = 2,
    HIGH_DESCRIPTOR = 128
};

bool runner_init(Runner *runner, Subject *subject, bool explains) {
    void *desk =
        mmap(NULL, sizeof(Desk), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *runner = (Runner){subject, explains, desk == MAP_FAILED ? NULL : desk};
    return runner->desk;
}

static void close_all(const int *descriptors) {
    for (size_t i = 0; i < RUNNER_DESCRIPTORS; i++)
        if (descriptors[i] >= 0) close(descriptors[i]);
}

static void read_output(Runner *runner, size_t stream) {
    Bytes *output = &runner->output[stream];
    char chunk[64 * 1024];
    ssize_t size = read(runner->descriptors[stream], chunk, sizeof chunk);
    size_t room = OUTPUT_LIMIT - output->size;
    if (size > 0) bytes_append(output, chunk, (size_t)size < room ? (size_t)size : room);
}

/* Nobody writes any more, and one read empties a pipe. */
static void read_last_output(Runner *runner) {
    read_output(runner, 0);
    read_output(runner, 1);
}

/* Gives the nursery's wait status. */
static int end_nursery(Runner *runner) {
    int status = 0;
    kill(runner->nursery, SIGTERM);
    while (waitpid(runner->nursery, &status, 0) < 0 && errno == EINTR)
        continue;
    read_last_output(runner);
    close_all(runner->descriptors);
    runner->nursery = 0;
    runner->is_ready = false;
    return status;
}

void runner_stop(Runner *runner) {
    if (runner->nursery) end_nursery(runner);
    if (!runner->is_busy) return;
    runner->is_busy = false;
    runner->desk->logbook.fate = FATE_TIMEOUT;
    runner->exit_code = EXIT_UNENDING;
}

void runner_destroy(Runner *runner) {
    runner_stop(runner);
    if (runner->desk) munmap(runner->desk, sizeof(Desk));
    bytes_free(&runner->output[0]);
    bytes_free(&runner->output[1]);
}

/* Runs inherit the search's descriptors. Up there they do not shift the numbers that a run gets. */
static int move_up(int descriptor) {
    struct rlimit limit = {RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &limit);
    int half = limit.rlim_cur / 2 < HIGH_DESCRIPTOR ? (int)(limit.rlim_cur / 2) : HIGH_DESCRIPTOR;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, half);
    close(descriptor);
    if (moved < 0) errno = EMFILE;
    return moved;
}

static bool connect_ends(int *near, int *far) {
    for (size_t i = 0; i < RUNNER_DESCRIPTORS; i++) {
        int ends[2];
        if (i == CHANNEL ? socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) : pipe(ends)) return false;
        near[i] = move_up(ends[0]);
        far[i] = move_up(ends[1]);
        if (near[i] < 0 || far[i] < 0 || fcntl(near[i], F_SETFL, O_NONBLOCK) < 0) return false;
    }
    return true;
}

static _Noreturn void become_nursery(Runner *runner, const int *near, const int *far) {
    close_all(near);
    int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    if (nothing > STDIN_FILENO) close(nothing);
    dup2(far[0], STDOUT_FILENO);
    dup2(far[1], STDERR_FILENO);
    nursery_main(runner->subject, runner->desk, far[CHANNEL], runner->explains);
}

/* Zero, or an errno. */
static int start_nursery(Runner *runner) {
    int *near = runner->descriptors, far[RUNNER_DESCRIPTORS];
    for (size_t i = 0; i < RUNNER_DESCRIPTORS; i++)
        near[i] = far[i] = -1;
    (void)fflush(NULL); /* or the child would write it again */
    pid_t nursery = connect_ends(near, far) ? fork() : -1;
    int error = nursery < 0 ? errno : 0;
    if (nursery == 0) become_nursery(runner, near, far);
    close_all(far);
    if (error) close_all(near);
    runner->nursery = error ? 0 : nursery;
    return error;
}

/* If the nursery has died, the channel's end says so. */
static void order_run(const Runner *runner) {
    send(runner->descriptors[CHANNEL], "", 1, MSG_NOSIGNAL);
}

void runner_start(Runner *runner, const Plan *plan) {
    Desk *desk = runner->desk;
    desk->plan = *plan;
    desk->logbook = (Logbook){.taken = runner->subject->usual};
    desk->explanation[0] = '\0';
    for (size_t i = 0; i < countof(runner->output); i++)
        bytes_truncate(&runner->output[i], runner->is_ready ? runner->common_size[i] : 0);
    runner->began = clock_monotonic();
    runner->error = runner->nursery ? 0 : start_nursery(runner);
    runner->is_busy = !runner->error;
    if (runner->is_ready) order_run(runner);
}

void runner_watch(const Runner *runner, struct pollfd *entries) {
    for (size_t i = 0; i < RUNNER_DESCRIPTORS; i++)
        entries[i] = (struct pollfd){runner->is_busy ? runner->descriptors[i] : -1, POLLIN};
}

static void finish(Runner *runner, NurseryReport report) {
    runner->is_busy = false;
    runner->error = runner->output[0].failed || runner->output[1].failed ? ENOMEM : report.error;
    runner->exit_code = report.signal ? SIGNAL_EXIT_BASE + report.signal : report.exit_code;
    Fate *fate = &runner->desk->logbook.fate;
    if (*fate != FATE_EXIT)
        runner->exit_code = EXIT_UNENDING;
    else if (report.signal)
        *fate = FATE_SIGNAL;
}

static void take_report(Runner *runner) {
    NurseryReport report;
    if (read(runner->descriptors[CHANNEL], &report, sizeof report) != sizeof report) {
        /* The program has brought the nursery down, as it would every run. */
        int status = end_nursery(runner);
        finish(runner, (NurseryReport){.exit_code = WEXITSTATUS(status),
                                       .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0});
        return;
    }
    read_last_output(runner);
    if (runner->is_ready || report.error) {
        finish(runner, report);
        return;
    }
    runner->is_ready = true;
    for (size_t i = 0; i < countof(runner->output); i++)
        runner->common_size[i] = runner->output[i].size;
    order_run(runner);
}

void runner_attend(Runner *runner, const struct pollfd *entries) {
    for (size_t i = 0; i < countof(runner->output); i++)
        if (entries[i].revents) read_output(runner, i);
    if (entries[CHANNEL].revents) take_report(runner);
}
