/* The side of a fork server that is in its own process. */
#include "platform/process/fork_server_inside.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files/files.h"
#include "platform/files/sharing/cleaner.h"
#include "platform/process/command.h"

#define SNAPSHOT_NAME "gyre-snapshot"

enum {
    PROCESS_NAME_SIZE = 16
};

static void send_ending(const ForkServer *server, RunEnding ending) {
    if (send(server->descriptors[CHANNEL], &ending, sizeof ending, MSG_NOSIGNAL) < 0)
        _exit(EXIT_FAILURE);
}

void fork_server_fail(ForkServer *server, int error) {
    send_ending(server, (RunEnding){.error = error});
    _exit(EXIT_FAILURE);
}

static bool process_has_name(pid_t process, const char *wanted) {
    Bytes path = {0}, line = {0};
    bytes_printf(&path, "/proc/%d/comm", (int)process);
    files_read_all(native_files(), bytes_text(&path), &line);
    bool has_it = line.size == strlen(wanted) + 1 && memcmp(line.data, wanted, line.size - 1) == 0;
    bytes_free(&path);
    bytes_free(&line);
    return has_it;
}

/* As a subreaper, the server inherits whatever a run has detached from its process group. The
 * run's cleaner is waited for instead, once nothing is left that could add to its work. Its
 * snapshots live on. */
static void end_orphans(void) {
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped) continue;
        FILE *children = fopen("/proc/thread-self/children", "re");
        if (!children) return;
        pid_t cleaner = 0;
        bool has_killed = false;
        char *word = NULL;
        for (size_t size = 0; getdelim(&word, &size, ' ', children) > 0;) {
            pid_t orphan = (pid_t)strtol(word, NULL, 10);
            if (process_has_name(orphan, CLEANER_NAME))
                cleaner = orphan;
            else if (orphan > 0 && !process_has_name(orphan, SNAPSHOT_NAME) &&
                     kill(orphan, SIGKILL) == 0)
                has_killed |= waitpid(orphan, NULL, 0) > 0;
        }
        free(word);
        (void)fclose(children);
        if (!cleaner && !has_killed) return;
        if (!has_killed) waitpid(cleaner, NULL, 0);
    }
}

/* Waits for one of the signals. True if it is SIGTERM, or if the owner has closed the channel. */
static bool is_told_to_stop(int signals, int channel) {
    struct pollfd entries[] = {{signals, POLLIN}, {channel, POLLRDHUP}};
    struct signalfd_siginfo signal = {0};
    if (poll(entries, countof(entries), -1) < 0) return false;
    return entries[1].revents || read(signals, &signal, sizeof signal) < 0 ||
           signal.ssi_signo == SIGTERM;
}

/* Waits until the run has ended, and leaves nothing of it behind. Exits if told to stop. */
static RunEnding wait_for_run(const ForkServer *server, pid_t run, const sigset_t *wanted) {
    siginfo_t ended = {0};
    int signals = signalfd(-1, wanted, 0);
    bool stopping = signals < 0;
    while (!ended.si_pid && !stopping) {
        stopping = is_told_to_stop(signals, server->descriptors[CHANNEL]);
        waitid(P_PID, (id_t)run, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    close(signals);
    /* It has not been reaped, so its id is still its own. */
    kill(-run, SIGKILL);
    waitpid(run, NULL, 0);
    end_orphans();
    if (stopping) _exit(EXIT_SUCCESS);
    if (ended.si_code == CLD_EXITED) return (RunEnding){.exit_code = ended.si_status};
    return (RunEnding){.signal = ended.si_status};
}

/* True in the run. */
static bool fork_run(const ForkServer *server) {
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, &before);
    pid_t run = fork();
    int error = errno;
    if (run >= 0) setpgid(run, 0); /* on both sides, whichever comes first */
    if (run > 0) send_ending(server, wait_for_run(server, run, &signals));
    if (run < 0) send_ending(server, (RunEnding){.error = error});
    sigprocmask(SIG_SETMASK, &before, NULL);
    return run == 0;
}

void fork_server_branch(ForkServer *server) {
    int channel = server->descriptors[CHANNEL];
    (void)fflush(NULL);
    send_ending(server, (RunEnding){0});
    for (char order; read(channel, &order, 1) == 1;) {
        if (!fork_run(server)) continue;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (!server->may_ask) close(channel);
        return;
    }
    _exit(EXIT_SUCCESS);
}

/* True in the snapshot. It has its name and its group before the run can end. */
static bool fork_snapshot(void) {
    char name[PROCESS_NAME_SIZE];
    prctl(PR_GET_NAME, name);
    prctl(PR_SET_NAME, SNAPSHOT_NAME);
    (void)fflush(NULL);
    pid_t snapshot = fork();
    if (snapshot >= 0) setpgid(snapshot, 0);
    if (snapshot != 0) prctl(PR_SET_NAME, name);
    return snapshot == 0;
}

/* Takes the place of the server from which it descends, on a channel of its own. */
static void serve_as_snapshot(ForkServer *server, int channel) {
    output_redirect(NULL);
    close(server->descriptors[0]);
    close(server->descriptors[1]);
    dup3(channel, server->descriptors[CHANNEL], O_CLOEXEC);
    close(channel);
    server->may_ask = false;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    fork_server_branch(server);
}

bool fork_server_leave_snapshot(ForkServer *server, int channel) {
    bool is_snapshot = fork_snapshot();
    if (is_snapshot)
        serve_as_snapshot(server, channel);
    else
        close(channel);
    return is_snapshot;
}

int fork_server_ask(ForkServer *server) {
    int offered;
    channel_send(server->descriptors[CHANNEL], -1);
    if (!channel_receive(server->descriptors[CHANNEL], &offered)) _exit(EXIT_FAILURE);
    return offered;
}

/* The owner's handlers were not meant for the program. */
static void reset_signals(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        bool is_kept = number != SIGCHLD && number != SIGTERM &&
                       (sigaction(number, NULL, &action) < 0 || action.sa_handler == SIG_IGN);
        if (!is_kept) (void)signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static void redirect_streams(const ForkServer *server) {
    int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    if (nothing > STDIN_FILENO) close(nothing);
    dup2(server->descriptors[0], STDOUT_FILENO);
    dup2(server->descriptors[1], STDERR_FILENO);
}

void fork_server_enter(ForkServer *server) {
    setpgid(0, 0); /* out of the reach of Ctrl-C: the owner decides when runs end */
    redirect_streams(server);
    reset_signals();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    int exit_code = server->main(server);
    (void)fflush(NULL);
    _exit(exit_code);
}
