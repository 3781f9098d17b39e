/* The plain functions of platform/posix, in a page: it has clocks and output, but no disk, signals
 * or libraries. */
#include <errno.h>
#include <stdio.h>

#include "host.h"
#include "platform/posix/clock.h"
#include "platform/posix/draft.h"
#include "platform/posix/entropy.h"
#include "platform/posix/interrupt_key.h"
#include "platform/posix/library.h"
#include "platform/posix/output.h"
#include "platform/posix/pipe_guard.h"
#include "platform/posix/zone.h"

Time clock_monotonic(void) {
    return (Time)(host_monotonic_time() * MILLISECOND);
}

Time clock_since_epoch(void) {
    return (Time)host_date() * MILLISECOND;
}

Time clock_monotonic_coarse(void) {
    return clock_monotonic();
}

Time clock_thread_processor(void) {
    return clock_monotonic();
}

Time clock_whole_milliseconds(MillisecondClock *clock) {
    return (Time)host_monotonic_time() * MILLISECOND;
}

void entropy_fill(void *bytes, size_t size) {
    host_random(bytes, size);
}

int output_write(int descriptor, const void *bytes, size_t size) {
    host_write(descriptor, bytes, size);
    return 0;
}

bool output_is_terminal(int descriptor) {
    return false;
}

int draft_open(Draft *draft, const char *path) {
    *draft = (Draft){.descriptor = 1};
    return path ? EROFS : 0;
}

int draft_close(Draft *draft, int error) {
    return error;
}

static char failure[128];

bool library_load(const char *file, const char *const *names, void *pointers) {
    (void)snprintf(failure, sizeof failure, "%s is not in the playground", file);
    return false;
}

const char *library_failure(void) {
    return failure;
}

char *zone_file_behind(const char *path) {
    return NULL;
}

void interrupt_key_catch(void) {}
void interrupt_key_release(void) {}

bool interrupt_key_take(void) {
    return false;
}

void pipe_guard_init(PipeGuard *guard, bool may_handle_signals) {}
void pipe_guard_begin(PipeGuard *guard) {}
void pipe_guard_end(PipeGuard *guard) {}
void pipe_guard_block(void) {}
