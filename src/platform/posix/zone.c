#include "platform/posix/zone.h"

#include <stdlib.h>

char *zone_file_behind(const char *path) {
    return realpath(path, NULL);
}
