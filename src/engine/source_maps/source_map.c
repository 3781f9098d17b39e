#include "engine/source_maps/source_map.h"

#include <stdlib.h>

#include "base/place.h"
#include "engine/bind/objects.h"

SourceMap *source_map_retain(SourceMap *map) {
    if (map) map->references++;
    return map;
}

void source_map_release(SourceMap *map) {
    if (!map || --map->references > 0) return;
    size_t count;
    Original *originals = source_map_originals(map, &count);
    for (size_t i = 0; i < count; i++) {
        bytes_free(&originals[i].name);
        bytes_free(&originals[i].text);
    }
    for (size_t i = 0; i < map->names.size / sizeof(Bytes); i++)
        bytes_free(&((Bytes *)map->names.data)[i]);
    mappings_free(&map->mappings);
    bytes_free(&map->originals);
    bytes_free(&map->names);
    bytes_free(&map->json);
    free(map);
}

/* Appends an empty one. NULL, with an exception pending, on failure. */
static Original *add_original(JSContext *ctx, SourceMap *map) {
    Original *original = bytes_extend(&map->originals, sizeof *original);
    if (original) *original = (Original){0};
    if (!original) JS_ThrowOutOfMemory(ctx);
    return original;
}

/* Reading JSON. A member of the wrong type counts as absent, as `null` does. */

typedef struct Reader {
    JSContext *ctx;
    SourceMap *map;
    const char *location;
    bool is_whole;
} Reader;

static JSValue member(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom key = JS_NewAtom(ctx, name);
    JSValue value = JS_GetDataProperty(ctx, object, key);
    JS_FreeAtom(ctx, key);
    return value;
}

static uint32_t length_of(JSContext *ctx, JSValueConst list) {
    uint32_t length = 0;
    return JS_IsArray(list) && array_length(ctx, list, &length) && length <= INT32_MAX ? length : 0;
}

/* Consumes `value`. */
static bool append_if_string(JSContext *ctx, Bytes *text, JSValue value) {
    if (JS_IsString(value) || JS_IsException(value)) return bytes_append_value(ctx, text, value);
    JS_FreeValue(ctx, value);
    return true;
}

static bool read_originals(Reader *reader, JSValueConst payload) {
    JSContext *ctx = reader->ctx;
    JSValue names = member(ctx, payload, "sources"), texts = member(ctx, payload, "sourcesContent");
    Bytes reference = {0};
    bool ok = append_if_string(ctx, &reference, member(ctx, payload, "sourceRoot"));
    if (reference.size && reference.data[reference.size - 1] != '/')
        bytes_append_text(&reference, "/");
    size_t root_size = reference.size;
    for (uint32_t i = 0; ok && i < length_of(ctx, names); i++) {
        Original *original = add_original(ctx, reader->map);
        bytes_truncate(&reference, root_size);
        ok = original &&
             append_if_string(ctx, reader->location ? &reference : &original->name,
                              JS_GetPropertyUint32(ctx, names, i)) &&
             (i >= length_of(ctx, texts) ||
              append_if_string(ctx, &original->text, JS_GetPropertyUint32(ctx, texts, i)));
        if (ok && reader->location)
            place_resolve(&original->name, reader->location, bytes_text(&reference));
    }
    bytes_free(&reference);
    JS_FreeValue(ctx, texts);
    JS_FreeValue(ctx, names);
    return ok;
}

static bool read_names(Reader *reader, JSValueConst payload) {
    JSContext *ctx = reader->ctx;
    JSValue names = member(ctx, payload, "names");
    bool ok = true;
    for (uint32_t i = 0; ok && i < length_of(ctx, names); i++) {
        Bytes *name = bytes_extend(&reader->map->names, sizeof *name);
        if (name) *name = (Bytes){0};
        ok = append_if_string(
            ctx, name, name ? JS_GetPropertyUint32(ctx, names, i) : JS_ThrowOutOfMemory(ctx));
    }
    JS_FreeValue(ctx, names);
    return ok;
}

static bool read_section(Reader *reader, JSValueConst payload, TextPlace start) {
    SourceMap *map = reader->map;
    MappingsSection section = {.start = start,
                               .first_source = (int32_t)(map->originals.size / sizeof(Original)),
                               .first_name = (int32_t)(map->names.size / sizeof(Bytes))};
    Bytes text = {0};
    bool ok = read_originals(reader, payload) && read_names(reader, payload) &&
              append_if_string(reader->ctx, &text, member(reader->ctx, payload, "mappings"));
    section.source_count = (int32_t)(map->originals.size / sizeof(Original)) - section.first_source;
    section.name_count = (int32_t)(map->names.size / sizeof(Bytes)) - section.first_name;
    reader->is_whole &=
        ok && mappings_decode(&map->mappings, bytes_text(&text), text.size, &section);
    bytes_free(&text);
    return ok;
}

