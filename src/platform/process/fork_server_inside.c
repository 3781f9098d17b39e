/* The side of a fork server that is in its own process. */
#include "platform/process/fork_server_inside.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files/sharing/cleaner.h"

static void send_ending(const ForkServer *server, RunEnding ending) {
    if (send(server->descriptors[CHANNEL], &ending, sizeof ending, MSG_NOSIGNAL) < 0)
        _exit(EXIT_FAILURE);
}

void fork_server_fail(ForkServer *server, int error) {
    send_ending(server, (RunEnding){.error = error});
    _exit(EXIT_FAILURE);
}

/* As a subreaper, the server inherits whatever a run has detached from its process group. The
 * run's cleaner is waited for instead, once nothing is left that could add to its work. */
static void end_orphans(void) {
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        FILE *children = fopen("/proc/thread-self/children", "re");
        if (!children) return;
        pid_t cleaner = 0;
        bool has_killed = false;
        char *word = NULL;
        for (size_t size = 0; getdelim(&word, &size, ' ', children) > 0;) {
            pid_t orphan = (pid_t)strtol(word, NULL, 10);
            if (files_is_cleaner(orphan))
                cleaner = orphan;
            else if (orphan > 0 && kill(orphan, SIGKILL) == 0)
                has_killed |= waitpid(orphan, NULL, 0) > 0;
        }
        free(word);
        (void)fclose(children);
        if (cleaner && !has_killed) waitpid(cleaner, NULL, 0);
    }
}

/* Waits until the run has ended, and leaves nothing of it behind. Exits if told to stop. */
static RunEnding wait_for_run(pid_t run, const sigset_t *signals) {
    siginfo_t ended = {0};
    bool stopping = false;
    while (!ended.si_pid && !stopping) {
        stopping = sigwaitinfo(signals, NULL) == SIGTERM;
        waitid(P_PID, (id_t)run, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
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
    if (run > 0) send_ending(server, wait_for_run(run, &signals));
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
        close(channel);
        return;
    }
    _exit(EXIT_SUCCESS);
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
