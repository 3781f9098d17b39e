/* A script's description of a process to start (Command in spawn_binding.d.ts). */
#ifndef GYRE_NODE_CHILD_COMMAND_H
#define GYRE_NODE_CHILD_COMMAND_H

#include "engine/core/engine.h"
#include "platform/child.h"

typedef struct Command {
    ChildCommand child;
    Bytes texts, words, environment, descriptors, pipes; /* what that points into */
} Command;

/* On zeroed memory. The streams of the pipes are left to the caller. False with an
 * exception pending; either way, command_free() follows. */
bool command_read(JSContext *ctx, JSValueConst object, Command *command);
void command_free(JSContext *ctx, Command *command);

#endif
