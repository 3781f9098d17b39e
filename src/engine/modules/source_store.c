/* Every source that was compiled is kept, so that an error can show its line. */
#include <string.h>

#include "base/table.h"
#include "engine/modules/source.h"
#include "engine/source_maps/source_maps.h"

typedef struct KeptSource {
    SourceText source;
    char storage[];
} KeptSource;

/* The sources of one name, from the top down: a page has several scripts. */
typedef struct File {
    JSAtom name;
    Bytes sources; /* of KeptSource * */
} File;

static KeptSource **file_sources(const File *file, size_t *count) {
    *count = file->sources.size / sizeof(KeptSource *);
    return (KeptSource **)file->sources.data;
}

static void kept_free(JSContext *ctx, KeptSource *kept) {
    source_map_release(kept->source.map);
    js_free(ctx, kept);
}

static void file_free(JSContext *ctx, File *file) {
    size_t count;
    KeptSource **sources = file_sources(file, &count);
    for (size_t i = 0; i < count; i++)
        kept_free(ctx, sources[i]);
    bytes_free(&file->sources);
    JS_FreeAtom(ctx, file->name);
    js_free(ctx, file);
}

static void store_close(JSContext *ctx, void *state) {
    Table *store = state;
    for (size_t i = 0; i < store->capacity; i++)
        if (store->slots[i].value) file_free(ctx, store->slots[i].value);
    table_free(store);
}

/* From a name's atom to its File. */
static const StateType store_state = {sizeof(Table), NULL, store_close};

/* How many of its sources have fewer than `lines` lines above them. */
static size_t count_above(const File *file, int lines) {
    size_t low = 0, high;
    KeptSource **sources = file_sources(file, &high);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sources[middle]->source.line_offset < lines)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const SourceText *source_find(JSContext *ctx, const char *name, size_t name_size, int line) {
    Table *store = engine_state(ctx, &store_state);
    if (!store) return NULL;
    JSAtom atom = JS_NewAtomLen(ctx, name, name_size);
    const File *file = table_get(store, atom);
    JS_FreeAtom(ctx, atom);
    size_t count, above = file ? count_above(file, line) : 0;
    return above ? &file_sources(file, &count)[above - 1]->source : NULL;
}

/* Made if need be; NULL on failure. */
static File *file_named(JSContext *ctx, Table *store, const char *name) {
    JSAtom atom = JS_NewAtom(ctx, name);
    File *file = table_get(store, atom);
    if (!file && atom != JS_ATOM_NULL && (file = js_mallocz(ctx, sizeof *file))) {
        if (table_put(store, atom, file)) {
            file->name = JS_DupAtom(ctx, atom);
        } else {
            js_free(ctx, file);
            file = NULL;
        }
    }
    JS_FreeAtom(ctx, atom);
    return file;
}

/* It replaces a source that begins on the same line. */
static bool file_add(JSContext *ctx, File *file, KeptSource *kept) {
    size_t count, place = count_above(file, kept->source.line_offset);
    KeptSource **sources = file_sources(file, &count);
    if (place < count && sources[place]->source.line_offset == kept->source.line_offset) {
        kept_free(ctx, sources[place]);
    } else {
        if (!bytes_extend(&file->sources, sizeof(KeptSource *))) return false;
        sources = file_sources(file, &count);
        memmove(sources + place + 1, sources + place, (count - 1 - place) * sizeof(KeptSource *));
    }
    sources[place] = kept;
    return true;
}

const SourceText *source_keep(JSContext *ctx, const SourceText *source) {
    Table *store = engine_state(ctx, &store_state);
    size_t name_size = strlen(source->name);
    KeptSource *kept = store ? js_mallocz(ctx, sizeof *kept + name_size + source->size + 2) : NULL;
    if (!kept) return NULL;

    char *text = kept->storage + name_size + 1;
    kept->source = *source;
    kept->source.name = memcpy(kept->storage, source->name, name_size);
    kept->source.text = memcpy(text, source->text, source->size);
    if (strncmp(text, "#!", 2) == 0) text[0] = text[1] = '/';
    kept->source.map = source_maps_load(ctx, &kept->source);

    File *file = file_named(ctx, store, source->name);
    if (file && file_add(ctx, file, kept)) return &kept->source;
    kept_free(ctx, kept);
    JS_ThrowOutOfMemory(ctx);
    return NULL;
}
