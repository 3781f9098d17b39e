#ifndef GYRE_PLATFORM_NATIVE_CHILD_H
#define GYRE_PLATFORM_NATIVE_CHILD_H

#include "platform/child.h"
#include "platform/native/io.h"

/* uv_spawn() for a command. `stdio` has an entry for each descriptor, all zeroes but for the
 * streams of the pipes. `process` has to be closed afterwards, also after a failure. */
int process_spawn(uv_loop_t *uv, uv_process_t *process, const ChildCommand *command,
                  uv_stdio_container_t *stdio, uv_exit_cb on_exit);

#endif
