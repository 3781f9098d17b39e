/* What the two sides of a fork server share. The owner sends one byte down the channel for each
 * run. The server sends a RunEnding when it is ready for the first, and after each. A run asks
 * with one byte, and one byte answers it, which may carry the channel of a snapshot. */
#ifndef GYRE_PLATFORM_PROCESS_FORK_SERVER_INSIDE_H
#define GYRE_PLATFORM_PROCESS_FORK_SERVER_INSIDE_H

#include "platform/process/fork_server.h"

enum {
    CHANNEL = 2, /* among the descriptors */
    SNAPSHOT_PROCESS = -1
};

/* In a process that was just forked, where `descriptors` are the server's ends. SIGTERM ends it,
 * and all that it has started. */
_Noreturn void fork_server_enter(ForkServer *server);

/* Sends one byte, and with it a copy of `descriptor` unless that is -1. */
void channel_send(int channel, int descriptor);
/* Waits for one byte, and gives the descriptor that came with it, or -1. False at the end. */
bool channel_receive(int channel, int *descriptor);

#endif
