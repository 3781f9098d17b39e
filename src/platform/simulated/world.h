/* The state of the simulated platform. A world is what one program, with all its threads, has of
 * it. */
#ifndef GYRE_PLATFORM_SIMULATED_WORLD_H
#define GYRE_PLATFORM_SIMULATED_WORLD_H

#include "platform/platform.h"

typedef struct World {
    Platform platform;
    Platform *machine; /* never NULL: see no_machine */
    bool real_network;
    bool is_forked; /* it is a run of a search, and others may go on at the same time */

    Link ios;            /* see poller.c */
    int own_port;        /* exists in memory alone; 0 for none */
    Link listeners;      /* of all loops, the newest first */
    Bytes forked_ports;  /* ints: those on which a forked copy of this world may still listen */
    unsigned ports_made; /* for sockets that the machine has given none */
} World;

static inline World *world_of(const Loop *loop) {
    return container_of(platform_of(loop), World, platform);
}

static inline bool world_has_real_files(const World *world) {
    return world->platform.files->disk == world->platform.files;
}

/* Stands in for a machine where there is none. */
extern Platform no_machine;

/* poller.c and lookup.c: entries of the table. */
Io *simulated_open_io(Platform *platform, Loop *loop);
void simulated_close_io(Io *io);
int simulated_after_fork(Loop *loop);
int simulated_look_up(Loop *loop, const NameQuery *query, Bytes *addresses);

/* Tells the strategy, and returns ERROR_LEAVES_MACHINE. */
int world_refuse(Loop *loop, const char *destination);

#endif
