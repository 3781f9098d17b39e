/* Which lines of the program the stack shows at one moment, for observers that trace no frames. */
#ifndef GYRE_OBSERVE_ORIGINS_SIGHTING_H
#define GYRE_OBSERVE_ORIGINS_SIGHTING_H

#include "engine/core/engine.h"
#include "observe/origins/origins.h"

/* One copy of each name, so that positions can be compared with ==. All zeroes is empty. */
typedef struct FileNames {
    Table by_hash;
    bool failed; /* memory ran out */
} FileNames;

/* What one look at the stack has found. Any position may be unknown. */
typedef struct Sighting {
    Position innermost;
    Position own, outermost_own; /* the innermost and the outermost line outside node_modules */
    bool is_loading;             /* the module loader is at work */
    bool is_top_level;           /* the outermost frame is a file's own code, and no callback */
} Sighting;

Position file_names_position(FileNames *names, const char *file, int line);
void file_names_free(FileNames *names);

/* Takes as long as the stack is deep. */
Sighting sighting_take(JSContext *ctx, FileNames *names);

/* A package is blamed only if none of the program's own code is on the stack. */
static inline Position sighting_blame(const Sighting *sighting) {
    return sighting->own.file ? sighting->own : sighting->innermost;
}

static inline Position position_or(Position position, Position otherwise) {
    return position.file ? position : otherwise;
}

static inline bool position_equals(Position a, Position b) {
    return a.file == b.file && a.line == b.line;
}

#endif
