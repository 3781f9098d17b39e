/* A script's description of a process to start (Command in spawn_binding.d.ts), as libuv wants it.
 */
#ifndef GYRE_NODE_CHILD_COMMAND_H
#define GYRE_NODE_CHILD_COMMAND_H

#include <uv.h>

#include "engine/core/engine.h"

typedef struct Command {
    uv_process_options_t options;
    Bytes texts, words, environment, stdio; /* what the options point into */
} Command;

/* On zeroed memory. A pipe has UV_CREATE_PIPE, and its stream is left to the caller. False with an
 * exception pending; either way, command_free() follows. */
bool command_read(JSContext *ctx, JSValueConst object, Command *command);
void command_free(JSContext *ctx, Command *command);

enum {
    COMMAND_IGNORE = -1,
    COMMAND_PIPE = -2
};

#endif
