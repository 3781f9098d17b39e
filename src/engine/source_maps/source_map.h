/* A source map: how a text that is compiled came from its originals, which a person wrote. */
#ifndef GYRE_ENGINE_SOURCE_MAPS_SOURCE_MAP_H
#define GYRE_ENGINE_SOURCE_MAPS_SOURCE_MAP_H

#include "base/mappings.h"
#include "engine/core/engine.h"

typedef struct Original {
    Bytes name; /* a path or a URL */
    Bytes text; /* see source_maps_original_text() */
} Original;

typedef struct SourceMap {
    unsigned references;
    Mappings mappings;
    Bytes originals; /* of Original */
    Bytes names;     /* of Bytes: what functions and variables were called */
    Bytes json;      /* the text that it was read from, if any */
    /* gyre itself made the map, for TypeScript or JSX. Its one original has the compiled text's
     * name. */
    bool is_of_transform;
    bool is_visible; /* the program had asked for source maps when this one was loaded */
} SourceMap;

/* Both give one reference, or NULL with an exception pending. */

/* From parsed JSON. The names of its originals are resolved against `location`, unless that is
 * NULL. `is_whole` tells whether all of its mappings were valid. */
SourceMap *source_map_from_payload(JSContext *ctx, JSValueConst payload, const char *location,
                                   bool *is_whole);
/* From two strings, and pairs of offsets into `code` and `original`, in the order of the former. */
SourceMap *source_map_from_offsets(JSContext *ctx, JSValueConst code, JSValueConst original,
                                   const uint32_t (*offsets)[2], size_t count);

/* These two accept NULL. */
SourceMap *source_map_retain(SourceMap *map);
void source_map_release(SourceMap *map);

static inline Original *source_map_originals(const SourceMap *map, size_t *count) {
    *count = map->originals.size / sizeof(Original);
    return (Original *)map->originals.data;
}

static inline Original *source_map_original(const SourceMap *map, const Mapping *mapping) {
    return &((Original *)map->originals.data)[mapping->source];
}

/* NULL if the mapping has none. */
static inline const char *source_map_name(const SourceMap *map, const Mapping *mapping) {
    if (mapping->name == MAPPING_NONE) return NULL;
    return bytes_text(&((const Bytes *)map->names.data)[mapping->name]);
}

#endif
