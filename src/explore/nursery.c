#include "explore/nursery.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/io.h"

typedef struct Nursery {
    Pilot pilot;
    Desk *desk;
    int channel;
} Nursery;

static void send_report(const Nursery *nursery, NurseryReport report) {
    if (send(nursery->channel, &report, sizeof report, MSG_NOSIGNAL) < 0) _exit(EXIT_FAILURE);
}

/* As a subreaper, the nursery inherits whatever a run has detached from its process group. */
static void kill_orphans(void) {
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        FILE *children = fopen("/proc/thread-self/children", "re");
        if (!children) return;
        char *word = NULL;
        for (size_t size = 0; getdelim(&word, &size, ' ', children) > 0;) {
            pid_t orphan = (pid_t)strtol(word, NULL, 10);
            if (orphan > 0 && kill(orphan, SIGKILL) == 0) waitpid(orphan, NULL, 0);
        }
        free(word);
        (void)fclose(children);
    }
}

/* Waits until the child has ended, and leaves no process behind. Exits if told to stop. */
static NurseryReport see_out(pid_t child, const sigset_t *signals) {
    siginfo_t ended = {0};
    bool stopping = false;
    while (!ended.si_pid && !stopping) {
        stopping = sigwaitinfo(signals, NULL) == SIGTERM;
        waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    /* It has not been reaped, so its id is still its own. */
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
    kill_orphans();
    if (stopping) _exit(EXIT_SUCCESS);
    if (ended.si_code == CLD_EXITED) return (NurseryReport){.exit_code = ended.si_status};
    return (NurseryReport){.signal = ended.si_status};
}

/* True in the child. */
static bool fork_run(Nursery *nursery) {
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, &before);
    pid_t child = fork();
    int error = errno;
    if (child >= 0) setpgid(child, 0); /* on both sides, whichever comes first */
    if (child > 0) send_report(nursery, see_out(child, &signals));
    if (child < 0) send_report(nursery, (NurseryReport){.error = error});
    sigprocmask(SIG_SETMASK, &before, NULL);
    return child == 0;
}

/* Returns only in the children. */
static void serve(Pilot *pilot) {
    Nursery *nursery = container_of(pilot, Nursery, pilot);
    (void)fflush(NULL);
    send_report(nursery, (NurseryReport){0});
    for (char order; read(nursery->channel, &order, 1) == 1;) {
        if (!fork_run(nursery)) continue;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(nursery->channel);
        uv_loop_fork(io_uv_loop(&pilot->engine->loop));
        pilot->plan = nursery->desk->plan;
        return;
    }
    _exit(EXIT_SUCCESS);
}

/* The caller's handlers were meant for the search, not for the program. */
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

void nursery_main(Subject *subject, Desk *desk, int channel, bool explains) {
    setpgid(0, 0); /* out of the reach of Ctrl-C: the search decides when runs end */
    reset_signals();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    Nursery nursery = {.desk = desk, .channel = channel};
    Pilot *pilot = &nursery.pilot;
    pilot_init(pilot, &subject->usual, &desk->logbook);
    pilot->junctions = desk->junctions;
    pilot->engine = subject->create(subject, &pilot->strategy);
    if (!pilot->engine) {
        send_report(&nursery, (NurseryReport){.error = errno == EMFILE ? EMFILE : ENOMEM});
        _exit(EXIT_FAILURE);
    }
    pilot->before_parting = serve;
    Explainer explainer;
    if (explains) explainer_begin(&explainer, pilot->engine, desk->explanation);

    int exit_code = subject->run(subject);
    pilot_part(pilot);
    (void)fflush(NULL);
    _exit(exit_code);
}
