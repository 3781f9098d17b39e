/* platform/process/fork_server.h, in a page. Starting a run blocks until it has ended and the
 * memory has been put back. Runs share no beginning: each calls `main` from its start.
 */
#include "platform/process/fork_server.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "host.h"

#define LONGEST_RUN (2 * SECOND)

static void run_main(void *context) {
    ForkServer *server = context;
    exit(server->main(server));
}

static bool take_output(Bytes *output, int descriptor) {
    size_t size = host_forked_output(descriptor, NULL);
    void *bytes = malloc(size + 1);
    if (!bytes) return false;
    bytes_append(output, bytes, host_forked_output(descriptor, bytes));
    free(bytes);
    return !output->failed;
}

void fork_server_run_for(ForkServer *server, Time duration) {
    fork_server_destroy(server);
    int result = host_fork(run_main, server, sbrk(0), time_to_ms(duration));
    server->ending = (RunEnding){.exit_code = result < 0 ? 0 : result,
                                 .signal = result == HOST_CRASHED ? SIGABRT : 0,
                                 .was_stopped = result == HOST_TIMED_OUT};
    if (!take_output(&server->output[0], 1) || !take_output(&server->output[1], 2))
        server->ending.error = ENOMEM;
}

void fork_server_run(ForkServer *server) {
    fork_server_run_for(server, LONGEST_RUN);
}

bool fork_servers_wait(ForkServer *const *servers, size_t count, Time timeout) {
    return false;
}

void fork_server_stop(ForkServer *server) {}

void fork_server_destroy(ForkServer *server) {
    bytes_free(&server->output[0]);
    bytes_free(&server->output[1]);
}

void fork_server_branch(ForkServer *server) {}

void fork_server_fail(ForkServer *server, int error) {
    abort();
}

void *shared_memory_new(size_t size) {
    void *memory = calloc(1, size);
    if (memory) host_share(memory, size);
    return memory;
}

void shared_memory_free(void *memory, size_t size) {
    host_share(memory, 0);
    free(memory);
}

unsigned core_count(void) {
    return 1;
}
