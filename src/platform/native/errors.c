#include "platform/errors.h"

#include <uv.h>

_Static_assert((int)UV_EOF == ERROR_END_OF_FILE && (int)UV_EAI_NONAME == ERROR_NO_SUCH_NAME &&
                   UV_ENOENT == -ENOENT,
               "the platform's codes are libuv's");

#define SYSTEM_ERROR(name, message) {UV_##name, #name, message},
const SystemError system_errors[] = {UV_ERRNO_MAP(SYSTEM_ERROR){0}};

const SystemError *error_find(int code) {
    static const SystemError leaves_machine = {
        ERROR_LEAVES_MACHINE, "ENETUNREACH",
        "a simulated run stays on this machine, unless it is given --real-network"};
    if (code == ERROR_LEAVES_MACHINE) return &leaves_machine;
    for (const SystemError *error = system_errors; error->name; error++)
        if (error->code == code) return error;
    return NULL;
}

const char *error_name(int code) {
    const SystemError *error = error_find(code);
    return error ? error->name : "UNKNOWN";
}

const char *error_message(int code) {
    const SystemError *error = error_find(code);
    return error ? error->message : "unknown error";
}
