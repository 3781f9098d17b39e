#include "platform/simulated/simulated.h"

#include <stdlib.h>

#include "platform/child.h"
#include "platform/simulated/memory_socket.h"

enum {
    OWN_PORT = 61080 /* above Linux's ephemeral ports, and no known service's */
};

int world_refuse(Loop *loop, const char *destination) {
    loop_tell_strategy(loop, NOTE_REFUSED_CONNECTION, destination);
    return ERROR_LEAVES_MACHINE;
}

static void before_child(Loop *loop, const ChildCommand *command) {
    Files *files = platform_of(loop)->files;
    ChildFiles shared = {command->arguments, command->descriptors,
                         (size_t)command->descriptor_count};
    const char *unseen = files->share_with_child(files, &shared);
    if (unseen) loop_tell_strategy(loop, NOTE_UNSEEN_CHANGE, unseen);
    listeners_open_real(world_of(loop));
    for (int fd = 0; command->pipes && fd < command->descriptor_count; fd++)
        if (command->pipes[fd])
            memory_socket_become_real(memory_socket_of(command->pipes[fd]->socket));
}

static void before_fork(Loop *loop) {
    listeners_before_fork(world_of(loop));
}

static void free_world(Platform *platform) {
    World *world = container_of(platform, World, platform);
    platform->files->free(platform->files);
    bytes_free(&world->forked_ports);
    free(world);
}

Platform *simulated_platform_new(Platform *machine, Files *files, bool real_network) {
    World *world = files ? malloc(sizeof *world) : NULL;
    if (!world) {
        if (files) files->free(files);
        return NULL;
    }
    if (!machine) machine = &no_machine;
    *world = (World){*machine, machine, real_network};
    list_init(&world->ios);
    list_init(&world->listeners);

    Platform *platform = &world->platform;
    platform->files = files;
    platform->open_io = simulated_open_io;
    platform->close_io = simulated_close_io;
    platform->before_fork = before_fork;
    platform->after_fork = simulated_after_fork;
    platform->open_socket = memory_socket_open;
    platform->before_child = before_child;
    platform->free = free_world;
    if (!real_network) platform->look_up = simulated_look_up;
    if (!world_has_real_files(world)) platform->random = loop_random;
    return platform;
}

int simulated_reserve_port(Platform *platform) {
    return container_of(platform, World, platform)->own_port = OWN_PORT;
}
