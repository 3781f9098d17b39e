/* A view of the files against the kernel: the same random calls go to both, in two folders that
 * begin alike, and must give the same results. */
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <grp.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "platform/files/files.h"
#include "unit.h"

enum {
    SEEDS = 8,
    CALLS = 800,
    SLOTS = 4,
    NOBODY = 65534,
    STRANGER = 65533,
    LARGEST_TRANSFER = 10000,
    SET_TIMES_END = 1000000 /* the times that calls set are below it, and the clocks above */
};

/* The view, or the real folder. */
typedef struct Side {
    Files *files;
    char root[PATH_MAX];
    int descriptors[SLOTS];
    Bytes result;
} Side;

typedef struct Call {
    unsigned kind;
    char paths[2][NAME_MAX * 2];
    uint64_t numbers[3];
} Call;

static char scratch[PATH_MAX / 2];
static char pattern[2 * LARGEST_TRANSFER];

#define PICK(number, choices) ((choices)[(number) % countof(choices)])

static void make_path(Random *random, char *path, bool may_be_long) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "a", "b", "d", ".", ".."};
    static const int depths[] = {1, 1, 1, 1, 2, 2, 2, 3};
    for (int left = PICK(random_next(random), depths); left > 0; left--) {
        path = stpcpy(path, PICK(random_next(random), names));
        if (left > 1 || random_below(random, 10) == 0) path = stpcpy(path, "/");
    }
    if (may_be_long && random_below(random, 100) == 0) {
        memset(path, 'x', NAME_MAX + 1);
        path[NAME_MAX + 1] = '\0';
    }
}

static int describe_file(Side *side, FileTarget target) {
    FileStatus file;
    int status = side->files->stat(side->files, target, &file);
    if (status < 0) return status;
    bytes_printf(&side->result, "mode %o owner %u:%u ", file.mode, file.user, file.group);
    /* For folders, file systems differ in these. */
    if (!S_ISDIR(file.mode))
        bytes_printf(&side->result, "size %zu links %zu ", file.size, file.links);
    if (file.modified.tv_sec < SET_TIMES_END)
        bytes_printf(&side->result, "time %ld ", (long)file.modified.tv_sec);
    return 0;
}

static int describe_listing(Side *side, FileTarget folder) {
    Bytes listing = {0};
    int status = side->files->list(side->files, folder, &listing);
    for (const char *wanted = "abcdef"; *wanted; wanted++) {
        for (const char *name = NULL; (name = listing_next(&listing, name));)
            if (*name == *wanted) bytes_printf(&side->result, "%s:%d ", name, name[-1]);
    }
    bytes_free(&listing);
    return status;
}

/* The result without the side's own root. */
static int relative(Side *side, int status) {
    if (strncmp(bytes_text(&side->result), side->root, strlen(side->root)) == 0)
        memset(side->result.data, '#', strlen(side->root));
    return status;
}

static void describe_tree(Side *side, const char *path) {
    Files *files = side->files;
    FileStatus file;
    if (files->stat(files, LINK_AT(path), &file) < 0) return;
    bytes_printf(&side->result, "\n%s ", path + strlen(side->root));
    describe_file(side, LINK_AT(path));
    if (S_ISREG(file.mode)) files_read_all(files, path, &side->result);
    for (const char *name = "abcdef"; *name && S_ISDIR(file.mode); name++) {
        char inner[PATH_MAX];
        (void)snprintf(inner, sizeof inner, "%s/%c", path, *name);
        describe_tree(side, inner);
    }
}

static int open_in_slot(Side *side, int *slot, const char *path, const Call *call, uint32_t mode) {
    static const int accesses[] = {O_RDONLY, O_WRONLY, O_RDWR, O_RDWR};
    static const int options[] = {
        0,        0,          O_CREAT,     O_CREAT | O_TRUNC,  O_CREAT | O_EXCL,    O_TRUNC,
        O_APPEND, O_NOFOLLOW, O_DIRECTORY, O_CREAT | O_APPEND, O_CREAT | O_NOFOLLOW};
    Files *files = side->files;
    int flags = PICK(call->numbers[1], accesses) | PICK(call->numbers[2], options);
    int fd = files->open(files, path, flags, mode);
    if (fd < 0) return fd;
    if (*slot >= 0) assert_int_equal(files->close(files, *slot), 0);
    *slot = fd;
    return 0;
}

