/* Whether a connection of the kernel's leads out of this process. Virtual time has to know: its
 * clock follows real time for one that does, and else jumps as soon as a poll finds nothing. So a
 * connection that stays inside is made steady: no byte of it waits for a timer of the kernel's. */
#ifndef GYRE_PLATFORM_NATIVE_LOOPBACK_H
#define GYRE_PLATFORM_NATIVE_LOOPBACK_H

#include "platform/native/socket.h"

/* Sets the `remote` of its stream, for a socket that has begun to connect to `address` or, with
 * NULL, was just accepted. In real time, any loopback address counts as inside. */
void loopback_classify(NativeSocket *self, const SocketAddress *address);
/* After a read of a steady socket: acknowledges it now, so that the sender's window moves on. */
void loopback_acknowledge(const NativeSocket *self);

#endif
