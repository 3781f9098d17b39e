/* copy and mkdtemp, which are no system calls, and are built from the other calls. */
#include "platform/files/simulated/view.h"

enum {
    RANDOM_LETTERS = 6
};

static int copy_contents(Files *files, int from, int to, uint64_t size, int flags) {
    if (flags & COPY_ONLY_CLONE) return -ENOTSUP;
    return size > 0 ? files_copy_contents(files, from, files, to) : 0;
}

int view_copy(Files *files, const char *from, const char *to, int flags) {
    return files_copy(files, from, to, flags, copy_contents);
}

/* The names are the same in every run, since a program may print them. */
int view_mkdtemp(Files *files, char *path) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    size_t size = strlen(path);
    if (size < RANDOM_LETTERS) return -EINVAL;
    int status = -EEXIST;
    while (status == -EEXIST) {
        for (size_t i = size - RANDOM_LETTERS; i < size; i++)
            path[i] = letters[random_below(&view_of(files)->names, sizeof letters - 1)];
        status = files->mkdir(files, path, S_IRWXU);
    }
    return status;
}
