/* A view is a file system in memory, laid over the disk. It shows the disk's files, and keeps the
 * program's changes to itself.
 *
 * A file of the disk gets an inode here when a path first leads to it, and that follows the disk
 * until the program changes it. The view never writes to the disk, and reads only at explicit
 * positions, so a fork of the process has an independent view. It checks what Linux checks, in the
 * same order, to give the same errors. */
#ifndef GYRE_PLATFORM_FILES_SIMULATED_VIEW_H
#define GYRE_PLATFORM_FILES_SIMULATED_VIEW_H

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "platform/files/files.h"
#include "platform/files/simulated/contents.h"

typedef struct Inode Inode;

/* A name in a folder, which hides the disk's. */
typedef struct Entry {
    struct Entry *next; /* with the same hash */
    Inode *inode;       /* NULL if the name was removed */
    bool is_change;     /* made by the program; if false, it caches a folder of the disk */
    char name[];
} Entry;

struct Inode {
    Link link;
    FileStatus status;
    char *disk_path;     /* NULL if the program made it */
    bool has_own_status; /* which no longer follows the disk's */
    bool is_changed;     /* the program has changed its contents, mode, owner or times */
    bool is_removed;     /* it has lost its last name */
    unsigned users;      /* descriptors and watches */

    bool is_written; /* a regular file whose bytes are in `contents` */
    Contents contents;
    char *text; /* a symbolic link that the program made */

    Table entries; /* a folder's, by the hash of their names */
    Inode *parent; /* a folder's; the root is its own */
    char *name;    /* a folder's */
};

/* Where a path leads. */
typedef struct Place {
    Inode *folder, *inode; /* no inode if the folder has no such name */
    char name[NAME_MAX + 1];
    enum {
        PLACE_NAME,
        PLACE_ROOT,
        PLACE_DOT,
        PLACE_DOTS,
        PLACE_KERNEL_DESCRIPTOR /* such as /dev/stdout: no folder, and a whole path for a name */
    } kind;
    bool has_slash; /* at its end */
} Place;

/* What a descriptor of the view stands for. Those of pipes, devices and sockets, and those that the
 * process has inherited, are the kernel's. */
typedef struct OpenFile {
    Place place;
    int flags;
    int64_t position;
    /* A descriptor of the kernel's keeps the number taken, so that no socket gets it. If possible,
     * that is the disk's file, open for reading; or else it is /dev/null. */
    int origin; /* 0 if it is the disk's file; or else the negative errno of opening that */
} OpenFile;

typedef struct View {
    Files files;
    Files *below; /* what the view begins as; NULL for nothing */
    /* Set once a child process has started. What was looked up on the disk is then not cached. */
    bool below_may_change;
    const Scheduler *scheduler;

    Link inodes;
    Table disk_inodes; /* by device and number, so that hard links stay one file */
    Inode *root, *current_folder;
    Table open_files; /* by descriptor */
    Link watches;
    Link noticed; /* the watches that have unread notices, by the first of those */
    uint64_t last_number;
    uint32_t umask;
    Random names;
} View;

static inline View *view_of(Files *files) {
    return container_of(files, View, files);
}

static inline bool inode_is_folder(const Inode *inode) {
    return S_ISDIR(inode->status.mode);
}

/* view.c. Destroy it even if this fails. */
bool view_init(View *view, Files *below, const Scheduler *scheduler);
void view_destroy(View *view);

/* inodes.c. The first two give NULL when out of memory. */
Inode *inode_new(View *view, const Inode *folder, uint32_t mode);
Inode *inode_of_disk(View *view, const FileStatus *status);
int inode_set_disk_path(Inode *inode, const char *path);
void inode_follow_disk(Inode *inode, const FileStatus *status);
/* Stamps a change of its status, or also of what it holds. */
void inode_touch(View *view, Inode *inode, bool is_modified);
int inode_read_link(View *view, const Inode *inode, Bytes *text);
/* Frees a file that can no longer be reached. */
void inode_collect(Inode *inode);
void inode_free(Inode *inode);

/* folders.c */
Entry *folder_entry(const Inode *folder, const char *name); /* NULL if the view has none */
int folder_look_up(View *view, Inode *folder, const char *name, Inode **inode);
/* Gives a name to `inode`, or with NULL takes it away. Only a name that is new to the view can fail
 * to be set, for lack of memory. */
