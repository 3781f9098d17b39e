/* Facts about this process and its descriptors. */
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "platform/native/calls.h"

DescriptorKind native_descriptor_kind(int fd) {
    switch (uv_guess_handle(fd)) {
    case UV_FILE:
        return DESCRIPTOR_FILE;
    case UV_TTY:
        return DESCRIPTOR_TERMINAL;
    case UV_TCP:
        return DESCRIPTOR_TCP;
    case UV_NAMED_PIPE:
        return DESCRIPTOR_PIPE;
    default:
        return DESCRIPTOR_UNKNOWN;
    }
}

int native_terminal_size(int fd, int *columns, int *rows) {
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) < 0) return -errno;
    *columns = size.ws_col;
    *rows = size.ws_row;
    return 0;
}

char *const *native_environment(void) {
    return environ;
}

static int64_t resident_bytes(void) {
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    return (int64_t)resident;
}

static int64_t available_bytes(void) {
    uint64_t spare = uv_get_free_memory(), limit = uv_get_constrained_memory();
    uint64_t used = (uint64_t)resident_bytes();
    return (int64_t)(limit > used && limit - used < spare ? limit - used : spare);
}

static struct rusage usage_of(int who) {
    struct rusage usage = {0};
    getrusage(who, &usage);
    return usage;
}

static int64_t microseconds(struct timeval time) {
    return time.tv_sec * (SECOND / MICROSECOND) + time.tv_usec;
}

int64_t native_figure(Figure figure) {
    switch (figure) {
    case FIGURE_PID:
        return getpid();
    case FIGURE_PARENT_PID:
        return getppid();
    case FIGURE_PROCESS_GROUP:
        return getpgrp();
    case FIGURE_USER:
        return getuid();
    case FIGURE_GROUP:
        return getgid();
    case FIGURE_EFFECTIVE_USER:
        return geteuid();
    case FIGURE_EFFECTIVE_GROUP:
        return getegid();
    case FIGURE_RESIDENT_BYTES:
        return resident_bytes();
    case FIGURE_AVAILABLE_BYTES:
        return available_bytes();
    case FIGURE_CONSTRAINED_BYTES:
        return (int64_t)(uv_get_constrained_memory() & INT64_MAX);
    case FIGURE_USER_TIME:
        return microseconds(usage_of(RUSAGE_SELF).ru_utime);
    case FIGURE_SYSTEM_TIME:
        return microseconds(usage_of(RUSAGE_SELF).ru_stime);
    case FIGURE_THREAD_USER_TIME:
        return microseconds(usage_of(RUSAGE_THREAD).ru_utime);
    case FIGURE_THREAD_SYSTEM_TIME:
        return microseconds(usage_of(RUSAGE_THREAD).ru_stime);
    case FIGURE_PEAK_RESIDENT_KILOBYTES:
        return usage_of(RUSAGE_SELF).ru_maxrss;
    case FIGURE_MINOR_FAULTS:
        return usage_of(RUSAGE_SELF).ru_minflt;
    case FIGURE_MAJOR_FAULTS:
        return usage_of(RUSAGE_SELF).ru_majflt;
    case FIGURE_BLOCKS_READ:
        return usage_of(RUSAGE_SELF).ru_inblock;
    case FIGURE_BLOCKS_WRITTEN:
        return usage_of(RUSAGE_SELF).ru_oublock;
    case FIGURE_VOLUNTARY_SWITCHES:
        return usage_of(RUSAGE_SELF).ru_nvcsw;
    case FIGURE_FORCED_SWITCHES:
        return usage_of(RUSAGE_SELF).ru_nivcsw;
    }
    return 0;
}
