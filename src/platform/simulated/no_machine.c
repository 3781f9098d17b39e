/* Stands in for the native platform in WebAssembly. It can sleep and knows the loopback addresses;
 * it has no kernel sockets, children, threads or signals. */
#include <stdlib.h>

#include "platform/lookup.h"
#include "platform/simulated/world.h"

typedef struct LoneIo {
    Io base;
    Loop *loop;
} LoneIo;

static void sleep_for(Poller *poller, Time timeout) {
    if (timeout == 0) return;
    loop_sleep_really(container_of(poller, LoneIo, base.poller)->loop,
                      timeout == TIME_NEVER ? TIME_NEVER : clock_monotonic() + timeout);
}

static void run_at_once(Poller *poller, Operation *operation) {
    operation->effect(operation);
    operation_deliver(container_of(poller, LoneIo, base.poller)->loop, operation);
}

static void wake(Poller *poller) {}

static Io *open_io(Platform *platform, Loop *loop) {
    LoneIo *io = malloc(sizeof *io);
    if (!io) return NULL;
    *io = (LoneIo){{{sleep_for, run_at_once, wake, POOL_THREADS}, platform}, loop};
    return &io->base;
}

static void settle_io(Io *io) {}

static void close_io(Io *io) {
    free(io);
}

static int share_io(Io *io) {
    return NO_DESCRIPTOR;
}

static Time io_timeout(Io *io) {
    return TIME_NEVER;
}

static int after_fork(Loop *loop) {
    return 0;
}

static int open_socket(Stream *stream, int fd, Socket **socket) {
    return -ENOSYS;
}

static int look_up(Loop *loop, const NameQuery *query, Bytes *addresses) {
    static const char v4[] = "127.0.0.1", v6[] = "::1";
    if (query->name) return ERROR_NO_SUCH_NAME;
    if (query->version != 6) bytes_append(addresses, v4, sizeof v4);
    if (query->version != 4) bytes_append(addresses, v6, sizeof v6);
    return 0;
}

static int start_child(Child *child, const ChildCommand *command) {
    return -ENOSYS;
}

static int run_child(const ChildCommand *command, ChildRun *run) {
    return -ENOSYS;
}

static int start_thread(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    return -ENOSYS;
}

/* No signal comes, so listening for one is harmless. */
static int watch_signal(SignalWatch *watch) {
    return 0;
}

static void unwatch_signal(SignalWatch *watch) {}

static int get_priority(int pid, int *priority) {
    *priority = 0;
    return 0;
}

static int set_priority(int pid, int priority) {
    return -ENOSYS;
}

static int send_signal(int pid, int number) {
    return -ENOSYS;
}

static DescriptorKind descriptor_kind(int fd) {
    return DESCRIPTOR_UNKNOWN;
}

static int terminal_size(int fd, int *columns, int *rows) {
    return -ENOTTY;
}

static int describe(Topic topic, Bytes *text) {
    if (topic != TOPIC_PROGRAM_NAME && topic != TOPIC_PROGRAM_PATH) return -ENOSYS;
    bytes_append_text(text, "gyre");
    return 0;
}

static int64_t figure(Figure which) {
    return which == FIGURE_PID;
}

static char *const *environment(void) {
    static char *const none[] = {NULL};
    return none;
}

/* The entries that are left out cannot be reached, or are the simulated platform's own. */
Platform no_machine = {
    .open_io = open_io,
    .settle_io = settle_io,
    .close_io = close_io,
    .share_io = share_io,
    .io_timeout = io_timeout,
    .after_fork = after_fork,
    .open_socket = open_socket,
    .look_up = look_up,
    .start_child = start_child,
    .run_child = run_child,
    .start_thread = start_thread,
    .watch_signal = watch_signal,
    .unwatch_signal = unwatch_signal,
    .send_signal = send_signal,
    .get_priority = get_priority,
    .set_priority = set_priority,
    .descriptor_kind = descriptor_kind,
    .terminal_size = terminal_size,
    .describe = describe,
    .figure = figure,
    .environment = environment,
};
