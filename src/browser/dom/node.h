/* The document tree. A parent and its children hold each other, so a tree lives and dies as a
 * whole, by the engine's cycle collector. Nothing here recurses: a tree may be of any depth.
 * Functions that fail leave an exception pending. */
#ifndef GYRE_BROWSER_DOM_NODE_H
#define GYRE_BROWSER_DOM_NODE_H

#include <gumbo.h>

#include "browser/dom/text.h"
#include "web/events/target.h"

typedef enum NodeType {
    NODE_ELEMENT = 1,
    NODE_ATTRIBUTE = 2, /* only a view; see attribute_nodes.js */
    NODE_TEXT = 3,
    NODE_CDATA = 4, /* HTML has none */
    NODE_INSTRUCTION = 7,
    NODE_COMMENT = 8,
    NODE_DOCUMENT = 9,
    NODE_DOCTYPE = 10,
    NODE_FRAGMENT = 11
} NodeType;

typedef enum NodeFlag {
    NODE_IN_PAGE = 1 << 0, /* its root, past any shadow roots, is the page's document */
    NODE_FOREIGN = 1 << 1, /* not HTML, so that its names keep their case */
    NODE_SVG = 1 << 2,
    NODE_MATHML = 1 << 3,
    NODE_CHECKED = 1 << 4,         /* or, of an option, selected */
    NODE_CHECKED_BY_HAND = 1 << 5, /* by a user or a script, so the attribute is ignored */
    NODE_INDETERMINATE = 1 << 6,
    NODE_BEING_CLICKED = 1 << 7,
    NODE_SUBMITTING = 1 << 8,
    NODE_TOGGLING = 1 << 9, /* a `toggle` event is queued */
    NODE_SCRIPT_STARTED = 1 << 10,
    NODE_SCRIPT_FORCED_ASYNC = 1 << 11,
    NODE_SCRIPT_OF_PARSER = 1 << 12,
    NODE_MAY_BE_CUSTOM = 1 << 13,
    NODE_CUSTOM = 1 << 14,    /* its constructor has returned */
    NODE_IN_SHADOW = 1 << 15, /* it is a shadow root, or its root is one */
    NODE_CLOSED = 1 << 16,
    NODE_DELEGATES_FOCUS = 1 << 17,
    NODE_SLOT_CHANGED = 1 << 18, /* a `slotchange` event is queued */
    /* Chromium makes an attribute of the `style` property only when one is asked for. Until then
     * it stays the last, and new attributes go before it. */
    NODE_STYLE_IS_LATE = 1 << 19,
    NODE_LOADING = 1 << 20, /* an image that has not yet arrived */
    /* Tags that Gumbo does not know. */
    NODE_SLOT = 1 << 21,
    NODE_DIALOG = 1 << 22
} NodeFlag;

/* As an element's flags. */
typedef enum Namespace {
    NAMESPACE_HTML = 0,
    NAMESPACE_OTHER = NODE_FOREIGN,
    NAMESPACE_SVG = NODE_FOREIGN | NODE_SVG,
    NAMESPACE_MATHML = NODE_FOREIGN | NODE_MATHML
} Namespace;

typedef struct Attribute {
    JSAtom name;
    JSValue value; /* a string */
} Attribute;

/* A cache of the node's nearest ancestor that a mutation observer watches. */
typedef struct Shortcut {
    struct DomNode *to;
    uint64_t era; /* the cache is valid while this equals the Dom's `shortcut_era` */
} Shortcut;

