#include "platform/posix/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *file, const char *const *names, void *pointers) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; library && names[i]; i++) {
        void *address = dlsym(library, names[i]);
        if (!address) return false;
        memcpy((char *)pointers + i * sizeof address, (void *)&address, sizeof address);
    }
    return library != NULL;
}

const char *library_failure(void) {
    return dlerror();
}
