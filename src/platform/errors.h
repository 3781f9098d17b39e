/* The platform's calls fail with a negative code: an errno, as in -ENOENT, or one of these. They
 * are libuv's codes, which scripts see. */
#ifndef GYRE_PLATFORM_ERRORS_H
#define GYRE_PLATFORM_ERRORS_H

#include <errno.h>
#include <stddef.h>

enum {
    ERROR_END_OF_FILE = -4095,
    ERROR_NO_SUCH_NAME = -3008,
    ERROR_LEAVES_MACHINE = -5000 /* gyre's own: the simulated platform has refused to go there */
};

typedef struct SystemError {
    int code;
    const char *name, *message; /* "ENOENT", "no such file or directory" */
} SystemError;

/* All of libuv's errors. The list ends with an entry whose name is NULL. */
extern const SystemError system_errors[];

/* NULL if the code is unknown. */
const SystemError *error_find(int code);
/* Static strings, also for a code that is unknown. */
const char *error_name(int code);
const char *error_message(int code);

#endif
