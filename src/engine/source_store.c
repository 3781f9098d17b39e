/* Every source that was compiled is kept, so that an error can show its line. */
#include <string.h>

#include "base/table.h"
#include "engine/repairs/repairs.h"

typedef struct KeptSource {
    struct KeptSource *next; /* of the same name: a page has several scripts */
    JSAtom name;
    SourceText source;
    char *rewritten; /* what was compiled, if not the text itself */
    int indent;
    char storage[];
} KeptSource;

static void kept_free(JSContext *ctx, KeptSource *kept) {
    JS_FreeAtom(ctx, kept->name);
    js_free(ctx, kept->rewritten);
    js_free(ctx, kept);
}

static void store_close(JSContext *ctx, void *state) {
    Table *store = state;
    for (size_t i = 0; i < store->capacity; i++) {
        for (KeptSource *kept = store->slots[i].value, *next; kept; kept = next) {
            next = kept->next;
            kept_free(ctx, kept);
        }
    }
    table_free(store);
    *store = (Table){0};
}

/* From a name's atom to its newest source. */
static const StateType store_state = {sizeof(Table), NULL, store_close};

const SourceText *source_find(JSContext *ctx, const char *name, size_t name_size, int line) {
    Table *store = engine_state(ctx, &store_state);
    if (!store) return NULL;
    JSAtom atom = JS_NewAtomLen(ctx, name, name_size);
    const SourceText *nearest = NULL;
    for (const KeptSource *kept = table_get(store, atom); kept; kept = kept->next) {
        int offset = kept->source.line_offset;
        if (offset < line && (!nearest || offset > nearest->line_offset)) nearest = &kept->source;
    }
    JS_FreeAtom(ctx, atom);
    return nearest;
}

static void drop_replaced(JSContext *ctx, KeptSource *newest) {
    for (KeptSource **link = &newest->next; *link; link = &(*link)->next) {
        KeptSource *kept = *link;
        if (kept->source.line_offset != newest->source.line_offset) continue;
        *link = kept->next;
        kept_free(ctx, kept);
        return;
    }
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

    kept->name = JS_NewAtomLen(ctx, source->name, name_size);
    kept->next = table_get(store, kept->name);
    if (kept->name == JS_ATOM_NULL || !table_put(store, kept->name, kept)) {
        kept_free(ctx, kept);
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    drop_replaced(ctx, kept);
    return &kept->source;
}

bool source_keep_code(JSContext *ctx, const SourceText *source, const Bytes *body, int indent) {
    KeptSource *kept = container_of(source, KeptSource, source);
    js_free(ctx, kept->rewritten);
    bool is_rewritten = body->size > source->size; /* rewrites only add */
    kept->rewritten = is_rewritten ? js_strndup(ctx, body->data, body->size) : NULL;
    kept->indent = indent;
    return kept->rewritten || !is_rewritten;
}

static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

/* The engine counts characters, from 1. */
static int column_before_rewrite(const char *line, int column) {
    const char *end = line;
    for (int passed = 0; *end && (passed += starts_character(*end)) < column;)
        end++;
    Bytes original = {0};
    rewrites_undo(&original, line, end);
    column = 1;
    for (size_t i = 0; i < original.size; i++)
        column += starts_character(original.data[i]);
    bytes_free(&original);
    return column;
}

int source_column(const SourceText *source, int line, int column) {
    const KeptSource *kept = container_of(source, KeptSource, source);
    int lines_above = line - source->line_offset - 1;
    if (lines_above == 0 && column > kept->indent) column -= kept->indent;
    const char *text = kept->rewritten;
    for (; text && lines_above > 0; lines_above--)
        if ((text = strchr(text, '\n'))) text++;
    return text ? column_before_rewrite(text, column) : column;
}