static int make_link(Side *side, const char *text, const char *path, bool is_absolute) {
    char whole[2 * PATH_MAX];
    (void)snprintf(whole, sizeof whole, "%s/%s", side->root, text);
    return side->files->symlink(side->files, is_absolute ? whole : text, path);
}

/* clang-format off */
#define KINDS(X)                                                                                   \
    X(RENAME) X(LINK) X(SYMLINK) X(COPY) X(OPEN) X(READ) X(WRITE) X(TRUNCATE) X(STAT) X(ACCESS)    \
    X(CHMOD) X(CHOWN) X(UTIMES) X(LIST) X(MKDIR) X(RMDIR) X(UNLINK) X(MKSOCK) X(READLINK)          \
    X(REALPATH) X(CHDIR)
/* clang-format on */
#define AS_NUMBER(kind) kind,
#define AS_NAME(kind) #kind,
enum {
    KINDS(AS_NUMBER)
};
static const char *const kind_names[] = {KINDS(AS_NAME)};

static ssize_t perform(Side *side, const Call *call) {
    static const uint32_t modes[] = {0755, 0777, 0700, 0644, 0755, 0500, 0300, 0, 02775, 06755};
    static const uint32_t owners[] = {UINT32_MAX, UINT32_MAX, 0, NOBODY, STRANGER};
    Files *files = side->files;
    const char *path = call->paths[0], *other = call->paths[1];
    uint64_t first = call->numbers[0], second = call->numbers[1], third = call->numbers[2];
    int *fd = &side->descriptors[first % SLOTS];
    uint32_t mode = PICK(first >> 8, modes);
    size_t size = second % LARGEST_TRANSFER >> (second >> 32) % 12;
    int64_t position = third % 3 ? FILE_OWN_POSITION : (int64_t)(third >> 8) % LARGEST_TRANSFER;
    const FileTarget targets[] = {FILE_AT(path), OPEN_FILE(*fd), LINK_AT(path)};
    FileTarget target = PICK(first >> 16, targets), followed = targets[(first >> 16) % 2];

    switch (call->kind) {
    case RENAME:
        return files->rename(files, path, other);
    case LINK:
        return files->link(files, path, other);
    case SYMLINK:
        return make_link(side, other, path, first % 4 == 0);
    case COPY:
        return files->copy(files, path, other, first % 2 ? COPY_EXCLUSIVE : 0);
    case OPEN:
        return open_in_slot(side, fd, path, call, mode);
    case READ:
        return files_read_more(files, *fd, &side->result, size + 1, position);
    case WRITE:
        return files->write(files, *fd, pattern + first % LARGEST_TRANSFER, size, position);
    case TRUNCATE:
        return files->truncate(files, *fd, (int64_t)size);
    case STAT:
        return describe_file(side, target);
    case ACCESS:
        return files->access(files, path, (int)(first % 8));
    case CHMOD:
        return files->chmod(files, followed, mode);
    case CHOWN:
        return files->chown(files, target, PICK(second, owners), PICK(third, owners));
    case UTIMES:
        return files->utimes(files, target, (struct timespec[]){{1}, {(time_t)size}});
    case LIST:
        return describe_listing(side, FILE_AT(path));
    case MKDIR:
        return files->mkdir(files, path, mode);
    case RMDIR:
        return files->rmdir(files, path);
    case UNLINK:
        return files->unlink(files, path);
    case MKSOCK:
        return files->mksock(files, path);
    case READLINK:
        return relative(side, files->readlink(files, path, &side->result));
    case REALPATH:
        return relative(side, files->realpath(files, path, &side->result));
    default:
        return files->chdir(files, first % 2 ? path : side->root);
    }
}

static bool is_inside_if_found(const Side *real, const char *path) {
    int fd = open(path, O_PATH);
    if (fd < 0) return true;
    char link[NAME_MAX], found[PATH_MAX] = "";
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    assert_true(readlink(link, found, sizeof found - 1) > 0);
    close(fd);
    return strncmp(found, real->root, strlen(real->root)) == 0;
}

