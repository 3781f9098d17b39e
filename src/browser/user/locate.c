#include "browser/user/locate.h"

#include <string.h>

#include "browser/dom/selector.h"
#include "browser/dom/shadow.h"
#include "engine/bind/values.h"

/* A piece that is no selector by itself matches nothing. */
static bool piece_matches(JSContext *ctx, const char *text, size_t size, DomNode *node) {
    if (node->type != NODE_ELEMENT) return false;
    char *piece = js_strndup(ctx, text, size);
    Selector *selector = piece ? selector_parse(ctx, piece, size) : NULL;
    js_free(ctx, piece);
    if (!selector) discard_exception(ctx);
    bool matches = selector && selector_matches(ctx, selector, node, dom_of(ctx)->document);
    selector_free(JS_GetRuntime(ctx), selector);
    return matches;
}

/* `text` has no comma. What follows one of its spaces may match in a shadow tree, and the rest
 * around that. */
static bool matches_across_trees(JSContext *ctx, const char *text, size_t size, DomNode *node) {
    if (piece_matches(ctx, text, size, node)) return true;
    for (size_t space = 1; node->flags & NODE_IN_SHADOW && space < size; space++) {
        if (text[space] != ' ' || !piece_matches(ctx, text + space, size - space, node)) continue;
        for (DomNode *outer = node; (outer = node_flat_parent(ctx, outer));)
            if (matches_across_trees(ctx, text, space, outer)) return true;
    }
    return false;
}

static DomNode *find_in_shadow_trees(JSContext *ctx, const char *text) {
    DomNode *document = dom_of(ctx)->document;
    bool is_list = strchr(text, ',') != NULL;
    for (DomNode *node = document; node; node = node_flat_following(ctx, node, document))
        if (node->flags & NODE_IN_SHADOW && !node_is_closed_to(node, document) &&
            (is_list ? piece_matches : matches_across_trees)(ctx, text, strlen(text), node))
            return node;
    return NULL;
}

bool locate_element(JSContext *ctx, const char *selector, DomNode **element) {
    DomNode *document = dom_of(ctx)->document;
    Selector *parsed = selector_parse(ctx, selector, strlen(selector));
    *element = NULL;
    if (!parsed) return false;
    *element = selector_find(ctx, parsed, document, document);
    selector_free(JS_GetRuntime(ctx), parsed);
    if (!*element) *element = find_in_shadow_trees(ctx, selector);
    return true;
}
