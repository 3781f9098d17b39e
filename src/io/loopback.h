/* What virtual time needs of connections within the process. Its clock jumps as soon as a poll
 * finds nothing, so the kernel must not put anything off: no byte may wait for one of its timers.
 */
#ifndef GYRE_IO_LOOPBACK_H
#define GYRE_IO_LOOPBACK_H

#include "io/stream.h"

static inline bool loopback_is_controlled(const Stream *stream) {
    return stream->loop->scheduler->is_virtual && stream->kind == STREAM_TCP &&
           stream->source.reach == REACH_PROCESS;
}

bool loopback_is_address(const struct sockaddr *address);
/* Whether a socket that was just accepted, or has begun to connect to `address` (NULL for a path),
 * leads out of this process. In real time, any loopback address counts as inside. */
bool loopback_came_from_outside(const Stream *stream);
bool loopback_goes_outside(const Stream *stream, const struct sockaddr *address);

/* For a new connection: turns off the kernel's coalescing and pacing. */
void loopback_steady(Stream *stream);
/* After a read: acknowledges it now, so that the sender's window moves on. */
void loopback_acknowledge(const Stream *stream);

#endif