typedef struct DomNode {
    EventTarget target;
    NodeType type;
    unsigned flags; /* of NodeFlag */
    GumboTag tag;   /* GUMBO_TAG_UNKNOWN unless it is a known HTML element */
    JSAtom name, id;
    struct DomNode *parent, *first, *last, *previous, *next;
    uint32_t child_count, element_count, attribute_count;
    uint32_t lines_above; /* in the page, above its start tag; 0 unless the page's parser made it */
    Attribute *attributes;
    Link registrations; /* of mutation observers */
    Shortcut shortcut;
    JSValue owner; /* its document; null for a document */
    /* Its text. A template and its content hold each other here, as do a host and its shadow root.
     * A style sheet may hold its text, and an element of NAMESPACE_OTHER that namespace. */
    JSValue data;
    struct ControlState *control; /* see value.h; NULL until it is needed */
    struct StyleCache *styles;    /* see style/rules.h; likewise */
    JSValue views;                /* an object that keeps `childNodes`, `classList` and the like */
} DomNode;

/* All that the tree knows of the page around it. */
typedef struct DomHooks {
    /* A <script> has entered the page, or has been given text or a `src`. */
    bool (*script_changed)(JSContext *ctx, DomNode *element);
    /* An <img> has been given a `src`, or a <link> has entered the page. */
    bool (*asset_changed)(JSContext *ctx, DomNode *element);
    JSValue (*follow_link)(JSContext *ctx, DomNode *link);
    const char *(*url)(const Agent *agent);
    /* Against the `base_url`, or else that URL. Undefined if it is not valid. */
    JSValue (*resolve_url)(JSContext *ctx, JSValueConst reference);
} DomHooks;

/* What the nodes of one engine share. */
typedef struct Dom {
    const DomHooks *hooks;
    DomNode *document;       /* the page's */
    DomNode *templates;      /* the document of templates' contents, where nothing runs or loads */
    uint64_t version;        /* counts changes of the tree and its attributes, for live lists */
    uint64_t edits;          /* counts changes of texts and of the state of controls */
    uint64_t sheets_version; /* counts the style sheets that come and go */
    Table ids;               /* see ids.h */
    Table checked_radios;    /* see forms/radios.c */
    size_t registrations;    /* of all mutation observers */
    uint64_t shortcut_era;
    JSValue focused, hovered, modal; /* each an element, or null */
    JSValue current_script;
    JSValue base_url; /* see base_url.h; undefined without a <base> */
    const char *ready_state;
    char encoding[32];
    bool has_custom_elements, has_autofocus;
    bool has_form_attribute; /* some input has named its form, so the tree alone does not show its
                                group */
    JSValue reactions;       /* see reactions.h */
    uint32_t reaction_count;
    const Interface *interfaces[GUMBO_TAG_UNKNOWN]; /* by tag, once they have been looked up */
} Dom;

/* Makes the page's document. The rest may only be called after this. */
bool dom_install(JSContext *ctx, const DomHooks *hooks);
Dom *dom_of(JSContext *ctx);

/* The children or attributes of `node` have changed. */
void dom_note_change(JSContext *ctx, const DomNode *node);
/* Its text has, or its state as a control. */
void dom_note_edit(JSContext *ctx, const DomNode *node);

/* The caller owns one reference to a new node; see node_release(). `owner` is a document, and NULL
 * only for a document itself. Consumes `data`. */
DomNode *node_new(JSContext *ctx, DomNode *owner, NodeType type, JSValue data);
/* `name` is in lower case, unless the element is foreign. */
DomNode *element_new(JSContext *ctx, DomNode *owner, const char *name, Namespace space);
/* For shadow_attach(). */
DomNode *shadow_root_new(JSContext *ctx, DomNode *host);
DomNode *node_clone(JSContext *ctx, DomNode *root, DomNode *owner, bool deep);

/* NULL, with no exception, if `value` is not a node. */
DomNode *node_of(JSValueConst value);
/* NULL with a TypeError. */
DomNode *node_unwrap(JSContext *ctx, JSValueConst self);
DomNode *element_unwrap(JSContext *ctx, JSValueConst self);

/* A new reference to the node's object; null for NULL. */
static inline JSValue node_value(JSContext *ctx, const DomNode *node) {
    return node ? JS_DupValue(ctx, node->target.object) : JS_NULL;
}

