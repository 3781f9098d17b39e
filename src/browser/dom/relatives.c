/* The ways from a node to others. */
#include "browser/dom/node.h"

DomNode *node_following(const DomNode *node, const DomNode *root) {
    if (node->first) return node->first;
    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

DomNode *node_following_deeply(const DomNode *node, const DomNode *root) {
    DomNode *next = node_shadow(node) ? node_shadow(node) : node->first;
    while (!next && node != root) {
        DomNode *host = node_host(node);
        next = host ? host->first : node->next;
        node = host ? host : node->parent;
    }
    return next;
}

DomNode *element_at_or_after(DomNode *node) {
    while (node && node->type != NODE_ELEMENT)
        node = node->next;
    return node;
}

DomNode *element_at_or_before(DomNode *node) {
    while (node && node->type != NODE_ELEMENT)
        node = node->previous;
    return node;
}

DomNode *element_parent(const DomNode *node) {
    return node->parent && node->parent->type == NODE_ELEMENT ? node->parent : NULL;
}

DomNode *node_root(DomNode *node) {
    while (node->parent)
        node = node->parent;
    return node;
}

bool element_is_one_of(const DomNode *node, const char *tags) {
    return node && node->tag != GUMBO_TAG_UNKNOWN &&
           words_include(tags, gumbo_normalized_tagname(node->tag));
}

DomNode *element_closest(DomNode *node, GumboTag tag) {
    while (node && node->tag != tag)
        node = node->parent;
    return node;
}

DomNode *document_section(DomNode *document, GumboTag tag) {
    DomNode *root = element_at_or_after(document->first);
    DomNode *section = root ? root->first : NULL;
    while (section && section->tag != tag)
        section = section->next;
    return section;
}

bool node_contains(const DomNode *ancestor, const DomNode *node) {
    if (!ancestor->first) return node == ancestor;
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

void node_append_text(JSContext *ctx, DomNode *root, Bytes *text) {
    descendants_for_each(node, root) {
        if (node->type == NODE_TEXT) bytes_append_string(ctx, text, node->data);
    }
}
