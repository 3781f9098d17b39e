/* The mixins ParentNode and ChildNode, and the ways to search below a node. */
#include <string.h>

#include "browser/dom/collection.h"
#include "browser/dom/ids.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/tree.h"

static DomNode *node_from_value(JSContext *ctx, DomNode *document, JSValueConst value) {
    DomNode *node = node_retain(ctx, node_of(value));
    return node ? node : node_new(ctx, document, NODE_TEXT, JS_ToString(ctx, value));
}

/* Nodes and strings as one node, with a reference. */
static DomNode *node_from_arguments(JSContext *ctx, DomNode *document, int argc,
                                    JSValueConst *argv) {
    if (argc == 1) return node_from_value(ctx, document, argv[0]);
    DomNode *fragment = node_new(ctx, document, NODE_FRAGMENT, JS_UNDEFINED);
    for (int i = 0; fragment && i < argc; i++) {
        DomNode *node = node_from_value(ctx, document, argv[i]);
        bool added = node && tree_insert(ctx, fragment, node, NULL);
        node_release(ctx, node);
        if (added) continue;
        node_release(ctx, fragment);
        return NULL;
    }
    return fragment;
}

enum {
    APPEND,
    PREPEND,
    REPLACE_CHILDREN,
    BEFORE,
    AFTER,
    REPLACE_WITH
};

static JSValue place_inside(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int how) {
    DomNode *parent = node_unwrap(ctx, self);
    DomNode *node = parent ? node_from_arguments(ctx, node_document(parent), argc, argv) : NULL;
    if (!node) return JS_EXCEPTION;
    DomNode *before = node_retain(ctx, how == PREPEND ? parent->first : NULL);
    bool done = how == REPLACE_CHILDREN ? tree_replace_all(ctx, parent, node)
                                        : tree_insert(ctx, parent, node, before);
    node_release(ctx, before);
    node_release(ctx, node);
    return done_if(done);
}

static bool is_among(const DomNode *node, int argc, JSValueConst *argv) {
    for (int i = 0; i < argc; i++)
        if (node_of(argv[i]) == node) return true;
    return false;
}

static JSValue place_beside(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int how) {
    DomNode *child = node_unwrap(ctx, self);
    if (!child || !child->parent) return done_if(child);
    /* The nearest sibling that is not itself about to move marks the place. */
    DomNode *mark = child;
    do
        mark = how == BEFORE ? mark->previous : mark->next;
    while (mark && is_among(mark, argc, argv));

    DomNode *parent = node_retain(ctx, child->parent);
    node_retain(ctx, mark);
    DomNode *node = node_from_arguments(ctx, node_document(parent), argc, argv);
    DomNode *before = node_retain(ctx, how != BEFORE ? mark : mark ? mark->next : parent->first);
    bool done = node && (how == REPLACE_WITH && child->parent == parent
                             ? tree_replace(ctx, parent, node, child)
                             : tree_insert(ctx, parent, node, before));
    node_release(ctx, node);
    node_release(ctx, before);
    node_release(ctx, mark);
    node_release(ctx, parent);
    return done_if(done);
}

static JSValue remove_self(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *node = node_unwrap(ctx, self);
    return done_if(node && tree_remove(ctx, node));
}

static JSValue make_children(JSContext *ctx, DomNode *node) {
    return collection_of_children(ctx, node, true);
}

enum {
    CHILDREN,
    COUNT,
    FIRST,
    LAST,
    PREVIOUS,
    NEXT
};

static JSValue get_elements(JSContext *ctx, JSValueConst self, int which) {
    DomNode *node = node_unwrap(ctx, self);
    if (!node) return JS_EXCEPTION;
    switch (which) {
    case CHILDREN:
        return node_view(ctx, node, "children", make_children);
    case COUNT:
        return JS_NewUint32(ctx, node->element_count);
    case FIRST:
        return node_value(ctx, element_at_or_after(node->first));
    case LAST:
        return node_value(ctx, element_at_or_before(node->last));
    case PREVIOUS:
        return node_value(ctx, element_at_or_before(node->previous));
    default:
        return node_value(ctx, element_at_or_after(node->next));
    }
}

static JSValue find_all(JSContext *ctx, const Selector *selector, DomNode *root) {
    Bytes found = {0};
    for (DomNode *node = root; (node = selector_find(ctx, selector, root, node));)
        bytes_append(&found, &node->target.object, sizeof(JSValue));
    size_t count = found.size / sizeof(JSValue);
    JSValue list = found.failed ? JS_ThrowOutOfMemory(ctx)
                                : collection_of_nodes(ctx, (JSValue *)found.data, count);
    bytes_free(&found);
    return list;
}

static DomNode *find_closest(JSContext *ctx, const Selector *selector, DomNode *element) {
    DomNode *node = element;
    while (node && !selector_matches(ctx, selector, node, element))
        node = element_parent(node);
    return node;
}

enum {
    QUERY,
    QUERY_ALL,
    MATCHES,
    CLOSEST
};

