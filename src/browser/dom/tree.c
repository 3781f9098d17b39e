#include "browser/dom/tree.h"

#include "browser/dom/base_url.h"
#include "browser/dom/focus.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/forms/select.h"
#include "browser/dom/ids.h"
#include "browser/dom/mutation.h"
#include "browser/dom/reactions.h"
#include "browser/dom/registration.h"
#include "browser/dom/shadow.h"
#include "browser/dom/style/rules.h"
#include "engine/bind/values.h"
#include "web/dom_exception.h"

/* One change of a parent's children, as its observers will see it. */
typedef struct Change {
    JSContext *ctx;
    DomNode *parent;
    Bytes added, removed; /* of DomNode *, each with a reference */
    Bytes loaders; /* likewise: the scripts, links and adopted images that have entered the page */
    bool is_part;  /* of another change, which has yet to make the tree whole */
    bool moves_base; /* a <base> has entered or left the page */
    bool failed;
} Change;

static void change_note(Change *change, Bytes *nodes, DomNode *node) {
    bytes_append(nodes, &node, sizeof(DomNode *));
    if (!nodes->failed) {
        node_retain(change->ctx, node);
    } else if (!change->failed) {
        JS_ThrowOutOfMemory(change->ctx);
        change->failed = true;
    }
}

static NodeRun run_of(const Bytes *nodes) {
    return (NodeRun){(DomNode **)nodes->data, nodes->size / sizeof(DomNode *)};
}

static void nodes_release(JSContext *ctx, Bytes *nodes) {
    NodeRun run = run_of(nodes);
    for (size_t i = 0; i < run.count; i++)
        node_release(ctx, run.nodes[i]);
    bytes_free(nodes);
}

static void note_sheet(Dom *dom, const DomNode *node) {
    if (node->tag == GUMBO_TAG_STYLE || node->tag == GUMBO_TAG_LINK) dom->sheets_version++;
}

static void note_text(JSContext *ctx, DomNode *parent) {
    if (parent && parent->tag == GUMBO_TAG_STYLE) sheet_set_text(ctx, parent, JS_UNDEFINED);
}

static void mark_in_shadow(DomNode *root, bool is_in_shadow) {
    if (is_in_shadow == !!(root->flags & NODE_IN_SHADOW)) return;
    subtree_for_each(node, root) node_set_flag(node, NODE_IN_SHADOW, is_in_shadow);
}

static void change_remove(Change *change, DomNode *node) {
    JSContext *ctx = change->ctx;
    Dom *dom = dom_of(ctx);
    change_note(change, &change->removed, node);
    if (change->failed) return;
    change->failed = !mutation_keep_watching(ctx, node);
    if (node->flags & NODE_IN_PAGE) {
        deep_subtree_for_each(leaving, node) {
            note_sheet(dom, leaving);
            change->moves_base |= base_url_is_set_by(ctx, leaving);
            leaving->flags &= ~NODE_IN_PAGE;
            ids_remove(ctx, leaving);
            if (leaving->tag == GUMBO_TAG_INPUT) radio_note_move(ctx, leaving);
            change->failed |= !reactions_note_move(ctx, leaving);
            if (leaving == node_of(dom->focused)) value_replace(ctx, &dom->focused, JS_NULL);
        }
    }
    node_unlink(JS_GetRuntime(ctx), node);
    mark_in_shadow(node, false);
    watched_ancestors_forget(ctx, node);
}

static void change_remove_all(Change *change) {
    while (change->parent->first && !change->failed)
        change_remove(change, change->parent->first);
}

static void give_to(JSContext *ctx, DomNode *document, DomNode *root) {
    if (node_document(root) == document) return;
    deep_subtree_for_each(node, root) value_replace(ctx, &node->owner, node_value(ctx, document));
}

static void change_enter_page(Change *change, DomNode *node, bool is_adopted) {
    JSContext *ctx = change->ctx;
    node->flags |= NODE_IN_PAGE;
    change->failed |= !ids_add(ctx, node) || !reactions_note_move(ctx, node);
    note_sheet(dom_of(ctx), node);
    change->moves_base |= base_url_is_set_by(ctx, node);
    if (node->tag == GUMBO_TAG_INPUT) radio_note_move(ctx, node);
    if (node->tag == GUMBO_TAG_SCRIPT || node->tag == GUMBO_TAG_LINK ||
        (node->tag == GUMBO_TAG_IMG && is_adopted))
        change_note(change, &change->loaders, node);
}

