#include "platform/posix/entropy.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LARGEST_REQUEST = 256 /* of getentropy() */
};

void entropy_fill(void *bytes, size_t size) {
    for (size_t filled = 0; filled < size; filled += LARGEST_REQUEST) {
        size_t part = size - filled < LARGEST_REQUEST ? size - filled : LARGEST_REQUEST;
        /* Only on a kernel older than 3.17. Going on would hand out guessable secrets. */
        if (getentropy((char *)bytes + filled, part) < 0) abort();
    }
}
