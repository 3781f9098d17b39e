#include "browser/dom/ids.h"

typedef struct Bearers {
    size_t count;
    DomNode *first; /* NULL when it has to be looked for */
} Bearers;

static bool is_listed(const DomNode *element) {
    return element->id != JS_ATOM_NULL && !(element->flags & NODE_IN_SHADOW);
}

bool ids_add(JSContext *ctx, DomNode *element) {
    if (!is_listed(element)) return true;
    Table *ids = &dom_of(ctx)->ids;
    Bearers *bearers = table_get(ids, element->id);
    if (!bearers) {
        bearers = js_mallocz(ctx, sizeof *bearers);
        if (!bearers || !table_put(ids, element->id, bearers)) {
            js_free(ctx, bearers);
            /* Without its id the element is not counted, and so is not taken off the count. */
            JS_FreeAtom(ctx, element->id);
            element->id = JS_ATOM_NULL;
            JS_ThrowOutOfMemory(ctx);
            return false;
        }
    }
    bearers->first = bearers->count++ ? NULL : element;
    return true;
}

void ids_remove(JSContext *ctx, DomNode *element) {
    if (!is_listed(element)) return;
    Table *ids = &dom_of(ctx)->ids;
    Bearers *bearers = table_get(ids, element->id);
    if (bearers->first == element) bearers->first = NULL;
    if (--bearers->count == 0) js_free(ctx, table_remove(ids, element->id));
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
    Bearers *bearers = table_get(&dom->ids, id);
    if (bearers && !bearers->first) bearers->first = search(root, id);
    return bearers ? bearers->first : NULL;
}

void ids_free(JSContext *ctx, Table *ids) {
    for (size_t i = 0; i < ids->capacity; i++)
        js_free(ctx, ids->slots[i].value);
    table_free(ids);
}