/* Links the nodes that change_take() has gathered. */
static void change_insert(Change *change, DomNode *before) {
    NodeRun added = run_of(&change->added);
    DomNode *parent = change->parent;
    for (size_t i = 0; i < added.count && !change->failed; i++) {
        DomNode *root = added.nodes[i];
        bool is_adopted = node_document(root) != node_document(parent);
        give_to(change->ctx, node_document(parent), root);
        node_link(parent, root, before);
        mark_in_shadow(root, parent->flags & NODE_IN_SHADOW);
        watched_ancestors_forget(change->ctx, root);
        if (!(parent->flags & NODE_IN_PAGE)) continue;
        deep_subtree_for_each(node, root) change_enter_page(change, node, is_adopted);
    }
}

/* Scripts run last, when the tree is whole again. */
static bool change_finish(Change *change, DomNode *previous, DomNode *next) {
    JSContext *ctx = change->ctx;
    const DomHooks *hooks = dom_of(ctx)->hooks;
    NodeRun added = run_of(&change->added), removed = run_of(&change->removed);
    dom_note_change(ctx, change->parent);
    note_text(ctx, change->parent);
    select_note_children(ctx, change->parent, added);
    bool done = !change->failed && (!change->moves_base || base_url_update(ctx)) &&
                (added.count + removed.count == 0 ||
                 mutation_note_children(ctx, change->parent, added, removed, previous, next)) &&
                slots_note_children(ctx, change->parent, removed) &&
                slots_note_children(ctx, change->parent, added);
    if (done && added.count && change->parent->tag == GUMBO_TAG_SCRIPT)
        done = hooks->script_changed(ctx, change->parent);
    NodeRun loaders = run_of(&change->loaders);
    for (size_t i = 0; done && i < loaders.count; i++) {
        DomNode *node = loaders.nodes[i];
        done = (node->tag == GUMBO_TAG_SCRIPT ? hooks->script_changed : hooks->asset_changed)(ctx,
                                                                                              node);
    }

    if (done && !change->is_part) reactions_run(ctx);

    nodes_release(ctx, &change->added);
    nodes_release(ctx, &change->removed);
    nodes_release(ctx, &change->loaders);
    node_release(ctx, change->parent);
    return done;
}

static Change change_begin(JSContext *ctx, DomNode *parent) {
    return (Change){ctx, node_retain(ctx, parent)};
}

static bool take_from_parent(JSContext *ctx, DomNode *node, bool is_part) {
    if (!node->parent) return true;
    DomNode *previous = node->previous, *next = node->next;
    Change change = change_begin(ctx, node->parent);
    change.is_part = is_part;
    change_remove(&change, node);
    return change_finish(&change, previous, next);
}

/* Takes a node, or a fragment's children, from where they are. */
static void change_take(Change *change, DomNode *node) {
    if (node->type != NODE_FRAGMENT) {
        change_note(change, &change->added, node);
        change->failed = change->failed || !take_from_parent(change->ctx, node, true);
        return;
    }
    for (DomNode *child = node->first; child; child = child->next)
        change_note(change, &change->added, child);
    Change emptying = change_begin(change->ctx, node);
    emptying.is_part = true;
    if (!change->failed) change_remove_all(&emptying);
    change->failed |= !change_finish(&emptying, NULL, NULL);
}

/* Counts a template as the parent of its content, and a host as that of its shadow root. */
static bool encloses(DomNode *node, DomNode *inner) {
    if (inner->flags & ~node->flags & NODE_IN_PAGE) return false;
    if (!node->first && !JS_IsObject(node->data)) return node == inner;
    while (inner && inner != node)
        inner = inner->type == NODE_FRAGMENT ? node_of(inner->data) : inner->parent;
    return inner != NULL;
}

static bool suits_document(DomNode *document, DomNode *node, uint32_t elements_leaving) {
    uint32_t elements =
        node->type == NODE_FRAGMENT ? node->element_count : node->type == NODE_ELEMENT;
    return node->type != NODE_TEXT && document->element_count - elements_leaving + elements <= 1;
}

