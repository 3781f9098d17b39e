#include "browser/dom/ids.h"

/* The page's elements that have one id. */
typedef struct IdEntry {
    size_t count;
    DomNode *first; /* NULL when it has to be looked for */
} IdEntry;

static bool is_listed(const DomNode *element) {
    return element->id != JS_ATOM_NULL && !(element->flags & NODE_IN_SHADOW);
}

bool ids_add(JSContext *ctx, DomNode *element) {
    if (!is_listed(element)) return true;
    Table *ids = &dom_of(ctx)->ids;
    IdEntry *entry = table_get(ids, element->id);
    if (!entry) {
        entry = js_mallocz(ctx, sizeof *entry);
        if (!entry || !table_put(ids, element->id, entry)) {
            js_free(ctx, entry);
            /* Without its id the element is not counted, and so is not taken off the count. */
            JS_FreeAtom(ctx, element->id);
            element->id = JS_ATOM_NULL;
            JS_ThrowOutOfMemory(ctx);
            return false;
        }
    }
    entry->first = entry->count++ ? NULL : element;
    return true;
}

void ids_remove(JSContext *ctx, DomNode *element) {
    if (!is_listed(element)) return;
    Table *ids = &dom_of(ctx)->ids;
    IdEntry *entry = table_get(ids, element->id);
    if (entry->first == element) entry->first = NULL;
    if (--entry->count == 0) js_free(ctx, table_remove(ids, element->id));
}

static DomNode *search(DomNode *root, JSAtom id) {
    descendants_for_each(node, root) {
        if (node->id == id) return node;
    }
    return NULL;
}

DomNode *ids_find(JSContext *ctx, DomNode *root, JSAtom id) {
    Dom *dom = dom_of(ctx);
    if (root != dom->document) return search(root, id);
    IdEntry *entry = table_get(&dom->ids, id);
    if (entry && !entry->first) entry->first = search(root, id);
    return entry ? entry->first : NULL;
}

void ids_free(JSContext *ctx, Table *ids) {
    for (size_t i = 0; i < ids->capacity; i++)
        js_free(ctx, ids->slots[i].value);
    table_free(ids);
}
