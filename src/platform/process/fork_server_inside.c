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
#define START_SIGNAL SIGUSR1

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

/* The server's state between runs. */
typedef struct Serving {
    int channel;
    int signals; /* a signalfd for SIGCHLD and SIGTERM */
    pid_t next;  /* the process that waits to be the next run, or 0 */
} Serving;

/* Kills the server's children, except for the next run, snapshots and a cleaner. Then waits for the
 * cleaner, if nothing was left that could add to its work. False if there was nothing to do. */
static bool end_children(const Serving *serving) {
    Bytes children = {0};
    files_read_all(native_files(), "/proc/thread-self/children", &children);
    pid_t cleaner = 0;
    bool has_killed = false;
    char *rest = children.data;
    for (pid_t child; rest && (child = (pid_t)strtol(rest, &rest, 10)) > 0;) {
        if (child == serving->next) continue;
        if (process_has_name(child, CLEANER_NAME))
            cleaner = child;
        else if (!process_has_name(child, SNAPSHOT_NAME) && kill(child, SIGKILL) == 0)
            has_killed |= waitpid(child, NULL, 0) > 0;
    }
    bytes_free(&children);
    if (cleaner && !has_killed) waitpid(cleaner, NULL, 0);
    return cleaner || has_killed;
}

/* As a subreaper, the server inherits whatever a run has detached from its process group. */
static void end_orphans(Serving *serving) {
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped && reaped == serving->next) serving->next = 0;
        if (!reaped && !end_children(serving)) return;
    }
}

/* It has not been reaped, so its id is still its own. */
static void end_process_group(pid_t leader) {
    kill(-leader, SIGKILL);
    waitpid(leader, NULL, 0);
}

static _Noreturn void stop_serving(const Serving *serving) {
    if (serving->next) end_process_group(serving->next);
    _exit(EXIT_SUCCESS);
}

typedef enum News {
    NEWS_NONE,
    NEWS_ORDER,
    NEWS_STOP /* SIGTERM has come, or the owner has closed the channel */
} News;

/* Waits for a signal, the channel's end or, if `takes_order`, the order for a run. */
static News wait_for_news(const Serving *serving, bool takes_order) {
    struct pollfd entries[] = {{serving->signals, POLLIN},
                               {serving->channel, takes_order ? POLLIN : POLLRDHUP}};
    if (poll(entries, countof(entries), -1) < 0) return NEWS_NONE;
    struct signalfd_siginfo signal;
    if (entries[0].revents &&
        (read(serving->signals, &signal, sizeof signal) < 0 || signal.ssi_signo == SIGTERM))
        return NEWS_STOP;
    if (!entries[1].revents) return NEWS_NONE;
    return takes_order && read(serving->channel, (char[1]){0}, 1) == 1 ? NEWS_ORDER : NEWS_STOP;
}

/* Waits until the run has ended, and leaves nothing of it behind. Exits if told to stop. */
static RunEnding wait_for_run(Serving *serving, pid_t run) {
    siginfo_t ended = {0};
    bool stopping = false;
    while (!ended.si_pid && !stopping) {
        stopping = wait_for_news(serving, false) == NEWS_STOP;
        waitid(P_PID, (id_t)run, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    end_process_group(run);
    end_orphans(serving);
    if (stopping) stop_serving(serving);
    if (ended.si_code == CLD_EXITED) return (RunEnding){.exit_code = ended.si_status};
    return (RunEnding){.signal = ended.si_status};
}

/* Sets `next`, or errno. True in the new process, once START_SIGNAL has told it to run. */
static bool fork_next_run(Serving *serving) {
    pid_t server = getpid(), run = fork();
    if (run < 0) return false;
    setpgid(run, 0); /* on both sides, whichever comes first */
    serving->next = run;
    if (run) return false;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != server) _exit(EXIT_FAILURE);
    close(serving->signals);
    sigset_t start;
    sigemptyset(&start);
    sigaddset(&start, START_SIGNAL);
    TEMP_FAILURE_RETRY(sigwaitinfo(&start, NULL));
    return true;
}

/* Returns in each run. */
static void serve_runs(const ForkServer *server, Serving *serving) {
    for (;;) {
        for (News news; (news = wait_for_news(serving, true)) != NEWS_ORDER;)
            if (news == NEWS_STOP) stop_serving(serving);
        if (!serving->next && fork_next_run(serving)) return;
        pid_t run = serving->next;
        if (!run) {
            send_ending(server, (RunEnding){.error = errno});
            continue;
        }
        serving->next = 0;
        kill(run, START_SIGNAL);
        if (server->forks_ahead && fork_next_run(serving)) return;
        send_ending(server, wait_for_run(serving, run));
    }
}

void fork_server_branch(ForkServer *server) {
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    Serving serving = {server->descriptors[CHANNEL], signalfd(-1, &signals, 0)};
    if (serving.signals < 0) fork_server_fail(server, errno);
    sigaddset(&signals, START_SIGNAL);
    sigprocmask(SIG_BLOCK, &signals, &before);
    (void)fflush(NULL);
    send_ending(server, (RunEnding){0});

    serve_runs(server, &serving);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (!server->may_ask) close(serving.channel);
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
