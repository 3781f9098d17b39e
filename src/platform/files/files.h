/* Files, as a program sees them: the disk itself, or a private view of it.
 *
 * The calls are those of POSIX, with its flags and modes. Each returns a count or a descriptor, or
 * else zero; a failure is a negative errno. A call that gives text appends it to a Bytes. */
#ifndef GYRE_PLATFORM_FILES_FILES_H
#define GYRE_PLATFORM_FILES_FILES_H

#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

#include "base/bytes.h"
#include "loop/loop.h"

/* The file that a call is about. */
typedef struct FileTarget {
    const char *path; /* NULL for the descriptor */
    int fd;
    bool is_link; /* a symbolic link at the end of the path is meant, and not what it points to */
} FileTarget;

#define FILE_AT(name) ((FileTarget){.path = (name)})
#define LINK_AT(name) ((FileTarget){.path = (name), .is_link = true})
#define OPEN_FILE(descriptor) ((FileTarget){.fd = (descriptor)})

typedef struct FileStatus {
    uint64_t device, inode, links, size, blocks, block_size, special_device;
    uint32_t mode, user, group;
    struct timespec accessed, modified, changed, born;
} FileStatus;

typedef struct FileSystemStatus {
    uint64_t type, block_size, fragment_size, blocks, free_blocks, available_blocks, files,
        free_files;
} FileSystemStatus;

enum {
    FILE_OWN_POSITION = -1, /* for read and write: the descriptor's, which then moves on */
    COPY_EXCLUSIVE = 1,     /* as in fs.constants */
    COPY_CLONE = 2,
    COPY_ONLY_CLONE = 4
};

typedef struct FileWatch {
    Loop *loop;
    /* Called while the loop polls, so it must not enter script. */
    void (*notify)(struct FileWatch *watch, const char *name, bool is_rename);
    void *on_disk, *in_view; /* the implementations' own; NULL at first */
} FileWatch;

/* A listing holds the entries of a folder, in no order and without the dots. Each is its DT_ type,
 * as one byte, and then its name with the NUL. */
static inline void listing_append(Bytes *listing, unsigned char type, const char *name) {
    bytes_append(listing, &type, 1);
    bytes_append(listing, name, strlen(name) + 1);
}

/* The name after `name`, or with NULL the first; NULL at the end. */
static inline const char *listing_next(const Bytes *listing, const char *name) {
    size_t offset = name ? (size_t)(name - listing->data) + strlen(name) + 1 : 0;
    return offset < listing->size ? listing->data + offset + 1 : NULL;
}

/* What a child process is about to be given. */
typedef struct ChildFiles {
    char *const *arguments; /* NULL-terminated */
    const int *descriptors;
    size_t descriptor_count;
} ChildFiles;

typedef struct Files Files;
struct Files {
    /* The real disk, which any thread may use: this table itself, or the one under a view. It is
     * NULL for a view over nothing. A view may be used only by the thread whose turn it is. */
    Files *disk;

    int (*open)(Files *files, const char *path, int flags, uint32_t mode);
    int (*close)(Files *files, int fd);
    ssize_t (*read)(Files *files, int fd, void *data, size_t size, int64_t position);
    ssize_t (*write)(Files *files, int fd, const void *data, size_t size, int64_t position);
    int (*truncate)(Files *files, int fd, int64_t size);
    int (*sync)(Files *files, int fd, bool only_data);

    int (*stat)(Files *files, FileTarget target, FileStatus *status);
    int (*statfs)(Files *files, const char *path, FileSystemStatus *status);
    int (*access)(Files *files, const char *path, int mode);
    int (*chmod)(Files *files, FileTarget target, uint32_t mode);
    int (*chown)(Files *files, FileTarget target, uint32_t user, uint32_t group);
    int (*utimes)(Files *files, FileTarget target, const struct timespec times[2]);

    int (*list)(Files *files, FileTarget folder, Bytes *listing); /* a descriptor, only once */
    int (*mkdir)(Files *files, const char *path, uint32_t mode);
    int (*mkdtemp)(Files *files, char *path); /* replaces the six Xs that it ends with */
    int (*rmdir)(Files *files, const char *path);
    int (*unlink)(Files *files, const char *path);
    int (*rename)(Files *files, const char *from, const char *to);
    int (*copy)(Files *files, const char *from, const char *to, int flags);
    int (*link)(Files *files, const char *from, const char *to);
    int (*symlink)(Files *files, const char *text, const char *path);
    int (*mksock)(Files *files, const char *path); /* the file that bind() makes, and no socket */
    int (*readlink)(Files *files, const char *path, Bytes *text);
    int (*realpath)(Files *files, const char *path, Bytes *real);

    int (*getcwd)(Files *files, Bytes *path);
    int (*chdir)(Files *files, const char *path);
    uint32_t (*umask)(Files *files, uint32_t mask);

    int (*watch)(Files *files, const char *path, FileWatch *watch);
    void (*unwatch)(Files *files, FileWatch *watch); /* also after a `watch` that failed */
    void (*poll)(Files *files, Loop *loop);          /* the poller calls it, each time it polls */

    /* The path that `disk` has for a file, so that the kernel can connect to it or wait on it.
     * ENOENT if only the view has the file. */
    int (*locate)(Files *files, const char *path, Bytes *on_disk);
    /* Call it before a child process starts. The child then inherits the current folder, can use
     * the descriptors, and finds on the disk what the program has put under the temporary folder.
     * It may wait for another run that uses the same names there. Returns the path of a change that
     * the child cannot see, valid until the next such call, or NULL if there is none. */
    const char *(*share_with_child)(Files *files, const ChildFiles *child);

    void (*free)(Files *files);
};

/* The disk. Freeing it does nothing. */
Files *native_files(void);

/* A view keeps all changes in memory, and stamps them with the time of a virtual `scheduler`. Both
 * give NULL when out of memory. The first begins as the disk is, and the second as an empty root
 * folder. */
Files *private_files_new(const Scheduler *scheduler);
Files *empty_files_new(const Scheduler *scheduler);

/* Appends what one read gives. */
ssize_t files_read_more(Files *files, int fd, Bytes *contents, size_t size, int64_t position);
/* Appends all of a file. */
int files_read_all(Files *files, const char *path, Bytes *contents);
/* Writes all of one open file over the start of another. Neither position moves. */
int files_copy_contents(Files *from_files, int from, Files *to_files, int to);
/* Fills the empty file `to`, given the size of `from` and the COPY_ flags. */
typedef int CopyContents(Files *files, int from, int to, uint64_t size, int flags);
/* A table's `copy`, as in Node 26: the target takes the source's mode, times and owner, and is
 * removed if the copy fails. libuv's own differs from one version to the next. */
int files_copy(Files *files, const char *from, const char *to, int flags,
               CopyContents *copy_contents);
/* Appends `path`, after the current folder if it is relative. */
int files_absolute_path(Files *files, const char *path, Bytes *absolute);
/* The S_IFMT bits of what `path` leads to; 0 if there is nothing. */
uint32_t files_type_of(Files *files, const char *path);
/* Whether using it may wait for another program, as with a pipe or a terminal. */
bool files_may_block(Files *files, FileTarget target);

#endif
