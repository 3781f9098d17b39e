#include "agent/wait_kinds.h"

const char *const wait_kind_names[WAIT_KIND_COUNT] = {
    [WAIT_TIMER] = "timer",       [WAIT_FILE] = "file",         [WAIT_FILE_PROMISE] = "file",
    [WAIT_WATCHER] = "watcher",   [WAIT_WORK] = "work",         [WAIT_LOOKUP] = "lookup",
    [WAIT_CONNECT] = "connect",   [WAIT_WRITE] = "write",       [WAIT_SHUTDOWN] = "shutdown",
    [WAIT_SERVER] = "server",     [WAIT_SOCKET] = "socket",     [WAIT_PIPE] = "pipe",
    [WAIT_TERMINAL] = "terminal", [WAIT_CHILD] = "child",       [WAIT_SIGNAL] = "signal",
    [WAIT_PORT] = "port",         [WAIT_WORKER] = "worker",     [WAIT_FETCH] = "fetch",
    [WAIT_LISTENER] = "listener", [WAIT_EMBEDDER] = "embedder", [WAIT_IMMEDIATE] = "immediate",
    [WAIT_FRAME] = "frame",       [WAIT_IDLE] = "idle",         [WAIT_USER] = "user",
    [WAIT_EXCHANGE] = "exchange",
};
