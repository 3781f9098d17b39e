/* What the two sides of a fork server share. The owner sends one byte down the channel for each
 * run. The server sends a RunEnding when it is ready for the first, and after each. */
#ifndef GYRE_PLATFORM_PROCESS_FORK_SERVER_INSIDE_H
#define GYRE_PLATFORM_PROCESS_FORK_SERVER_INSIDE_H

#include "platform/process/fork_server.h"

enum {
    CHANNEL = 2 /* among the descriptors */
};

/* In a process that was just forked, where `descriptors` are the server's ends. SIGTERM ends it,
 * and all that it has started. */
_Noreturn void fork_server_enter(ForkServer *server);

#endif
