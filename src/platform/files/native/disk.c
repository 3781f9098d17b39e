/* The disk: each call is the kernel's. It has no state, so any thread may use it. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/fs.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <uv.h>

#include "platform/files/native/watch.h"
#include "platform/posix/pipe_guard.h"

static int result_of(int result) {
    return result < 0 ? -errno : result;
}

static int append_result(Bytes *text, const char *result) {
    if (!result) return -errno;
    bytes_append_text(text, result);
    return text->failed ? -ENOMEM : 0;
}

static int link_flags(FileTarget target) {
    return target.is_link ? AT_SYMLINK_NOFOLLOW : 0;
}

static int disk_open(Files *files, const char *path, int flags, uint32_t mode) {
    return result_of((int)TEMP_FAILURE_RETRY(open(path, flags | O_CLOEXEC, mode)));
}

static int disk_close(Files *files, int fd) {
    return close(fd) < 0 && errno != EINTR ? -errno : 0; /* interrupted, it is still closed */
}

static ssize_t disk_read(Files *files, int fd, void *data, size_t size, int64_t position) {
    ssize_t count =
        TEMP_FAILURE_RETRY(position < 0 ? read(fd, data, size) : pread(fd, data, size, position));
    return count < 0 ? -errno : count;
}

static ssize_t disk_write(Files *files, int fd, const void *data, size_t size, int64_t position) {
    pipe_guard_block();
    ssize_t count =
        TEMP_FAILURE_RETRY(position < 0 ? write(fd, data, size) : pwrite(fd, data, size, position));
    return count < 0 ? -errno : count;
}

static int disk_truncate(Files *files, int fd, int64_t size) {
    return result_of((int)TEMP_FAILURE_RETRY(ftruncate(fd, size)));
}

static int disk_sync(Files *files, int fd, bool only_data) {
    return result_of(only_data ? fdatasync(fd) : fsync(fd));
}

static struct timespec time_of(struct statx_timestamp time) {
    return (struct timespec){time.tv_sec, time.tv_nsec};
}

static int disk_stat(Files *files, FileTarget target, FileStatus *status) {
    struct statx file;
    unsigned wanted = STATX_BASIC_STATS | STATX_BTIME;
    if (!target.path && target.fd < 0) return -EBADF;
    if (target.path ? statx(AT_FDCWD, target.path, link_flags(target), wanted, &file)
                    : statx(target.fd, "", AT_EMPTY_PATH, wanted, &file))
        return -errno;
    *status = (FileStatus){
        .device = makedev(file.stx_dev_major, file.stx_dev_minor),
        .inode = file.stx_ino,
        .links = file.stx_nlink,
        .size = file.stx_size,
        .blocks = file.stx_blocks,
        .block_size = file.stx_blksize,
        .special_device = makedev(file.stx_rdev_major, file.stx_rdev_minor),
        .mode = file.stx_mode,
        .user = file.stx_uid,
        .group = file.stx_gid,
        .accessed = time_of(file.stx_atime),
        .modified = time_of(file.stx_mtime),
        .changed = time_of(file.stx_ctime),
        .born = time_of(file.stx_btime),
    };
    return 0;
}

static int disk_statfs(Files *files, const char *path, FileSystemStatus *status) {
    struct statfs system;
    if (statfs(path, &system) < 0) return -errno;
    *status = (FileSystemStatus){
        .type = (uint64_t)system.f_type,
        .block_size = (uint64_t)system.f_bsize,
        .fragment_size = (uint64_t)system.f_frsize,
        .blocks = system.f_blocks,
        .free_blocks = system.f_bfree,
        .available_blocks = system.f_bavail,
        .files = system.f_files,
        .free_files = system.f_ffree,
    };
    return 0;
}

static int disk_access(Files *files, const char *path, int mode) {
    return result_of(access(path, mode));
}

static int disk_chmod(Files *files, FileTarget target, uint32_t mode) {
    return result_of(target.path ? chmod(target.path, mode) : fchmod(target.fd, mode));
}

static int disk_chown(Files *files, FileTarget target, uint32_t user, uint32_t group) {
    return result_of(target.path ? fchownat(AT_FDCWD, target.path, user, group, link_flags(target))
                                 : fchown(target.fd, user, group));
}

static int disk_utimes(Files *files, FileTarget target, const struct timespec times[2]) {
    return result_of(target.path ? utimensat(AT_FDCWD, target.path, times, link_flags(target))
                                 : futimens(target.fd, times));
}

static unsigned char entry_type(DIR *folder, const struct dirent *entry) {
    struct stat file;
    bool must_ask = entry->d_type == DT_UNKNOWN;
    if (must_ask && fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0)
        return IFTODT(file.st_mode);
    return entry->d_type;
}

