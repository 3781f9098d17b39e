/* Which sockets in memory a poll reports, and in what order. A program's order of events is that of
 * epoll under libuv, so the rules are theirs:
 *
 * - A socket joins the end of the ready list when something happens to it, if the last poll was
 *   asked to watch it. It keeps its place until a poll finds that it is not ready.
 * - Beginning to watch takes effect at the next poll. Ceasing to does only when a poll next finds
 *   the socket ready. */
#ifndef GYRE_PLATFORM_SIMULATED_POLLER_H
#define GYRE_PLATFORM_SIMULATED_POLLER_H

#include "platform/simulated/world.h"

typedef struct Pollable {
    Loop *loop;
    bool (*is_ready)(const struct Pollable *pollable);
    /* May change what is watched, but must not close anything. */
    void (*report)(struct Pollable *pollable);

    bool is_watched, is_registered;
    Link watched_link; /* from the beginning of a watch until the next poll */
    Link ready_link;
} Pollable;

/* Set the first three members before, and zero the rest. */
void pollable_init(Pollable *pollable);
void pollable_destroy(Pollable *pollable);
void pollable_set_watched(Pollable *pollable, bool watched);
/* Call it when the socket may have become ready. */
void pollable_notify(Pollable *pollable);

#endif
