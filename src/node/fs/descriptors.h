/* The descriptors that script has opened. Those that it leaves open are closed with the runtime. */
#ifndef GYRE_NODE_FS_DESCRIPTORS_H
#define GYRE_NODE_FS_DESCRIPTORS_H

#include "engine/core/engine.h"

/* For a worker's `trackUnmanagedFds: false`. False with an exception pending. */
bool descriptors_leave_open(JSContext *ctx);
/* `path` may be NULL. False with an exception pending. */
bool descriptor_remember(JSContext *ctx, int fd, const char *path);
/* False if it was not known. */
bool descriptor_forget(JSContext *ctx, int fd);
bool descriptor_is_known(JSContext *ctx, int fd);
/* What it was opened as, or NULL. */
const char *descriptor_path(JSContext *ctx, int fd);

#endif
