#include "engine/source_maps/source_maps.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "base/hash.h"
#include "base/place.h"
#include "base/table.h"
#include "base/text.h"
#include "engine/bind/objects.h"

#define DIRECTIVE "# sourceMappingURL="
/* Begins the URL of a transform's map, which goes on with its key. */
#define TRANSFORM_SCHEME "gyre:"

typedef struct SourceMaps {
    SourceMapOptions options;
    Table transforms; /* from a hash of each map's contents */
    bool has_any;
} SourceMaps;

static void source_maps_close(JSContext *ctx, void *state) {
    Table *transforms = &((SourceMaps *)state)->transforms;
    for (size_t i = 0; i < transforms->capacity; i++)
        source_map_release(transforms->slots[i].value);
    table_free(transforms);
}

static SourceMaps *source_maps_of(JSContext *ctx) {
    static const StateType type = {sizeof(SourceMaps), NULL, source_maps_close};
    return engine_state(ctx, &type);
}

SourceMapOptions *source_maps_options(JSContext *ctx) {
    SourceMaps *maps = source_maps_of(ctx);
    return maps ? &maps->options : NULL;
}

JSValue source_maps_add_transform(JSContext *ctx, SourceMap *map) {
    size_t count;
    const Bytes *text = &source_map_originals(map, &count)->text, *items = &map->mappings.items;
    uint64_t key = hash_bytes(text->data, text->size) ^ hash_bytes(items->data, items->size);
    SourceMaps *maps = source_maps_of(ctx);
    SourceMap *same = maps ? table_get(&maps->transforms, key) : NULL;
    bool is_kept = maps && table_put(&maps->transforms, key, map);
    source_map_release(is_kept ? same : map);
    if (!is_kept) return JS_ThrowOutOfMemory(ctx);
    char comment[64];
    (void)snprintf(comment, sizeof comment, "\n//" DIRECTIVE TRANSFORM_SCHEME "%" PRIx64 "\n", key);
    return JS_NewString(ctx, comment);
}

/* Loading */

/* The directive is looked for only on the last line of code and below, so that one in a string
 * further up is ignored. A line of closing brackets does not count as code, since a test runner may
 * have wrapped the text in a function. */
static bool find_url(const SourceText *source, Bytes *url) {
    for (size_t end = source->size;;) {
        const char *above = memrchr(source->text, '\n', end),
                   *line = above ? above + 1 : source->text;
        const char *line_end = source->text + end;
        const char *found =
            memmem(line, (size_t)(line_end - line), "//" DIRECTIVE, strlen("//" DIRECTIVE));
        if (found) {
            const char *start = found + strlen("//" DIRECTIVE);
            size_t size = strcspn(start, " \t\r\n'\"`");
            bytes_append(url, start, size);
            return size > 0 && !url->failed &&
                   start + size + strspn(start + size, " \t\r") >= line_end;
        }
        const char *first = line + strspn(line, " \t\r});");
        if (!above || (first < line_end && !starts_with(first, "//"))) return false;
        end = (size_t)(above - source->text);
    }
}

static bool read_data_url(const char *url, Bytes *json) {
    const char *comma = strchr(url, ',');
    if (!comma) return false;
    if (!memmem(url, (size_t)(comma - url), ";base64", strlen(";base64"))) {
        place_append_unescaped(json, comma + 1);
        return true;
    }
    Base64Decoder decoder = {0};
    for (const char *digit = comma + 1; *digit; digit++) {
        int byte = base64_feed(&decoder, (uint8_t)*digit);
        if (byte >= 0) bytes_append(json, &(char){(char)byte}, 1);
    }
    return true;
}

