/* The side of a fork server that is in its owner's process. */
#include "platform/process/fork_server.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/posix/clock.h"
#include "platform/process/fork_server_inside.h"
#include "platform/process/stop_signals.h"

/* A signal that comes just before a wait does not end it. */
#define SIGNAL_CHECK_INTERVAL (100 * MILLISECOND)

enum {
    HIGH_DESCRIPTOR = 128
};

static void close_all(const int *descriptors) {
    for (size_t i = 0; i < SERVER_DESCRIPTORS; i++)
        if (descriptors[i] >= 0) close(descriptors[i]);
}

static void read_output(ForkServer *server, size_t stream) {
    Bytes *output = &server->output[stream];
    char chunk[64 * 1024];
    ssize_t size = read(server->descriptors[stream], chunk, sizeof chunk);
    size_t room = OUTPUT_LIMIT - output->size;
    if (size > 0) bytes_append(output, chunk, (size_t)size < room ? (size_t)size : room);
}

/* Nobody writes any more, and one read empties a pipe. */
static void read_last_output(ForkServer *server) {
    read_output(server, 0);
    read_output(server, 1);
}

/* A snapshot ends when its channel does. This waits for a run that is under way, since that could
 * still write to shared memory. */
static void end_snapshot(const ForkServer *server) {
    int channel = server->descriptors[CHANNEL];
    shutdown(channel, SHUT_WR);
    fcntl(channel, F_SETFL, 0);
    for (RunEnding ending;
         server->is_busy && TEMP_FAILURE_RETRY(read(channel, &ending, sizeof ending)) > 0;)
        continue;
}

static RunEnding end_server(ForkServer *server) {
    int status = 0;
    if (server->process == SNAPSHOT_PROCESS) {
        end_snapshot(server);
    } else {
        kill(server->process, SIGTERM);
        TEMP_FAILURE_RETRY(waitpid(server->process, &status, 0));
    }
    read_last_output(server);
    close_all(server->descriptors);
    server->process = 0;
    server->has_branched = false;
    if (WIFSIGNALED(status)) return (RunEnding){.signal = WTERMSIG(status)};
    return (RunEnding){.exit_code = WEXITSTATUS(status)};
}

static void finish_run(ForkServer *server, RunEnding ending) {
    server->is_busy = server->is_asking = false;
    server->ending = ending;
    if (server->output[0].failed || server->output[1].failed) server->ending.error = ENOMEM;
}

void fork_server_stop(ForkServer *server) {
    if (server->process) end_server(server);
    if (server->is_busy) finish_run(server, (RunEnding){.was_stopped = true});
}

void fork_server_destroy(ForkServer *server) {
    fork_server_stop(server);
    bytes_free(&server->output[0]);
    bytes_free(&server->output[1]);
}

/* Gives a descriptor a high number. Runs inherit it, and a low one would change the numbers that
 * their own files get. */
static int move_up(int descriptor) {
    struct rlimit limit = {RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &limit);
    int half = limit.rlim_cur / 2 < HIGH_DESCRIPTOR ? (int)(limit.rlim_cur / 2) : HIGH_DESCRIPTOR;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, half);
    close(descriptor);
    if (moved < 0) errno = EMFILE;
    return moved;
}

/* Makes the server's pipes and its channel, from the index `first` on. `near` gets the owner's
 * ends, and `far` the server's. */
static bool connect_ends(int *near, int *far, size_t first) {
    for (size_t i = 0; i < SERVER_DESCRIPTORS; i++)
        near[i] = far[i] = -1;
    for (size_t i = first; i < SERVER_DESCRIPTORS; i++) {
        int ends[2];
        if (i == CHANNEL ? socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) : pipe(ends)) return false;
        near[i] = move_up(ends[0]);
        far[i] = move_up(ends[1]);
        if (near[i] < 0 || far[i] < 0 || fcntl(near[i], F_SETFL, O_NONBLOCK) < 0) return false;
    }
    return true;
}