static bool check_insertion(JSContext *ctx, DomNode *parent, DomNode *node, DomNode *child,
                            uint32_t elements_leaving) {
    const char *name = "HierarchyRequestError", *problem = NULL;
    if (node_has_text(parent) || parent->type == NODE_DOCTYPE) {
        problem = "This node type does not support this method.";
    } else if (encloses(node, parent)) {
        problem = "The new child element contains the parent.";
    } else if (child && child->parent != parent) {
        name = "NotFoundError";
        problem = "The reference node is not a child of this node.";
    } else if (node->type == NODE_DOCUMENT ||
               (parent->type == NODE_DOCUMENT ? !suits_document(parent, node, elements_leaving)
                                              : node->type == NODE_DOCTYPE)) {
        problem = "A node of this type may not be inserted here.";
    }
    if (problem) throw_dom_exception(ctx, name, "%s", problem);
    return !problem;
}

/* Chromium takes the focus from what is about to leave its place, before anything has changed.
 * True if listeners may have run, and so undone what has been checked. */
static bool blur_within(JSContext *ctx, DomNode *leaving) {
    DomNode *focused =
        leaving && leaving->flags & NODE_IN_PAGE ? node_of(dom_of(ctx)->focused) : NULL;
    if (!focused || !node_contains(leaving, node_seen_from(focused, leaving))) return false;
    focus_move(ctx, NULL);
    return true;
}

bool tree_remove(JSContext *ctx, DomNode *node) {
    DomNode *parent = node_retain(ctx, node->parent);
    bool was_moved = parent && blur_within(ctx, node) && node->parent != parent;
    node_release(ctx, parent);
    if (was_moved)
        throw_dom_exception(ctx, "NotFoundError",
                            "The node to be removed is no longer a child of "
                            "this node. Perhaps it was moved in a 'blur' event handler?");
    return !was_moved && take_from_parent(ctx, node, false);
}

bool tree_insert(JSContext *ctx, DomNode *parent, DomNode *node, DomNode *before) {
    if (!check_insertion(ctx, parent, node, before, 0)) return false;
    if (blur_within(ctx, node) && !check_insertion(ctx, parent, node, before, 0)) return false;
    if (before == node) before = node->next;
    Change change = change_begin(ctx, parent);
    change_take(&change, node);
    DomNode *previous = before ? before->previous : parent->last;
    change_insert(&change, before);
    return change_finish(&change, previous, before);
}

bool tree_replace(JSContext *ctx, DomNode *parent, DomNode *node, DomNode *old) {
    uint32_t leaving = old->type == NODE_ELEMENT;
    if (!check_insertion(ctx, parent, node, old, leaving)) return false;
    if ((blur_within(ctx, node) || blur_within(ctx, old)) &&
        !check_insertion(ctx, parent, node, old, leaving))
        return false;
    if (node == old) return tree_insert(ctx, parent, node, old);
    Change change = change_begin(ctx, parent);
    change_take(&change, node);
    DomNode *previous = old->previous, *next = old->next;
    change_remove(&change, old);
    change_insert(&change, next);
    return change_finish(&change, previous, next);
}

bool tree_replace_all(JSContext *ctx, DomNode *parent, DomNode *node) {
    if (node && !check_insertion(ctx, parent, node, NULL, parent->element_count)) return false;
    bool keeps_focus = parent == node_seen_from(node_of(dom_of(ctx)->focused), parent);
    if (((!keeps_focus && blur_within(ctx, parent)) || blur_within(ctx, node)) && node &&
        !check_insertion(ctx, parent, node, NULL, parent->element_count))
        return false;
    Change change = change_begin(ctx, parent);
    change_remove_all(&change);
    if (node) change_take(&change, node);
    change_insert(&change, NULL);
    return change_finish(&change, NULL, NULL);
}

bool tree_set_data(JSContext *ctx, DomNode *node, JSValue text) {
    if (JS_IsException(text)) return false;
    bool noted = mutation_note_data(ctx, node, node->data);
    value_replace(ctx, &node->data, text);
    dom_note_edit(ctx, node);
    note_text(ctx, node->parent);
    return noted;
}

bool tree_adopt(JSContext *ctx, DomNode *document, DomNode *node) {
    if (!tree_remove(ctx, node)) return false;
    give_to(ctx, document, node);
    return true;
}
