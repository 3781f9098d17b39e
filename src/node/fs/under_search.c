#include "node/fs/under_search.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/held_bytes.h"
#include "engine/bind/values.h"
#include "platform/errors.h"

static bool is_step(const Step *step, const char *syscall) {
    return strcmp(step->syscall, syscall) == 0;
}

void request_take_late_bytes(Request *request, const Step *step) {
    if (is_step(step, "write"))
        held_bytes_offer(request->steered, &request->held, &request->data, &request->operation);
}

void request_give_early_bytes(Request *request) {
    if (request->count < 0 || JS_IsUndefined(request->target)) return;
    if (JS_IsException(result_filled_target(request->steered, request)))
        discard_exception(request->steered);
    else
        value_replace(request->steered, &request->target, JS_UNDEFINED);
}

/* What a system call does to the file at its first path, and to that at its second. */
static const struct Meaning {
    const char *syscall;
    struct Deed {
        const char *verb;
        bool writes;
    } first, second;
} meanings[] = {
    {"open", {"opened"}},
    {"opendir", {"opened"}},
    {"read", {"read"}},
    {"write", {"written", true}},
    {"ftruncate", {"truncated", true}},
    {"access", {"checked"}},
    {"stat", {"checked"}},
    {"lstat", {"checked"}},
    {"fstat", {"checked"}},
    {"realpath", {"checked"}},
    {"readlink", {"checked"}},
    {"scandir", {"listed"}},
    {"readdir", {"listed"}},
    {"mkdir", {"created", true}},
    {"unlink", {"removed", true}},
    {"rmdir", {"removed", true}},
    {"chmod", {"changed", true}},
    {"rename", {"moved away", true}, {"replaced", true}},
    {"copyfile", {"copied"}, {"replaced", true}},
    {"link", {"linked"}, {"created", true}},
    {"symlink", {NULL}, {"created", true}},
};

static const struct Meaning *meaning_of(const Request *request, const Step *step) {
    bool is_whole_file = strchr(request->call->signature, 'e');
    if (is_whole_file && is_step(step, "fstat")) return NULL;
    for (size_t i = 0; i < countof(meanings); i++)
        if (is_step(step, meanings[i].syscall)) return &meanings[i];
    return NULL;
}

/* Sets what the step has seen or written. `summary` holds that, unless it is the file's contents.
 */
static void describe_result(const Request *request, const Step *step, LoopEvent *event,
                            Bytes *summary) {
    const Bytes *data = &request->data;
    size_t count = (size_t)request->count;
    event->has_contents = request->count >= 0 && (is_step(step, "read") || is_step(step, "write"));
    if (event->has_contents) {
        event->size = count < data->size ? count : data->size;
        event->text = bytes_text(data) + data->size - event->size;
        return;
    }
    if (request->count < 0) {
        bytes_append_text(summary, error_name((int)request->count));
    } else if (strstr(step->syscall, "stat") && S_ISREG(request->stat.mode)) {
        bytes_printf(summary, "%llu bytes", (unsigned long long)request->stat.size);
    } else if (is_step(step, "scandir") || is_step(step, "readdir")) {
        count = 0;
        for (const char *name = NULL; (name = listing_next(data, name));)
            count++;
        bytes_printf(summary, "%zu %s", count, count == 1 ? "entry" : "entries");
    }
    event->text = bytes_text(summary);
    event->size = summary->size;
}

static void announce(const Request *request, LoopEvent event, struct Deed deed, const char *path) {
    if (!deed.verb || !path) return;
    event.path = path;
    event.name = deed.verb;
    event.flag = deed.writes && request->count >= 0;
    if (request->count < 0)
        event.name = request->count == -ENOENT   ? "looked for"
                     : request->count == -EEXIST ? "found"
                                                 : "tried";
    Loop *loop = loop_of(request->steered);
    loop->observer->notify(loop->observer, loop, &event);
}

void request_announce_step(const Request *request, const Step *step) {
    const struct Meaning *meaning = meaning_of(request, step);
    if (!meaning || !loop_is_observed(loop_of(request->steered))) return;
    struct Deed first = meaning->first;
    if (is_step(step, "open") && request->flags & (O_TRUNC | O_CREAT))
        first = (struct Deed){request->flags & O_TRUNC ? "emptied" : "opened for writing", true};
    LoopEvent event = {LOOP_FILE, .wait = request->operation.source.wait.id,
                       .label = request->label};
    event.is_folder = strstr(step->syscall, "dir");
    Bytes summary = {0};
    describe_result(request, step, &event, &summary);
    if (request->second_path) {
        char *from = request_path_of_file(request, request->path);
        char *to = request_path_of_file(request, request->second_path);
        announce(request, event, first, from);
        event.former_path = from;
        announce(request, event, meaning->second, to);
        free(from);
        free(to);
    } else {
        announce(request, event, first, request->subject);
    }
    bytes_free(&summary);
}