/* Takes over `json` if it succeeds. */
static SourceMap *parse(JSContext *ctx, Bytes *json, const char *location) {
    JSValue payload = source_decode(ctx, location, json)
                          ? JS_ParseJSON(ctx, bytes_text(json), json->size, "gyre:source map")
                          : JS_EXCEPTION;
    bool is_whole = false;
    SourceMap *map =
        JS_IsException(payload) ? NULL : source_map_from_payload(ctx, payload, location, &is_whole);
    JS_FreeValue(ctx, payload);
    if (!map) discard_exception(ctx);
    if (!map || !is_whole) {
        source_map_release(map);
        return NULL;
    }
    map->json = *json;
    *json = (Bytes){0};
    return map;
}

static SourceMap *read_map(JSContext *ctx, const SourceMapOptions *options, const char *name,
                           const char *url) {
    Bytes location = {0}, json = {0};
    bool is_inline = starts_with(url, "data:");
    if (is_inline)
        bytes_append_text(&location, name);
    else
        place_resolve(&location, name, url);
    bool is_read = is_inline ? read_data_url(url, &json)
                             : options->read && options->read(ctx, bytes_text(&location), &json);
    SourceMap *map = is_read ? parse(ctx, &json, bytes_text(&location)) : NULL;
    bytes_free(&json);
    bytes_free(&location);
    return map;
}

SourceMap *source_maps_load(JSContext *ctx, const SourceText *source) {
    Bytes url = {0};
    SourceMaps *maps = source_maps_of(ctx);
    SourceMap *map = NULL;
    if (!maps) discard_exception(ctx);
    if (maps && find_url(source, &url)) {
        const SourceMapOptions *options = &maps->options;
        if (starts_with(url.data, TRANSFORM_SCHEME)) {
            uint64_t key = strtoull(url.data + strlen(TRANSFORM_SCHEME), NULL, 16);
            map = source_map_retain(table_get(&maps->transforms, key));
        } else if (options->in_packages || !strstr(source->name, "/node_modules/")) {
            map = read_map(ctx, options, source->name, url.data);
            if (map) map->is_visible = options->are_enabled;
        }
        maps->has_any |= map != NULL;
    }
    bytes_free(&url);
    return map;
}

/* Resolving */

MappedPlace source_maps_resolve(JSContext *ctx, FilePlace compiled) {
    const SourceMaps *maps = source_maps_of(ctx);
    const SourceText *source =
        maps && maps->has_any
            ? source_find(ctx, compiled.file, strlen(compiled.file), compiled.line)
            : NULL;
    if (!source || !source->map) return (MappedPlace){compiled};

    const SourceMap *map = source->map;
    TextPlace generated = {compiled.line - 1 - source->line_offset, compiled.column - 1};
    if (generated.line == 0) generated.column -= source->column_offset;
    /* After a transform there is no compiled file to point at, so the nearest mapping must do. */
    const Mapping *mapping = mappings_find_in_line(&map->mappings, generated);
    if (!mapping && map->is_of_transform) mapping = mappings_find(&map->mappings, generated);
    if (!mapping || mapping->source == MAPPING_NONE) return (MappedPlace){compiled};

    const char *file =
        map->is_of_transform ? source->name : bytes_text(&source_map_original(map, mapping)->name);
    return (MappedPlace){
        {file, mapping->original.line + 1, mapping->original.column + 1}, map, mapping};
}

MappedPlace source_maps_resolve_for_program(JSContext *ctx, FilePlace compiled) {
    MappedPlace mapped = source_maps_resolve(ctx, compiled);
    const SourceMap *map = mapped.map;
    bool is_shown =
        map && (map->is_of_transform || (map->is_visible && source_maps_options(ctx)->are_enabled));
    return is_shown ? mapped : (MappedPlace){compiled};
}

const Bytes *source_maps_original_text(JSContext *ctx, Original *original) {
    const SourceMapOptions *options = source_maps_options(ctx);
    if (!original->text.size && options->read &&
        !options->read(ctx, bytes_text(&original->name), &original->text))
        bytes_truncate(&original->text, 0);
    return &original->text;
}