/* Zero, or an errno. */
static int start_server(ForkServer *server) {
    int *near = server->descriptors, far[SERVER_DESCRIPTORS];
    (void)fflush(NULL); /* or the child would write it again */
    pid_t process = connect_ends(near, far, 0) ? fork() : -1;
    int error = process < 0 ? errno : 0;
    if (process <= 0) close_all(near);
    if (process == 0) {
        memcpy(server->descriptors, far, sizeof far);
        fork_server_enter(server);
    }
    close_all(far);
    server->process = error ? 0 : process;
    return error;
}

static void order_run(const ForkServer *server) {
    channel_send(server->descriptors[CHANNEL], -1);
}

void fork_server_answer(ForkServer *server, ForkServer *snapshot) {
    int far[SERVER_DESCRIPTORS] = {-1, -1, -1};
    bool is_connected = snapshot && connect_ends(snapshot->descriptors, far, CHANNEL);
    if (is_connected)
        snapshot->process = SNAPSHOT_PROCESS;
    else if (snapshot)
        close_all(snapshot->descriptors);
    server->is_asking = false;
    channel_send(server->descriptors[CHANNEL], is_connected ? far[CHANNEL] : -1);
    close_all(far);
}

void snapshots_adopt(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void snapshots_reap(Time patience) {
    Time deadline = clock_monotonic() + patience;
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (!reaped && clock_monotonic() >= deadline) return;
        if (!reaped) poll(NULL, 0, 1);
    }
}

void fork_server_forget(const ForkServer *other) {
    if (other->process) close_all(other->descriptors);
}

void fork_server_run(ForkServer *server) {
    for (size_t i = 0; i < countof(server->output); i++)
        bytes_truncate(&server->output[i], server->has_branched ? server->common_size[i] : 0);
    server->ending = (RunEnding){.error = server->process ? 0 : start_server(server)};
    server->is_busy = !server->ending.error;
    if (server->has_branched) order_run(server);
}

static void read_channel(ForkServer *server) {
    RunEnding ending;
    ssize_t size = read(server->descriptors[CHANNEL], &ending, sizeof ending);
    server->is_asking = size == 1;
    if (server->is_asking) return;
    if (size != sizeof ending) {
        /* The program has brought the server down, as it would every run. */
        finish_run(server, end_server(server));
        return;
    }
    read_last_output(server);
    if (server->has_branched || ending.error) {
        finish_run(server, ending);
        return;
    }
    server->has_branched = true;
    for (size_t i = 0; i < countof(server->output); i++)
        server->common_size[i] = server->output[i].size;
    order_run(server);
}

bool fork_servers_wait(ForkServer *const *servers, size_t count, Time timeout) {
    struct pollfd entries[FORK_SERVER_LIMIT][SERVER_DESCRIPTORS];
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < SERVER_DESCRIPTORS; j++)
            entries[i][j] =
                (struct pollfd){servers[i]->is_busy ? servers[i]->descriptors[j] : -1, POLLIN};
    int milliseconds = (int)((timeout + MILLISECOND - 1) / MILLISECOND);
    if (poll(entries[0], count * SERVER_DESCRIPTORS, milliseconds) <= 0) return false;

    for (size_t i = 0; i < count; i++) {
        for (size_t stream = 0; stream < countof(servers[i]->output); stream++)
            if (entries[i][stream].revents) read_output(servers[i], stream);
        if (entries[i][CHANNEL].revents) read_channel(servers[i]);
    }
    return true;
}

void fork_server_run_for(ForkServer *server, Time duration) {
    Time deadline = clock_monotonic() + duration;
    fork_server_run(server);
    for (Time left; server->is_busy && !stop_signal() && (left = deadline - clock_monotonic()) > 0;)
        fork_servers_wait(&server, 1, time_min(left, SIGNAL_CHECK_INTERVAL));
    fork_server_stop(server);
}

void *shared_memory_new(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void shared_memory_free(void *memory, size_t size) {
    if (memory) munmap(memory, size);
}

unsigned core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}
