#include "platform/files/sharing/claims.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/random.h"

#define LONGEST_WAIT (30 * SECOND)

static bool is_under(const char *path, const Bytes *folder) {
    return folder->size && strncmp(path, folder->data, folder->size) == 0 &&
           path[folder->size] == '/';
}

/* As os.tmpdir() finds it. */
static const char *temporary_folder(void) {
    static const char *const variables[] = {"TMPDIR", "TMP", "TEMP"};
    for (size_t i = 0; i < countof(variables); i++) {
        const char *folder = getenv(variables[i]);
        if (folder && *folder) return folder;
    }
    return "/tmp";
}

bool claims_init(Claims *claims) {
    *claims = (Claims){0};
    Files *disk = native_files();
    Bytes *alias = &claims->folder_alias, *project = &claims->project;
    bytes_append_text(alias, temporary_folder());
    if (alias->failed) return false;
    if (alias->size > 1 && alias->data[alias->size - 1] == '/')
        bytes_truncate(alias, alias->size - 1);
    disk->realpath(disk, alias->data, &claims->folder);

    if (disk->getcwd(disk, project) == 0 && is_under(project->data, &claims->folder)) {
        size_t start = claims->folder.size + 1;
        bytes_truncate(project, start + strcspn(project->data + start, "/"));
    } else {
        bytes_truncate(project, 0);
    }
    return !claims->folder.failed && !project->failed;
}

static bool may_be_claimed(const Claims *claims, const char *path) {
    return is_under(path, &claims->folder) && !is_under(path, &claims->project) &&
           strcmp(path, bytes_text(&claims->project)) != 0;
}

static bool has_path(const Table *paths, const char *path, size_t size) {
    const char *found = table_get(paths, hash_bytes(path, size));
    return found && strncmp(found, path, size) == 0 && !found[size];
}

/* After a fork, the claims still belong to the parent. The new process goes on seeing those files,
 * but changes them only in its view. */
static void notice_fork(Claims *claims) {
    if (!claims->owner || claims->owner == getpid()) return;
    for (size_t i = 0; i < claims->own.capacity; i++) {
        const TableSlot *slot = &claims->own.slots[i];
        if (slot->value && !table_put(&claims->inherited, slot->key, slot->value))
            free(slot->value);
    }
    table_free(&claims->own);
    close(claims->locks);
    close(claims->cleaner.channel);
    claims->cleaner = (Cleaner){0};
    claims->forked_from = claims->owner;
    claims->owner = 0;
}

static struct flock lock_on(uint64_t key, short type) {
    return (struct flock){.l_type = type, .l_start = (off_t)(key >> 2), .l_len = 1};
}

static bool is_locked_by_other(int locks, uint64_t key) {
    struct flock lock = lock_on(key, F_WRLCK);
    return fcntl(locks, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool set_lock(int locks, uint64_t key, short type) {
    struct flock lock = lock_on(key, type);
    return fcntl(locks, F_OFD_SETLK, &lock) == 0;
}

/* A folder cannot be opened for writing, so it takes only shared locks. To make one exclusive, this
 * takes it and then checks that nobody else has. If two collide, both let go and retry after a
 * random pause. */
static bool wait_for_lock(int locks, uint64_t key) {
    Random random = {(uint64_t)getpid()};
    for (Time waited = 0, pause; waited < LONGEST_WAIT; waited += pause) {
        if (!is_locked_by_other(locks, key)) {
            if (!set_lock(locks, key, F_RDLCK)) return false;
            if (!is_locked_by_other(locks, key)) return true;
            set_lock(locks, key, F_UNLCK);
        }
        pause = MILLISECOND + (Time)random_below(&random, MILLISECOND);
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
    }
    return false;
}

/* The key of a lock that a run takes before its first claim. The runs of one search claim the same
 * paths in different orders, and could deadlock. With this lock, only one of them has claims at a
 * time. */
static uint64_t key_of_search(const Claims *claims) {
    Bytes identity = {0};
    files_read_all(native_files(), "/proc/self/cmdline", &identity);
    bytes_printf(&identity, "%d %d", (int)getsid(0), (int)claims->forked_from);
    uint64_t key = hash_bytes(identity.data, identity.size);
    bytes_free(&identity);
    return key;
}

static int open_locks(const Claims *claims) {
    return open(claims->folder.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static bool become_owner(Claims *claims) {
    claims->locks = open_locks(claims);
    if (claims->locks < 0) return false;
    if (wait_for_lock(claims->locks, key_of_search(claims)) &&
        cleaner_start(&claims->cleaner, claims->locks) == 0) {
        claims->owner = getpid();
        return true;
    }
    cleaner_finish(&claims->cleaner);
    close(claims->locks);
    return false;
}

static bool is_missing(const char *path) {
    Files *disk = native_files();
    return disk->stat(disk, LINK_AT(path), &(FileStatus){0}) == -ENOENT;
}

bool claims_take(Claims *claims, const char *path) {
    if (claims_cover(claims, path)) return true;
    if (!may_be_claimed(claims, path) || (!claims->owner && !become_owner(claims))) return false;
    uint64_t key = hash_bytes(path, strlen(path));
    if (!wait_for_lock(claims->locks, key)) return false;
    char *copy = is_missing(path) ? strdup(path) : NULL;
    if (copy && cleaner_add(&claims->cleaner, path) == 0 && table_put(&claims->own, key, copy))
        return true;
    free(copy);
    set_lock(claims->locks, key, F_UNLCK);
    return false;
}

bool claims_cover(Claims *claims, const char *path) {
    notice_fork(claims);
    if (!claims->owner || !may_be_claimed(claims, path)) return false;
    for (size_t size = claims->folder.size; path[size];) {
        size += 1 + strcspn(path + size + 1, "/");
        if (has_path(&claims->own, path, size)) return true;
    }
    return false;
}

bool claims_hide(Claims *claims, const char *path) {
    if (!may_be_claimed(claims, path) || claims_cover(claims, path) ||
        has_path(&claims->inherited, path, strlen(path)))
        return false;
    int locks = open_locks(claims);
    if (locks < 0) return false;
    /* Since the file was found, its claim may have ended, and another begun. */
    uint64_t key = hash_bytes(path, strlen(path));
    bool hides =
        is_locked_by_other(locks, key) || is_missing(path) || is_locked_by_other(locks, key);
    close(locks);
    return hides;
}

void claims_free(Claims *claims) {
    notice_fork(claims);
    cleaner_finish(&claims->cleaner);
    if (claims->owner) close(claims->locks);
    table_free_with_values(&claims->own);
    table_free_with_values(&claims->inherited);
    bytes_free(&claims->folder);
    bytes_free(&claims->folder_alias);
    bytes_free(&claims->project);
}