/* A new node's own reference, or the exception that it failed with. */
static inline JSValue node_result(const DomNode *node) {
    return node ? node->target.object : JS_EXCEPTION;
}

static inline DomNode *node_retain(JSContext *ctx, DomNode *node) {
    return node_of(node_value(ctx, node));
}

/* Takes NULL. */
static inline void node_release(JSContext *ctx, DomNode *node) {
    if (node) JS_FreeValue(ctx, node->target.object);
}

static inline DomNode *node_document(DomNode *node) {
    return node->type == NODE_DOCUMENT ? node : node_of(node->owner);
}

static inline bool node_has_text(const DomNode *node) {
    return node->type == NODE_TEXT || node->type == NODE_COMMENT || node->type == NODE_INSTRUCTION;
}

static inline void node_set_flag(DomNode *node, unsigned flag, bool on) {
    node->flags = on ? node->flags | flag : node->flags & ~flag;
}

static inline Namespace element_namespace(const DomNode *element) {
    return (Namespace)(element->flags & (NAMESPACE_SVG | NAMESPACE_MATHML));
}

/* NULL unless it is a host. */
static inline DomNode *node_shadow(const DomNode *node) {
    return node->type == NODE_ELEMENT && node->tag != GUMBO_TAG_TEMPLATE && JS_IsObject(node->data)
               ? node_of(node->data)
               : NULL;
}

/* NULL unless it is a shadow root. */
static inline DomNode *node_host(const DomNode *node) {
    return node->type == NODE_FRAGMENT && node->flags & NODE_IN_SHADOW ? node_of(node->data) : NULL;
}

/* Where its markup's children are: a template keeps them in its content. */
static inline DomNode *node_inside(DomNode *node) {
    return node->tag == GUMBO_TAG_TEMPLATE ? node_of(node->data) : node;
}

/* The parent, or for a child of a template's content that template. */
static inline DomNode *node_outside(DomNode *node) {
    DomNode *host =
        node->parent && node->parent->type == NODE_FRAGMENT ? node_of(node->parent->data) : NULL;
    return host ? host : node->parent;
}

/* The next node in tree order that lies within `root`. */
DomNode *node_following(const DomNode *node, const DomNode *root);
/* The same, but a shadow tree comes between its host and the host's children. */
DomNode *node_following_deeply(const DomNode *node, const DomNode *root);

#define deep_subtree_for_each(node, root)                                                          \
    for (DomNode *node = (root); node; node = node_following_deeply(node, root))
#define descendants_for_each(node, root)                                                           \
    for (DomNode *node = (root)->first; node; node = node_following(node, root))
#define subtree_for_each(node, root)                                                               \
    for (DomNode *node = (root); node; node = node_following(node, root))

/* `node` itself if it is an element, else the nearest sibling in that direction that is. */
DomNode *element_at_or_after(DomNode *node);
DomNode *element_at_or_before(DomNode *node);
DomNode *element_parent(const DomNode *node);
/* Its topmost ancestor, which may be a shadow root. */
DomNode *node_root(DomNode *node);
/* `tags` are separated by spaces, and known to Gumbo. Takes NULL. */
bool element_is_one_of(const DomNode *node, const char *tags);
/* The nearest element with this tag among `node` and its ancestors. */
DomNode *element_closest(DomNode *node, GumboTag tag);
/* The document's `head` or `body`. */
DomNode *document_section(DomNode *document, GumboTag tag);
bool node_contains(const DomNode *ancestor, const DomNode *node);
/* Appends the text of all its descendants. */
void node_append_text(JSContext *ctx, DomNode *root, Bytes *text);

/* The bare pointer work, which tree.h builds on. The caller holds a reference to `node`. */
void node_link(DomNode *parent, DomNode *node, DomNode *before);
void node_unlink(JSRuntime *rt, DomNode *node);

#endif