/* Links and dots could lead a call out of the real folder, also by a link that dangles. */
static bool stays_inside(const Side *real, const char *path, int links_left) {
    char copy[PATH_MAX], text[PATH_MAX] = "", next[2 * PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", path);
    const char *folder = dirname(copy);
    if (!is_inside_if_found(real, path) || !is_inside_if_found(real, folder)) return false;
    if (readlink(path, text, sizeof text - 1) < 0 || links_left == 0) return true;
    (void)snprintf(next, sizeof next, "%s/%s", folder, text);
    return stays_inside(real, text[0] == '/' ? text : next, links_left - 1);
}

static void put_file(Files *files, const char *path, size_t size, uint32_t mode) {
    int fd = files->open(files, path, O_WRONLY | O_CREAT, mode);
    assert_int_equal(files->write(files, fd, pattern, size, FILE_OWN_POSITION), size);
    files->close(files, fd);
}

static void make_folders(Files *files, const char *path) {
    for (const char *end = path; end;) {
        end = strchr(end + 1, '/');
        char *folder = end ? strndup(path, (size_t)(end - path)) : strdup(path);
        files->mkdir(files, folder, 0755);
        free(folder);
    }
}

/* An empty view has only the settings that it is given. */
static void copy_setting(Files *files) {
    static const char path[] = "/proc/sys/fs/protected_hardlinks";
    Bytes setting = {0};
    files_read_all(native_files(), path, &setting);
    make_folders(files, "/proc/sys/fs");
    int fd = files->open(files, path, O_WRONLY | O_CREAT, 0644);
    files->write(files, fd, setting.data, setting.size, 0);
    files->close(files, fd);
    bytes_free(&setting);
}

static void furnish(Files *files, const char *root, uint32_t owner) {
    make_folders(files, root);
    assert_int_equal(files->chdir(files, root), 0);
    files->mkdir(files, "a", 0755);
    files->mkdir(files, "a/a", 0755);
    files->mkdir(files, "d", 0755);
    put_file(files, "b", LARGEST_TRANSFER, 0644);
    put_file(files, "a/a/b", 10, 0444);
    put_file(files, "d/a", 100, 0666);
    put_file(files, "d/b", 0, 0600);
    files->link(files, "b", "a/b");
    files->symlink(files, "a/a", "c");
    files->symlink(files, "../e", "a/c");
    /* For nobody, `d` and its files stay root's. */
    files->chmod(files, FILE_AT("d"), owner == NOBODY ? 01777 : 0777);
    static const char *const own[] = {".", "a", "a/a", "b", "a/a/b", "c", "a/c"};
    for (size_t i = 0; i < countof(own); i++)
        files->chown(files, LINK_AT(own[i]), owner, owner == NOBODY ? NOBODY : UINT32_MAX);
}

static void assert_same(Side *view, Side *real, uint64_t seed, const char *what) {
    if (view->result.size != real->result.size ||
        memcmp(bytes_text(&view->result), bytes_text(&real->result), real->result.size) != 0)
        fail_msg("seed %d, %s\nview: %.300s\nreal: %.300s", (int)seed, what,
                 bytes_text(&view->result), bytes_text(&real->result));
    bytes_free(&view->result);
    bytes_free(&real->result);
}

/* The C library walks a real path itself, and needs other permissions than the kernel. And where a
 * rename is wrong in two ways, versions of Linux differ in which they report. */
static bool is_unsettled(const Call *call, ssize_t wanted, ssize_t given) {
    if (call->kind == REALPATH) return wanted == -EACCES || given == -EACCES;
    return call->kind == RENAME && wanted == -ENOTEMPTY && given == -ENOTDIR;
}

/* Gives the number of calls that succeeded. */
static unsigned compare_calls(Side *view, Side *real, uint64_t seed) {
    static const unsigned frequent[] = {OPEN, OPEN, WRITE, READ, MKDIR, RENAME, STAT, UNLINK};
    Random random = {seed};
    unsigned successes = 0;
    for (int i = 0; i < CALLS; i++) {
        Call call = {(unsigned)random_below(&random, countof(kind_names))};
        if (random_below(&random, 3) == 0) call.kind = PICK(random_next(&random), frequent);
        for (size_t n = 0; n < countof(call.paths); n++)
            make_path(&random, call.paths[n], call.kind > COPY);
        for (size_t n = 0; n < countof(call.numbers); n++)
            call.numbers[n] = random_next(&random);
        if (!stays_inside(real, call.paths[0], 40) || !stays_inside(real, call.paths[1], 40))
            continue;

        ssize_t wanted = perform(real, &call), given = perform(view, &call);
        successes += wanted >= 0;
        if (is_unsettled(&call, wanted, given)) {
            bytes_free(&view->result);
            bytes_free(&real->result);
            continue;
        }
        bytes_printf(&view->result, " = %zd", given);
        bytes_printf(&real->result, " = %zd", wanted);
        char what[2 * PATH_MAX];
        (void)snprintf(what, sizeof what, "call %d: %s %s %s", i, kind_names[call.kind],
                       call.paths[0], call.paths[1]);
        assert_same(view, real, seed, what);
    }
    return successes;
}

static int unlock_folder(const char *path, const struct stat *file, int type, struct FTW *place) {
    if (type != FTW_DNR && (type != FTW_D || (file->st_mode & S_IRWXU) == S_IRWXU)) return 0;
    return chmod(path, S_IRWXU) == 0; /* and walk again */
}

static int remove_file(const char *path, const struct stat *file, int type, struct FTW *place) {
    return remove(path);
}

static void remove_tree(const char *path) {
    while (nftw(path, unlock_folder, SLOTS, FTW_PHYS) > 0)
        continue;
    nftw(path, remove_file, SLOTS, FTW_PHYS | FTW_DEPTH);
}

static void begin_side(Side *side, Files *files, const char *name) {
    *side = (Side){files, .descriptors = {-1, -1, -1, -1}};
    (void)snprintf(side->root, sizeof side->root, "%s/%s", scratch, name);
}

static void end_side(Side *side) {
    for (size_t i = 0; i < SLOTS; i++)
        side->files->close(side->files, side->descriptors[i]);
    side->files->free(side->files);
    remove_tree(side->root);
}

/* False if the test may not do that. */
static bool become(uid_t user) {
    if (user == 0) return setresuid(0, 0, 0) == 0 && setresgid(0, 0, 0) == 0;
    return setgroups(0, NULL) == 0 && setresgid(user, user, 0) == 0 &&
           setresuid(user, user, 0) == 0;
}

static void compare_with_kernel(bool is_over_disk, bool as_nobody) {
    if (as_nobody && !(become(NOBODY) && become(0))) skip(); /* then it is not root anyway */
    Scheduler *scheduler = virtual_scheduler_new(NULL);
    Files *disk = native_files();
    uint32_t owner = as_nobody ? NOBODY : geteuid();
    unsigned successes = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Side view, real, before, after;
        begin_side(&before, disk, "view");
        begin_side(&after, disk, "view");
        furnish(disk, before.root, owner);
        describe_tree(&before, before.root);
        begin_side(&view, (is_over_disk ? private_files_new : empty_files_new)(scheduler), "view");
        if (!is_over_disk) {
            copy_setting(view.files);
            furnish(view.files, view.root, owner);
        }
        begin_side(&real, disk, "real");
        furnish(disk, real.root, owner);

        if (as_nobody) assert_true(become(NOBODY));
        successes += compare_calls(&view, &real, seed + 1000 * (2 * is_over_disk + as_nobody));
        if (as_nobody) assert_true(become(0));

        describe_tree(&view, view.root);
        describe_tree(&real, real.root);
        assert_same(&view, &real, seed, "the files at the end");
        describe_tree(&after, after.root);
        assert_same(&after, &before, seed, "the disk under the view");
        end_side(&view);
        end_side(&real);
    }
    assert_true(successes > SEEDS * CALLS / 10);
    scheduler->type->free(scheduler);
}