int folder_set(Inode *folder, const char *name, Inode *inode);
/* Lets the disk's entry show again. */
void folder_forget(Inode *folder, const char *name);
int folder_list(View *view, Inode *folder, Bytes *listing);
/* Appends the absolute path of a name in it, or with NULL its own. */
int folder_path(const Inode *folder, const char *name, Bytes *path);
/* The same for the path that the disk has for a name. */
int folder_disk_path(const Inode *folder, const char *name, Bytes *path);
bool folder_is_within(const Inode *folder, const Inode *ancestor);

/* walk.c */
typedef enum Follow {
    FOLLOW_NEVER,     /* as unlink() does */
    FOLLOW_AT_SLASH,  /* as lstat() does */
    FOLLOW_ALWAYS,    /* as stat() does */
    FOLLOW_TO_CREATE, /* as open() does with O_CREAT */
    FOLLOW_NEVER_TO_CREATE
} Follow;

/* Succeeds if only the last name is missing. */
int view_walk(View *view, const char *path, Follow follow, Place *place);
/* Succeeds if there is an inode. */
int view_find(View *view, FileTarget target, Place *place);
/* The absolute path, with no link in it. */
int place_path(const Place *place, Bytes *path);

/* permissions.c. `wanted` is of R_OK, W_OK and X_OK. */
int view_permits(View *view, const Inode *inode, int wanted);
int view_permits_creating(View *view, const Inode *folder);
int view_permits_removing(View *view, const Place *place);
int view_permits_linking(View *view, const Inode *inode);
bool user_is_root(void);
bool user_owns(const Inode *inode);    /* or is root */
bool user_is_in_group(uint32_t group); /* or is root */
/* Its mode without the bits that would lend its owner's rights to changed contents. */
uint32_t mode_without_privileges(const Inode *inode);

/* names.c */
int view_create(View *view, Place *place, uint32_t mode);
int view_mkdir(Files *files, const char *path, uint32_t mode);
int view_symlink(Files *files, const char *text, const char *path);
int view_mksock(Files *files, const char *path);
int view_link(Files *files, const char *from, const char *to);
int view_unlink(Files *files, const char *path);
int view_rmdir(Files *files, const char *path);
int view_rename(Files *files, const char *from, const char *to);

/* open_files.c */
OpenFile *view_open_file(const View *view, int fd); /* NULL if it is not the view's */
Follow follow_to_open(int flags);
/* Forgets the open file, without closing the kernel's descriptor of that number. */
void view_forget_open_file(View *view, int fd);
int view_open(Files *files, const char *path, int flags, uint32_t mode);
int view_close(Files *files, int fd);
ssize_t view_read(Files *files, int fd, void *data, size_t size, int64_t position);
ssize_t view_write(Files *files, int fd, const void *data, size_t size, int64_t position);
int view_truncate(Files *files, int fd, int64_t size);
int view_sync(Files *files, int fd, bool only_data);

/* attributes.c */
int view_stat(Files *files, FileTarget target, FileStatus *file);
int view_access(Files *files, const char *path, int mode);
int view_chmod(Files *files, FileTarget target, uint32_t mode);
int view_chown(Files *files, FileTarget target, uint32_t user, uint32_t group);
int view_utimes(Files *files, FileTarget target, const struct timespec times[2]);

/* composed.c: made of the other calls of `files`. */
int view_copy(Files *files, const char *from, const char *to, int flags);
int view_mkdtemp(Files *files, char *path);

/* watches.c */
typedef enum Change {
    CHANGE_CONTENTS = 1,
    CHANGE_STATUS,
    CHANGE_FOLDER_STATUS, /* libuv reports this one, and all below, as a rename */
    CHANGE_CREATED,
    CHANGE_DELETED,
    CHANGE_MOVED_AWAY,
    CHANGE_MOVED_HERE,
    CHANGE_WATCH_ENDED
} Change;

typedef struct ViewWatch {
    Link link, noticed_link;
    FileWatch *watch;
    Inode *inode;
    Bytes path;         /* absolute, when the watch began */
    Bytes name;         /* what its notices call the inode itself */
    Bytes unread;       /* a listing, with a Change for each type */
    size_t last_unread; /* its offset */
} ViewWatch;

/* Tells the watches on `inode` of a change to a name in it, or with NULL to itself. */
void view_announce(View *view, const Inode *inode, const char *name, Change change);
/* Tells those on a file, and on its folder. */
void view_announce_at(View *view, const Place *place, Change change);
int view_watch(Files *files, const char *path, FileWatch *outer);
void view_unwatch(Files *files, FileWatch *outer);
void view_poll(Files *files, Loop *loop);

#endif
