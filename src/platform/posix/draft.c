#include "platform/posix/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bytes.h"
#include "platform/posix/clock.h"

/* Makes the path absolute, since the program may change its working folder. It follows symbolic
 * links, so that the file is replaced and not the link. */
static char *resolve(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved || path[0] == '/') return resolved ? resolved : strdup(path);
    char *folder = getcwd(NULL, 0);
    if (!folder || asprintf(&resolved, "%s/%s", folder, path) < 0) resolved = NULL;
    free(folder);
    return resolved;
}

static int open_beside(Draft *draft, const char *path) {
    draft->path = resolve(path);
    if (!draft->path) return -1;
    Bytes name = {0};
    bytes_append(&name, draft->path, (size_t)(basename(draft->path) - draft->path));
    int descriptor = open(bytes_text(&name), O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE);
    /* The temporary name does not include the file's own, which may already be of the greatest
     * length. */
    bytes_printf(&name, ".gyre-trace-%d-%llx", (int)getpid(), (long long)clock_monotonic());
    draft->temporary = name.data;
    if (name.failed) {
        if (descriptor >= 0) close(descriptor);
        errno = ENOMEM;
        return -1;
    }
    if (descriptor >= 0) return descriptor;

    /* Some file systems, such as network ones, lack O_TMPFILE. */
    descriptor = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    draft->is_named = descriptor >= 0;
    return descriptor;
}

static int open_descriptor(Draft *draft, const char *path) {
    if (!path) return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    struct stat earlier;
    if (stat(path, &earlier) < 0) return errno == ENOENT ? open_beside(draft, path) : -1;
    if (!S_ISREG(earlier.st_mode)) return open(path, O_WRONLY | O_CLOEXEC);
    if (access(path, W_OK) < 0) return -1;
    int descriptor = open_beside(draft, path);
    if (descriptor >= 0) fchmod(descriptor, earlier.st_mode & ACCESSPERMS);
    return descriptor;
}

int draft_open(Draft *draft, const char *path) {
    *draft = (Draft){0};
    draft->descriptor = open_descriptor(draft, path);
    return draft->descriptor < 0 ? errno : 0;
}

/* linkat() does not replace a file, and rename() needs a name to start from. */
static int give_temporary_name(Draft *draft) {
    char link[sizeof "/proc/self/fd/2147483647"];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", draft->descriptor);
    draft->is_named = linkat(AT_FDCWD, link, AT_FDCWD, draft->temporary, AT_SYMLINK_FOLLOW) == 0;
    return draft->is_named ? 0 : errno;
}

int draft_close(Draft *draft, int error) {
    if (!error && draft->path && !draft->is_named) error = give_temporary_name(draft);
    if (draft->descriptor >= 0 && close(draft->descriptor) < 0 && !error) error = errno;
    if (!error && draft->path && rename(draft->temporary, draft->path) < 0) error = errno;
    if (error && draft->is_named) unlink(draft->temporary);
    free(draft->temporary);
    free(draft->path);
    return error;
}
