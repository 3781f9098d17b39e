/* In virtual time, the bytes of a TCP connection whose ends are both on one loop go through memory.
 * The kernel would cut and pace them by its own clock, differently on every run.
 *
 * The connection itself stays real. While an end has bytes to read, one token byte waits in its
 * socket; so readiness, half-close, resets and addresses are still the kernel's. */
#ifndef GYRE_IO_BYPASS_H
#define GYRE_IO_BYPASS_H

#include "io/socket.h"

/* Once `client` has begun to connect: gives it a bypass, if a listener on its loop will answer. */
void bypass_offer(Stream *client, const SocketAddress *address);
/* Gives a stream that `server` has just accepted the other end, if there is one. */
void bypass_accept(Stream *server, Stream *accepted);
/* For any stream that closes. */
void bypass_close(Stream *stream);

/* Like stream_write() and stream_read(), for a stream that has a bypass. */
int bypass_write(Stream *stream, const uv_buf_t *pieces, unsigned count);
ssize_t bypass_read(Stream *stream, void *buffer, size_t size);

#endif