static int disk_list(Files *files, FileTarget target, Bytes *entries) {
    /* A copy shares its position with the descriptor, so a second call finds nothing. */
    int fd = target.path ? disk_open(files, target.path, O_RDONLY | O_DIRECTORY, 0)
                         : result_of(fcntl(target.fd, F_DUPFD_CLOEXEC, 0));
    if (fd < 0) return fd;
    DIR *folder = fdopendir(fd);
    for (const struct dirent *entry; folder && (errno = 0, entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            listing_append(entries, entry_type(folder, entry), entry->d_name);
    }
    int status = entries->failed ? -ENOMEM : -errno;
    folder ? closedir(folder) : close(fd);
    return status;
}

static int disk_mkdir(Files *files, const char *path, uint32_t mode) {
    return result_of(mkdir(path, mode));
}

static int disk_mkdtemp(Files *files, char *path) {
    return mkdtemp(path) ? 0 : -errno;
}

static int disk_rmdir(Files *files, const char *path) {
    return result_of(rmdir(path));
}

static int disk_unlink(Files *files, const char *path) {
    return result_of(unlink(path));
}

static int disk_rename(Files *files, const char *from, const char *to) {
    return result_of(rename(from, to));
}

static int copy_contents(Files *files, int from, int to, uint64_t size, int flags) {
    if (flags & (COPY_CLONE | COPY_ONLY_CLONE)) {
        int status = result_of(ioctl(to, FICLONE, from));
        if (status == 0 || flags & COPY_ONLY_CLONE) return status;
    }
    pipe_guard_block();
    ssize_t count = 1; /* 0 if the source has shrunk */
    for (uint64_t copied = 0; copied < size && count > 0; copied += (uint64_t)count) {
        uv_fs_t request;
        uv_fs_sendfile(NULL, &request, to, from, (int64_t)copied, size - copied, NULL);
        count = request.result;
        uv_fs_req_cleanup(&request);
    }
    return count < 0 ? (int)count : 0;
}

static int disk_copy(Files *files, const char *from, const char *to, int flags) {
    return files_copy(files, from, to, flags, copy_contents);
}

static int disk_link(Files *files, const char *from, const char *to) {
    return result_of(link(from, to));
}

static int disk_symlink(Files *files, const char *text, const char *path) {
    return result_of(symlink(text, path));
}

static int disk_mksock(Files *files, const char *path) {
    return result_of(mknod(path, S_IFSOCK | ACCESSPERMS, 0));
}

static int disk_readlink(Files *files, const char *path, Bytes *text) {
    char target[PATH_MAX];
    ssize_t size = readlink(path, target, sizeof target - 1);
    if (size >= 0) target[size] = '\0';
    return append_result(text, size < 0 ? NULL : target);
}

static int disk_realpath(Files *files, const char *path, Bytes *real) {
    char resolved[PATH_MAX];
    return append_result(real, realpath(path, resolved));
}

static int disk_getcwd(Files *files, Bytes *path) {
    char folder[PATH_MAX];
    return append_result(path, getcwd(folder, sizeof folder));
}

static int disk_chdir(Files *files, const char *path) {
    return result_of(chdir(path));
}

static uint32_t disk_umask(Files *files, uint32_t mask) {
    return umask(mask);
}

static int disk_locate(Files *files, const char *path, Bytes *on_disk) {
    return append_result(on_disk, path);
}

static const char *disk_share_with_child(Files *files, const ChildFiles *child) {
    return NULL;
}

/* The kernel's notices come through the poller itself. */
static void disk_poll(Files *files, Loop *loop) {}

static void disk_free(Files *files) {}

Files *native_files(void) {
    static Files disk = {
        .disk = &disk,
        .open = disk_open,
        .close = disk_close,
        .read = disk_read,
        .write = disk_write,
        .truncate = disk_truncate,
        .sync = disk_sync,
        .stat = disk_stat,
        .statfs = disk_statfs,
        .access = disk_access,
        .chmod = disk_chmod,
        .chown = disk_chown,
        .utimes = disk_utimes,
        .list = disk_list,
        .mkdir = disk_mkdir,
        .mkdtemp = disk_mkdtemp,
        .rmdir = disk_rmdir,
        .unlink = disk_unlink,
        .rename = disk_rename,
        .copy = disk_copy,
        .link = disk_link,
        .symlink = disk_symlink,
        .mksock = disk_mksock,
        .readlink = disk_readlink,
        .realpath = disk_realpath,
        .getcwd = disk_getcwd,
        .chdir = disk_chdir,
        .umask = disk_umask,
        .watch = disk_watch,
        .unwatch = disk_unwatch,
        .poll = disk_poll,
        .locate = disk_locate,
        .share_with_child = disk_share_with_child,
        .free = disk_free,
    };
    return &disk;
}
