#include "platform/files/sharing/cleaner.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files/files.h"

enum {
    ATTEMPTS = 8 /* a child that outlives the run may still be adding files */
};

/* Follows no link, and stays on one file system. */
static int remove_tree(int folder, const char *name, uint64_t device) {
    struct stat file;
    if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) < 0) return errno == ENOENT ? 0 : -1;
    if (!S_ISDIR(file.st_mode)) return unlinkat(folder, name, 0);
    if (folder != AT_FDCWD && file.st_dev != device) return -1;

    if ((file.st_mode & S_IRWXU) != S_IRWXU) fchmodat(folder, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    int inner = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (inner < 0) return -1;
    Files *disk = native_files();
    Bytes listing = {0};
    disk->list(disk, OPEN_FILE(inner), &listing);
    for (const char *entry = NULL; !listing.failed && (entry = listing_next(&listing, entry));)
        remove_tree(inner, entry, file.st_dev);
    bytes_free(&listing);
    close(inner);
    return unlinkat(folder, name, AT_REMOVEDIR);
}

/* It keeps standard error open, so whoever reads that to its end finds the work done. */
static _Noreturn void clean_up_later(int channel, int held) {
    setsid();
    prctl(PR_SET_NAME, CLEANER_NAME);
    dup2(channel, STDIN_FILENO);
    dup2(held, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    send(STDIN_FILENO, "", 1, MSG_NOSIGNAL);

    Bytes paths = {0};
    char message[PATH_MAX];
    for (ssize_t size;
         (size = TEMP_FAILURE_RETRY(read(STDIN_FILENO, message, sizeof message))) > 0;)
        bytes_append(&paths, message, (size_t)size);
    for (size_t at = 0; at < paths.size; at += strlen(paths.data + at) + 1) {
        for (int left = ATTEMPTS; left > 0 && remove_tree(AT_FDCWD, paths.data + at, 0) < 0;)
            left--;
    }
    _exit(0);
}

int cleaner_start(Cleaner *cleaner, int held) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0) return -errno;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t process = fork();
    int status = process < 0 ? -errno : 0;
    if (process == 0) clean_up_later(ends[1], held);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    close(ends[1]);
    if (status < 0) {
        close(ends[0]);
        return status;
    }
    *cleaner = (Cleaner){process, ends[0]};
    char ready;
    return TEMP_FAILURE_RETRY(read(cleaner->channel, &ready, 1)) == 1 ? 0 : -EPIPE;
}

int cleaner_add(const Cleaner *cleaner, const char *path) {
    ssize_t sent = TEMP_FAILURE_RETRY(send(cleaner->channel, path, strlen(path) + 1, MSG_NOSIGNAL));
    return sent < 0 ? -errno : 0;
}

void cleaner_finish(Cleaner *cleaner) {
    if (!cleaner->process) return;
    shutdown(cleaner->channel, SHUT_WR);
    TEMP_FAILURE_RETRY(waitpid(cleaner->process, NULL, 0));
    close(cleaner->channel);
    cleaner->process = 0;
}
