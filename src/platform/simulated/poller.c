#include "platform/simulated/poller.h"

#include <stdlib.h>

#include "platform/simulated/memory_socket.h"

typedef struct SimulatedIo {
    Io base;
    Link link; /* among its world's */
    Loop *loop;
    Link newly_watched, ready;
} SimulatedIo;

static SimulatedIo *io_of_pollable(const Pollable *pollable) {
    return container_of(io_of(pollable->loop), SimulatedIo, base);
}

void pollable_init(Pollable *pollable) {
    list_init(&pollable->watched_link);
    list_init(&pollable->ready_link);
}

void pollable_destroy(Pollable *pollable) {
    list_remove(&pollable->watched_link);
    list_remove(&pollable->ready_link);
}

void pollable_set_watched(Pollable *pollable, bool watched) {
    if (pollable->is_watched == watched) return;
    pollable->is_watched = watched;
    if (watched)
        list_append(&io_of_pollable(pollable)->newly_watched, &pollable->watched_link);
    else
        list_remove(&pollable->watched_link);
}

void pollable_notify(Pollable *pollable) {
    if (pollable->is_registered && list_is_empty(&pollable->ready_link))
        list_append(&io_of_pollable(pollable)->ready, &pollable->ready_link);
}

static void poll_memory(SimulatedIo *io) {
    for (Link *link; (link = list_shift(&io->newly_watched));) {
        Pollable *pollable = container_of(link, Pollable, watched_link);
        pollable->is_registered = true;
        if (pollable->is_ready(pollable)) pollable_notify(pollable);
    }
    list_for_each (link, &io->ready) {
        Pollable *pollable = container_of(link, Pollable, ready_link);
        if (!pollable->is_ready(pollable)) {
            list_remove(link);
        } else if (!pollable->is_watched) {
            list_remove(link);
            pollable->is_registered = false;
        } else {
            pollable->report(pollable);
        }
    }
}

static Poller *machine_of(Poller *poller) {
    return &container_of(poller, Io, poller)->machine->poller;
}

static void poll_events(Poller *poller, Time timeout) {
    SimulatedIo *io = container_of(poller, SimulatedIo, base.poller);
    Files *files = io->base.platform->files;
    io->loop->delivered = false;
    if (timeout > 0) listeners_open_real(world_of(io->loop));
    poll_memory(io);
    files->poll(files, io->loop);
    machine_of(poller)->poll(machine_of(poller), io->loop->delivered ? 0 : timeout);
}

static void submit(Poller *poller, Operation *operation) {
    machine_of(poller)->submit(machine_of(poller), operation);
}

static void wake(Poller *poller) {
    machine_of(poller)->wake(machine_of(poller));
}

Io *simulated_open_io(Platform *platform, Loop *loop) {
    World *world = container_of(platform, World, platform);
    Platform *machine = world->machine;
    SimulatedIo *io = malloc(sizeof *io);
    Io *inner = io ? machine->open_io(machine, loop) : NULL;
    if (!inner) {
        free(io);
        return NULL;
    }
    io->base = (Io){{poll_events, submit, wake, POOL_THREADS}, platform, inner};
    io->loop = loop;
    list_append(&world->ios, &io->link);
    list_init(&io->base.streams);
    list_init(&io->newly_watched);
    list_init(&io->ready);
    return &io->base;
}

void simulated_close_io(Io *io) {
    list_remove(&container_of(io, SimulatedIo, base)->link);
    io->machine->platform->close_io(io->machine);
    free(io);
}

/* A page's server has a loop of its own before it has a thread. */
int simulated_after_fork(Loop *loop) {
    World *world = world_of(loop);
    world->is_forked = true;
    list_for_each (link, &world->ios) {
        int status = world->machine->after_fork(container_of(link, SimulatedIo, link)->loop);
        if (status < 0) return status;
    }
    return 0;
}