static JSValue query(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    size_t size;
    DomNode *node = how < MATCHES ? node_unwrap(ctx, self) : element_unwrap(ctx, self);
    if (!node || !require_arguments(ctx, "querySelector", argc, 1)) return JS_EXCEPTION;
    const char *text = JS_ToCStringLen(ctx, &size, argv[0]);
    Selector *selector = text ? selector_parse(ctx, text, size) : NULL;
    JS_FreeCString(ctx, text);
    if (!selector) return JS_EXCEPTION;
    JSValue result = how == QUERY       ? node_value(ctx, selector_find(ctx, selector, node, node))
                     : how == QUERY_ALL ? find_all(ctx, selector, node)
                     : how == MATCHES ? JS_NewBool(ctx, selector_matches(ctx, selector, node, node))
                                      : node_value(ctx, find_closest(ctx, selector, node));
    selector_free(JS_GetRuntime(ctx), selector);
    return result;
}

/* Escapes every ASCII character, so that a name stays a name. */
static void append_name(Bytes *selector, const char *name, size_t size) {
    for (size_t i = 0; i < size; i++)
        bytes_printf(selector, name[i] & 0x80 ? "%c" : "\\%x ", name[i]);
}

static void append_classes(Bytes *selector, const char *names) {
    while (*(names += strspn(names, HTML_SPACES))) {
        size_t size = strcspn(names, HTML_SPACES);
        bytes_append_text(selector, ".");
        append_name(selector, names, size);
        names += size;
    }
}

enum {
    BY_TAG,
    BY_CLASS
};

static JSValue get_live(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    DomNode *root = node_unwrap(ctx, self);
    const char *name = root ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!name) return JS_EXCEPTION;
    Bytes text = {0};
    if (how == BY_CLASS)
        append_classes(&text, name);
    else if (strcmp(name, "*") == 0)
        bytes_append_text(&text, name);
    else
        append_name(&text, name, strlen(name));
    if (text.size == 0) bytes_append_text(&text, ":not(*)");
    Selector *selector = selector_parse(ctx, bytes_text(&text), text.size);
    bytes_free(&text);
    JS_FreeCString(ctx, name);
    return selector ? collection_of_matches(ctx, root, selector) : JS_EXCEPTION;
}

static JSValue get_by_id(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *root = node_unwrap(ctx, self);
    JSAtom id = root ? atom_from_string(ctx, argv[0]) : JS_ATOM_NULL;
    if (id == JS_ATOM_NULL) return JS_EXCEPTION;
    DomNode *element = ids_find(ctx, root, id);
    JS_FreeAtom(ctx, id);
    return node_value(ctx, element);
}

static const JSCFunctionListEntry parent_members[] = {
    ATTRIBUTE_MAGIC("children", get_elements, NULL, CHILDREN),
    ATTRIBUTE_MAGIC("childElementCount", get_elements, NULL, COUNT),
    ATTRIBUTE_MAGIC("firstElementChild", get_elements, NULL, FIRST),
    ATTRIBUTE_MAGIC("lastElementChild", get_elements, NULL, LAST),
    METHOD_MAGIC("append", 0, place_inside, APPEND),
    METHOD_MAGIC("prepend", 0, place_inside, PREPEND),
    METHOD_MAGIC("replaceChildren", 0, place_inside, REPLACE_CHILDREN),
    METHOD_MAGIC("querySelector", 1, query, QUERY),
    METHOD_MAGIC("querySelectorAll", 1, query, QUERY_ALL),
    METHOD_MAGIC("getElementsByTagName", 1, get_live, BY_TAG),
    METHOD_MAGIC("getElementsByClassName", 1, get_live, BY_CLASS),
};

/* In a handler's attribute, these names stay the page's own variables. A document has the first
 * few. */
#define UNSCOPABLE(name) JS_PROP_BOOL_DEF(name, true, JS_PROP_C_W_E)
static const JSCFunctionListEntry unscopables[] = {
    UNSCOPABLE("append"), UNSCOPABLE("prepend"), UNSCOPABLE("replaceChildren"),
    UNSCOPABLE("before"), UNSCOPABLE("after"),   UNSCOPABLE("replaceWith"),
    UNSCOPABLE("remove"),
};

static const JSCFunctionListEntry root_members[] = {
    METHOD("getElementById", 1, get_by_id),
    JS_OBJECT_DEF("[Symbol.unscopables]", unscopables, 3, JS_PROP_CONFIGURABLE),
};

static const JSCFunctionListEntry element_members[] = {
    METHOD_MAGIC("matches", 1, query, MATCHES),
    METHOD_MAGIC("webkitMatchesSelector", 1, query, MATCHES),
    METHOD_MAGIC("closest", 1, query, CLOSEST),
    JS_OBJECT_DEF("[Symbol.unscopables]", unscopables, countof(unscopables), JS_PROP_CONFIGURABLE),
};

static const JSCFunctionListEntry child_members[] = {
    ATTRIBUTE_MAGIC("previousElementSibling", get_elements, NULL, PREVIOUS),
    ATTRIBUTE_MAGIC("nextElementSibling", get_elements, NULL, NEXT),
    METHOD_MAGIC("before", 0, place_beside, BEFORE),
    METHOD_MAGIC("after", 0, place_beside, AFTER),
    METHOD_MAGIC("replaceWith", 0, place_beside, REPLACE_WITH),
    METHOD("remove", 0, remove_self),
};

bool parent_node_mix_in(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return members_define(ctx, prototype, (Members)MEMBERS(parent_members)) &&
           members_define(ctx, prototype,
                          interface == &element_interface ? (Members)MEMBERS(element_members)
                                                          : (Members)MEMBERS(root_members));
}

bool child_node_mix_in(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return members_define(ctx, prototype, (Members)MEMBERS(child_members));
}
