/* The kernel's notices of changes to a file or a folder. */
#ifndef GYRE_PLATFORM_FILES_NATIVE_WATCH_H
#define GYRE_PLATFORM_FILES_NATIVE_WATCH_H

#include "platform/files/files.h"

int disk_watch(Files *files, const char *path, FileWatch *watch);
void disk_unwatch(Files *files, FileWatch *watch);

#endif
