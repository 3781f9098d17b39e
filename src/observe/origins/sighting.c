#include "observe/origins/sighting.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "engine/core/stack.h"

typedef struct Walk {
    FileNames *names;
    Sighting sighting;
    bool passed_loader;
} Walk;

Position file_names_position(FileNames *names, const char *file, int line) {
    uint64_t key = hash_bytes(file, strlen(file));
    char *kept = table_get(&names->by_hash, key);
    if (kept) return (Position){.file = kept, .line = line};
    kept = strdup(file);
    if (kept && table_put(&names->by_hash, key, kept))
        return (Position){.file = kept, .line = line};
    free(kept);
    names->failed = true;
    return (Position){0};
}

void file_names_free(FileNames *names) {
    table_free_with_values(&names->by_hash);
}

static bool visit_frame(const StackFrame *frame, void *data) {
    Walk *walk = data;
    Sighting *sighting = &walk->sighting;
    if (strstr(frame->file, "gyre:node/loader/"))
        walk->passed_loader = sighting->is_top_level = true;
    if (!sighting->innermost.file) sighting->is_loading = walk->passed_loader;
    if (!frame_is_in_program(frame)) return true;
    sighting->is_loading = walk->passed_loader;
    sighting->is_top_level = false;
    Position position = file_names_position(walk->names, frame->file, frame->line);
    sighting->innermost = position_or(sighting->innermost, position);
    if (frame_is_in_package(frame)) return true;
    sighting->own = position_or(sighting->own, position);
    sighting->outermost_own = position;
    return true;
}

Sighting sighting_take(JSContext *ctx, FileNames *names) {
    Walk walk = {names};
    stack_walk(ctx, visit_frame, &walk);
    return walk.sighting;
}
