/* The source maps of an engine's sources. Whatever shows a place to a person resolves it here. */
#ifndef GYRE_ENGINE_SOURCE_MAPS_SOURCE_MAPS_H
#define GYRE_ENGINE_SOURCE_MAPS_SOURCE_MAPS_H

#include "engine/modules/source.h"
#include "engine/source_maps/source_map.h"

/* Appends the file with this path or URL, if the program may have it. It runs no script. */
typedef bool FileReader(JSContext *ctx, const char *name, Bytes *contents);

typedef struct SourceMapOptions {
    FileReader *read; /* the host's. Without it, only a map within its source is found */
    bool are_enabled; /* the program has asked for maps: error.stack uses them too */
    bool in_packages; /* it has asked for those under node_modules as well */
} SourceMapOptions;

/* For the host to change. NULL with an exception pending. */
SourceMapOptions *source_maps_options(JSContext *ctx);

/* A reference to the map that the source's last comment names. NULL, with no exception, if there
 * is none that can be read: a program runs without its map. */
SourceMap *source_maps_load(JSContext *ctx, const SourceText *source);
/* Consumes the map of a transform, and gives the comment that names it, to end the code with. */
JSValue source_maps_add_transform(JSContext *ctx, SourceMap *map);

/* Lines and columns count from 1. */
typedef struct FilePlace {
    const char *file;
    int line, column;
} FilePlace;

/* A place in an original. What it points to is valid until script runs. */
typedef struct MappedPlace {
    FilePlace place;
    const SourceMap *map; /* NULL if the place has no mapping, and is the one that was given */
    const Mapping *mapping;
} MappedPlace;

/* Where a place of compiled code came from. Like the next two, it runs no script and may be called
 * with an exception pending. */
MappedPlace source_maps_resolve(JSContext *ctx, FilePlace compiled);
/* The same, if the program itself is to see it: after a transform, or when it has asked for maps.
 */
MappedPlace source_maps_resolve_for_program(JSContext *ctx, FilePlace compiled);
/* From the map, or else from its file. Empty if neither has it. */
const Bytes *source_maps_original_text(JSContext *ctx, Original *original);

#endif
