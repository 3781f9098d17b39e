/* Source maps. Any text is refused or gives mappings whose indices and order hold, whether it is
 * taken as `mappings`, as the whole JSON of a map, or as a reference to another file. */
#include "engine/source_maps/source_map.h"

#include <string.h>

#include "api/runtime.h"
#include "base/place.h"
#include "fuzz.h"

static gyre_runtime *runtime;

static void stop(void) {
    gyre_free(runtime);
}

static JSContext *context(void) {
    if (!runtime) {
        require(gyre_new(&(gyre_options){.virtual_time = true}, &runtime) == GYRE_OK);
        atexit(stop);
    }
    return runtime->agent->engine.ctx;
}

static void check_mappings(const Mappings *mappings, size_t source_count, size_t name_count) {
    const Mapping *items = (const Mapping *)mappings->items.data;
    for (size_t i = 0; i < mappings->items.size / sizeof *items; i++) {
        const Mapping *mapping = &items[i], *found = mappings_find(mappings, mapping->generated);
        require(mapping->source == MAPPING_NONE || (size_t)mapping->source < source_count);
        require(mapping->name == MAPPING_NONE || (size_t)mapping->name < name_count);
        require(mapping->original.line >= 0 && mapping->original.line < INT32_MAX);
        require(found && memcmp(&found->generated, &mapping->generated, sizeof(TextPlace)) == 0);
        require(mappings_find_in_line(mappings, (TextPlace){mapping->generated.line, -1}) <= found);
    }
}

static void check_as_mappings(const char *text, size_t size) {
    Mappings mappings = {0};
    mappings_decode(&mappings, text, size, &(MappingsSection){{3, 4}, 1, 2, 1, 2});
    mappings_sort(&mappings);
    check_mappings(&mappings, 3, 3);
    mappings_free(&mappings);
}

static void check_as_json(JSContext *ctx, const Bytes *text) {
    JSValue payload = JS_ParseJSON(ctx, bytes_text(text), text->size, "gyre:map");
    bool is_whole;
    SourceMap *map = JS_IsException(payload)
                         ? NULL
                         : source_map_from_payload(ctx, payload, "/a/b.map", &is_whole);
    JS_FreeValue(ctx, JS_GetException(ctx));
    if (map)
        check_mappings(&map->mappings, map->originals.size / sizeof(Original),
                       map->names.size / sizeof(Bytes));
    source_map_release(map);
    JS_FreeValue(ctx, payload);
}

/* A reference within a page that names no origin stays in the page's. */
static void check_as_reference(const char *text) {
    Bytes from_page = {0}, from_any = {0};
    place_resolve(&from_page, "http://localhost/a/b.js?c/d", text);
    require(strstr(text, "://") || strstr(from_page.data, "http://localhost") == from_page.data);
    place_resolve(&from_any, text, "../x");
    bytes_free(&from_page);
    bytes_free(&from_any);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes text = {0};
    bytes_append(&text, data, size);
    check_as_mappings((const char *)data, size);
    check_as_json(context(), &text);
    check_as_reference(bytes_text(&text));
    bytes_free(&text);
    return 0;
}
