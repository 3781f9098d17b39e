#include "trace/write/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUFFER_SIZE = 64 << 10
};

static void fail(Writer *writer, int error) {
    if (!writer->error) writer->error = error;
}

static void flush(Writer *writer) {
    Bytes *text = &writer->document.text;
    if (text->failed) fail(writer, ENOMEM);
    for (size_t done = 0; done < text->size && !writer->error;) {
        ssize_t written = write(writer->descriptor, text->data + done, text->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = writer->descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            fail(writer, errno);
    }
    bytes_truncate(text, 0);
}

bool writer_add(Writer *writer, const Event *event) {
    Document *document = &writer->document;
    writer->format->add(document, event);
    document->event_count++;
    /* Someone may be reading along, and the program may now wait for a long time. */
    bool is_pause = event->type == EVENT_PHASE || event->type == EVENT_WARNING;
    if (document->text.size >= BUFFER_SIZE || document->text.failed || (is_pause && !writer->path))
        flush(writer);
    return !writer->error;
}

/* Absolute, for the program may change its working directory; and through any symbolic link. */
static char *resolve(const char *path, const char *folder) {
    char *resolved = realpath(path, NULL);
    if (resolved) return resolved;
    bool is_relative = path[0] != '/' && folder;
    int size =
        asprintf(&resolved, "%s%s%s", is_relative ? folder : "", is_relative ? "/" : "", path);
    return size < 0 ? NULL : resolved;
}

static int open_draft(Writer *writer, const char *path) {
    writer->path = resolve(path, writer->document.folder);
    if (!writer->path) return -1;
    /* Not from the file's own name, which may be as long as a name can be. */
    Bytes draft = {0};
    bytes_append(&draft, writer->path, (size_t)(basename(writer->path) - writer->path));
    bytes_printf(&draft, ".gyre-trace-%d-%llx", (int)getpid(), (long long)clock_monotonic());
    int descriptor = -1;
    if (!draft.failed) descriptor = open(draft.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        writer->draft_path = draft.data;
    else
        bytes_free(&draft);
    return descriptor;
}

static int open_destination(Writer *writer, const char *path) {
    if (!path) return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    struct stat earlier;
    if (stat(path, &earlier) < 0) return open_draft(writer, path);
    if (!S_ISREG(earlier.st_mode)) return open(path, O_WRONLY | O_CLOEXEC);
    if (access(path, W_OK) < 0) return -1;
    int descriptor = open_draft(writer, path);
    if (descriptor >= 0) fchmod(descriptor, earlier.st_mode & ACCESSPERMS);
    return descriptor;
}

static int release(Writer *writer) {
    if (writer->descriptor >= 0 && close(writer->descriptor) < 0) fail(writer, errno);
    if (writer->draft_path) {
        if (!writer->error && rename(writer->draft_path, writer->path) < 0) fail(writer, errno);
        if (writer->error) unlink(writer->draft_path);
    }
    free(writer->draft_path);
    free(writer->path);
    free(writer->document.folder);
    bytes_free(&writer->document.text);
    table_free(&writer->document.phases);
    return writer->error;
}

int writer_open(Writer *writer, const char *path, const Format *format, const Document *document) {
    *writer = (Writer){.format = format, .document = *document};
    writer->document.folder = getcwd(NULL, 0);
    writer->descriptor = open_destination(writer, path);
    if (writer->descriptor < 0) fail(writer, errno);
    format->begin(&writer->document);
    flush(writer);
    return writer->error ? release(writer) : 0;
}

int writer_close(Writer *writer, Ending ending, int exit_code) {
    static const char *const endings[] = {
        [ENDING_FINISHED] = "finished",
        [ENDING_MAX_EVENTS] = "max-events",
        [ENDING_INTERRUPTED] = "interrupted",
        [ENDING_OUT_OF_MEMORY] = "out-of-memory",
    };
    if (!writer->error) writer->format->end(&writer->document, endings[ending], exit_code);
    flush(writer);
    return release(writer);
}