static int32_t integer_member(JSContext *ctx, JSValueConst object, const char *name) {
    JSValue value = member(ctx, object, name);
    int32_t integer = 0;
    if (JS_IsNumber(value)) JS_ToInt32(ctx, &integer, value);
    JS_FreeValue(ctx, value);
    return integer;
}

/* An index map is a list of other maps, each with its start. */
static bool read_index(Reader *reader, JSValueConst sections) {
    JSContext *ctx = reader->ctx;
    bool ok = true;
    for (uint32_t i = 0; ok && i < length_of(ctx, sections); i++) {
        JSValue section = JS_GetPropertyUint32(ctx, sections, i);
        JSValue offset = member(ctx, section, "offset"), payload = member(ctx, section, "map");
        TextPlace start = {integer_member(ctx, offset, "line"),
                           integer_member(ctx, offset, "column")};
        ok = !JS_IsException(section) && read_section(reader, payload, start);
        JS_FreeValue(ctx, payload);
        JS_FreeValue(ctx, offset);
        JS_FreeValue(ctx, section);
    }
    return ok;
}

static SourceMap *source_map_new(JSContext *ctx) {
    SourceMap *map = source_map_retain(calloc(1, sizeof *map));
    if (!map) JS_ThrowOutOfMemory(ctx);
    return map;
}

static SourceMap *finish(SourceMap *map, bool ok) {
    if (ok) mappings_sort(&map->mappings);
    if (!ok) source_map_release(map);
    return ok ? map : NULL;
}

SourceMap *source_map_from_payload(JSContext *ctx, JSValueConst payload, const char *location,
                                   bool *is_whole) {
    Reader reader = {ctx, source_map_new(ctx), location, true};
    JSValue sections = member(ctx, payload, "sections");
    bool ok = reader.map && (JS_IsArray(sections) ? read_index(&reader, sections)
                                                  : read_section(&reader, payload, (TextPlace){0}));
    JS_FreeValue(ctx, sections);
    *is_whole = reader.is_whole;
    return finish(reader.map, ok);
}

/* From offsets, which count UTF-16 code units */

/* Finds places in a text. It is quick for an offset that is near the one before. */
typedef struct Cursor {
    const uint16_t *text;
    size_t length, offset, line_start;
    int32_t line;
} Cursor;

static TextPlace move_to(Cursor *cursor, size_t offset) {
    if (offset > cursor->length) offset = cursor->length;
    while (offset < cursor->line_start) {
        cursor->line--;
        for (cursor->line_start--; cursor->line_start > 0; cursor->line_start--)
            if (cursor->text[cursor->line_start - 1] == '\n') break;
        cursor->offset = cursor->line_start;
    }
    while (cursor->offset < offset) {
        if (cursor->text[cursor->offset++] != '\n') continue;
        cursor->line++;
        cursor->line_start = cursor->offset;
    }
    return (TextPlace){cursor->line, (int32_t)(offset - cursor->line_start)};
}

SourceMap *source_map_from_offsets(JSContext *ctx, JSValueConst code, JSValueConst original,
                                   const uint32_t (*offsets)[2], size_t count) {
    Cursor in_code = {0}, in_original = {0};
    in_code.text = JS_ToCStringLenUTF16(ctx, &in_code.length, code);
    in_original.text = JS_ToCStringLenUTF16(ctx, &in_original.length, original);
    SourceMap *map = in_code.text && in_original.text ? source_map_new(ctx) : NULL;
    Original *kept = map ? add_original(ctx, map) : NULL;
    bool ok = kept && bytes_append_value(ctx, &kept->text, JS_DupValue(ctx, original));
    if (ok) map->is_of_transform = true;
    for (size_t i = 0; ok && i < count; i++)
        mappings_add(&map->mappings,
                     (Mapping){move_to(&in_code, offsets[i][0]),
                               move_to(&in_original, offsets[i][1]), 0, MAPPING_NONE});
    JS_FreeCStringUTF16(ctx, in_original.text);
    JS_FreeCStringUTF16(ctx, in_code.text);
    return finish(map, ok);
}
