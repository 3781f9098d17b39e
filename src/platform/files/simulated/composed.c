/* The calls that the kernel does not have, and that libraries make of the others. */
#include "platform/files/simulated/view.h"

enum {
    RANDOM_LETTERS = 6
};

static int fill_copy(Files *files, int from, const FileStatus *source, int to, int flags) {
    FileStatus target;
    int status = files->stat(files, OPEN_FILE(to), &target);
    if (status < 0 || (target.device == source->device && target.inode == source->inode))
        return status;
    status = files->truncate(files, to, 0);
    if (status == 0) status = files->chmod(files, OPEN_FILE(to), source->mode);
    if (status == 0 && flags & COPY_ONLY_CLONE) status = -ENOTSUP;
    return status < 0 ? status : files_copy_contents(files, from, files, to);
}

/* As libuv does it, which removes the target of a copy that fails. */
int view_copy(Files *files, const char *from_path, const char *to_path, int flags) {
    int from = files->open(files, from_path, O_RDONLY, 0);
    if (from < 0) return from;
    FileStatus source;
    int status = files->stat(files, OPEN_FILE(from), &source);
    int opening = O_WRONLY | O_CREAT | (flags & COPY_EXCLUSIVE ? O_EXCL : 0);
    int to = status < 0 ? status : files->open(files, to_path, opening, source.mode);
    status = to < 0 ? to : fill_copy(files, from, &source, to, flags);
    files->close(files, from);
    if (to >= 0) files->close(files, to);
    if (to >= 0 && status < 0) files->unlink(files, to_path);
    return status;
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