static void a_view_of_the_disk_is_as_the_kernel(void **state) {
    compare_with_kernel(true, false);
}

static void a_view_of_the_disk_checks_permissions(void **state) {
    compare_with_kernel(true, true);
}

static void an_empty_view_is_as_the_kernel(void **state) {
    compare_with_kernel(false, false);
}

static void an_empty_view_checks_permissions(void **state) {
    compare_with_kernel(false, true);
}

static int make_scratch(void **state) {
    Random random = {0};
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = (char)('a' + random_below(&random, 26));
    umask(022);
    char name[] = "/tmp/gyre-view-XXXXXX", real[PATH_MAX];
    if (!mkdtemp(name) || !realpath(name, real) || strlen(real) >= sizeof scratch) return -1;
    memcpy(scratch, real, strlen(real) + 1);
    return chmod(scratch, 0755);
}

static int remove_scratch(void **state) {
    if (getuid() == NOBODY) become(0); /* after a failure */
    remove_tree(scratch);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_view_of_the_disk_is_as_the_kernel, make_scratch,
                                        remove_scratch),
        cmocka_unit_test_setup_teardown(an_empty_view_is_as_the_kernel, make_scratch,
                                        remove_scratch),
        cmocka_unit_test_setup_teardown(a_view_of_the_disk_checks_permissions, make_scratch,
                                        remove_scratch),
        cmocka_unit_test_setup_teardown(an_empty_view_checks_permissions, make_scratch,
                                        remove_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
