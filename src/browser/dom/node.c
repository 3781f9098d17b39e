#include "browser/dom/node.h"

#include <string.h>

#include "browser/dom/activation.h"
#include "browser/dom/attributes.h"
#include "browser/dom/handlers.h"
#include "browser/dom/ids.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/outline.h"
#include "browser/dom/registration.h"
#include "browser/dom/shadow.h"
#include "browser/dom/style/rules.h"
#include "browser/dom/value.h"
#include "engine/bind/values.h"

static bool dom_init(JSContext *ctx, void *state) {
    Dom *dom = state;
    dom->focused = dom->hovered = dom->modal = dom->current_script = JS_NULL;
    dom->reactions = dom->base_url = JS_UNDEFINED;
    snprintf(dom->encoding, sizeof dom->encoding, "UTF-8");
    dom->shortcut_era = 1;
    dom->ready_state = "loading";
    return true;
}

static void dom_close(JSContext *ctx, void *state) {
    Dom *dom = state;
    ids_free(ctx, &dom->ids);
    table_free(&dom->checked_radios);
    JS_FreeValue(ctx, dom->reactions);
    JS_FreeValue(ctx, dom->hovered);
    JS_FreeValue(ctx, dom->modal);
    node_release(ctx, dom->templates);
    JS_FreeValue(ctx, dom->focused);
    JS_FreeValue(ctx, dom->current_script);
    JS_FreeValue(ctx, dom->base_url);
    node_release(ctx, dom->document);
}

static const StateType dom_state = {sizeof(Dom), dom_init, dom_close};

Dom *dom_of(JSContext *ctx) {
    return engine_state(ctx, &dom_state);
}

bool dom_install(JSContext *ctx, const DomHooks *hooks) {
    Dom *dom = dom_of(ctx);
    if (!dom) return false;
    dom->hooks = hooks;
    dom->document = node_new(ctx, NULL, NODE_DOCUMENT, JS_UNDEFINED);
    if (dom->document) dom->document->flags = NODE_IN_PAGE;
    return dom->document != NULL;
}

void dom_note_change(JSContext *ctx, const DomNode *node) {
    dom_of(ctx)->version++;
    if (node->flags & NODE_IN_PAGE) outline_note_change(ctx);
}

void dom_note_edit(JSContext *ctx, const DomNode *node) {
    dom_of(ctx)->edits++;
    if (node->flags & NODE_IN_PAGE) outline_note_change(ctx);
}

void node_link(DomNode *parent, DomNode *node, DomNode *before) {
    JS_DupValue(node->target.ctx, node->target.object);
    JS_DupValue(node->target.ctx, parent->target.object);
    node->parent = parent;
    node->next = before;
    node->previous = before ? before->previous : parent->last;
    *(node->previous ? &node->previous->next : &parent->first) = node;
    *(before ? &before->previous : &parent->last) = node;
    parent->child_count++;
    parent->element_count += node->type == NODE_ELEMENT;
}

void node_unlink(JSRuntime *rt, DomNode *node) {
    DomNode *parent = node->parent;
    *(node->previous ? &node->previous->next : &parent->first) = node->next;
    *(node->next ? &node->next->previous : &parent->last) = node->previous;
    node->parent = node->previous = node->next = NULL;
    parent->child_count--;
    parent->element_count -= node->type == NODE_ELEMENT;
    JS_FreeValueRT(rt, node->target.object);
    JS_FreeValueRT(rt, parent->target.object);
}

static void node_mark(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark) {
    DomNode *node = (DomNode *)target;
    if (node->parent) JS_MarkValue(rt, node->parent->target.object, mark);
    for (DomNode *child = node->first; child; child = child->next)
        JS_MarkValue(rt, child->target.object, mark);
    JS_MarkValue(rt, node->owner, mark);
    JS_MarkValue(rt, node->data, mark);
    JS_MarkValue(rt, node->views, mark);
    registrations_mark(rt, node, mark);
}

/* The collector finalizes a dead tree's nodes in any order, so each leaves no pointer to itself. */
static void node_finalize(JSRuntime *rt, EventTarget *target) {
    DomNode *node = (DomNode *)target;
    if (node->parent) node_unlink(rt, node);
    while (node->first)
        node_unlink(rt, node->first);
    registrations_free(rt, node);
    attributes_free(rt, node);
    style_cache_free(rt, node->styles);
    control_state_free(rt, node->control);
    JS_FreeAtomRT(rt, node->name);
    JS_FreeAtomRT(rt, node->id);
    JS_FreeValueRT(rt, node->owner);
    JS_FreeValueRT(rt, node->data);
    JS_FreeValueRT(rt, node->views);
}

static EventTarget *node_event_parent(JSContext *ctx, EventTarget *target, const Event *event) {
    DomNode *node = (DomNode *)target;
    DomNode *slot = node_assigned_slot(ctx, node), *host = node_host(node);
    if (node->parent && control_blocks_event(ctx, node->parent, event)) return NULL;
    if (node->parent) return slot ? &slot->target : &node->parent->target;
    if (host) {
        bool began_inside = node_contains(node, (DomNode *)event_first_stop(event)->at);
        return event->flags & EVENT_COMPOSED || !began_inside ? &host->target : NULL;
    }
    bool reaches_window = node->flags & NODE_IN_PAGE && !event_is(ctx, event, "load");
    return reaches_window ? target_global(ctx) : NULL;
}

static EventTarget *node_stand_in(EventTarget *target, EventTarget *observer) {
    DomNode *outside = observer ? node_of(observer->object) : NULL;
    return &node_seen_from((DomNode *)target, outside)->target;
}

static bool node_hides(EventTarget *target, EventTarget *observer) {
    return node_is_closed_to((DomNode *)target, node_of(observer->object));
}

/* Chromium keeps the events of a form from another form that holds it. */
static bool node_absorbs(JSContext *ctx, EventTarget *target, const Event *event) {
    return ((DomNode *)target)->tag == GUMBO_TAG_FORM &&
           (event_is(ctx, event, "submit") || event_is(ctx, event, "reset"));
}

static bool node_scrolls(JSContext *ctx, EventTarget *target) {
    DomNode *node = (DomNode *)target;
    return node->type == NODE_DOCUMENT || node->tag == GUMBO_TAG_HTML ||
           node->tag == GUMBO_TAG_BODY;
}

static void node_describe(JSContext *ctx, EventTarget *target, Bytes *name) {
    DomNode *node = (DomNode *)target;
    if (node->type == NODE_ELEMENT)
        bytes_append_atom(ctx, name, node->name);
    else
        bytes_append_text(name, node->type == NODE_DOCUMENT ? "document" : "node");
    if (node->id == JS_ATOM_NULL) return;
    bytes_append_text(name, "#");
    bytes_append_atom(ctx, name, node->id);
}

static const TargetType node_type = {
    .interface = &node_interface,
    .size = sizeof(DomNode),
    .mark = node_mark,
    .finalize = node_finalize,
    .parent = node_event_parent,
    .stand_in = node_stand_in,
    .hides_from = node_hides,
    .absorbs = node_absorbs,
    .dispatch = activation_dispatch,
    .compile_handler = handler_compile,
    .scrolls = node_scrolls,
    .describe = node_describe,
};

static DomNode *node_make(JSContext *ctx, DomNode *owner, NodeType type,
                          const Interface *interface) {
    JSValueConst prototype = interface_prototype(ctx, interface);
    DomNode *node = target_new(ctx, &node_type, prototype);
    if (!node) return NULL;
    node->type = type;
    node->tag = GUMBO_TAG_UNKNOWN;
    node->owner = node_value(ctx, owner);
    node->data = node->views = JS_UNDEFINED;
    list_init(&node->registrations);
    return node;
}

DomNode *node_new(JSContext *ctx, DomNode *owner, NodeType type, JSValue data) {
    DomNode *node =
        JS_IsException(data) ? NULL : node_make(ctx, owner, type, interface_for_node(type));
    if (node)
        node->data = data;
    else
        JS_FreeValue(ctx, data);
    return node;
}

DomNode *shadow_root_new(JSContext *ctx, DomNode *host) {
    DomNode *root = node_make(ctx, node_document(host), NODE_FRAGMENT, &shadow_root_interface);
    if (!root) return NULL;
    root->flags = NODE_IN_SHADOW;
    root->data = node_value(ctx, host);
    return root;
}

static JSValue content_new(JSContext *ctx, DomNode *template) {
    Dom *dom = dom_of(ctx);
    if (!dom->templates) dom->templates = node_new(ctx, NULL, NODE_DOCUMENT, JS_UNDEFINED);
    if (!dom->templates) return JS_EXCEPTION;
    return node_result(node_new(ctx, dom->templates, NODE_FRAGMENT, node_value(ctx, template)));
}

static unsigned flags_of_unknown_tag(const char *name) {
    if (strchr(name, '-')) return NODE_MAY_BE_CUSTOM;
    if (strcmp(name, "slot") == 0) return NODE_SLOT;
    return strcmp(name, "dialog") == 0 ? NODE_DIALOG : 0;
}

DomNode *element_new(JSContext *ctx, DomNode *owner, const char *name, Namespace space) {
    GumboTag tag = space == NAMESPACE_HTML ? gumbo_tag_enum(name) : GUMBO_TAG_UNKNOWN;
    DomNode *element =
        node_make(ctx, owner, NODE_ELEMENT, interface_for_element(dom_of(ctx), name, tag, space));
    if (!element) return NULL;
    element->tag = tag;
    element->name = JS_NewAtom(ctx, name);
    element->flags = space == NAMESPACE_HTML ? flags_of_unknown_tag(name) : space;
    if (tag == GUMBO_TAG_SCRIPT) element->flags = NODE_SCRIPT_FORCED_ASYNC;
    if (tag == GUMBO_TAG_TEMPLATE) element->data = content_new(ctx, element);
    if (element->name != JS_ATOM_NULL && !JS_IsException(element->data)) return element;
    node_release(ctx, element);
    return NULL;
}

DomNode *node_of(JSValueConst value) {
    EventTarget *target = target_of_object(value);
    return target && target->type == &node_type ? (DomNode *)target : NULL;
}

DomNode *node_unwrap(JSContext *ctx, JSValueConst self) {
    return target_unwrap(ctx, self, &node_type);
}

DomNode *element_unwrap(JSContext *ctx, JSValueConst self) {
    DomNode *node = node_of(self);
    if (node && node->type == NODE_ELEMENT) return node;
    throw_illegal_invocation(ctx, &element_interface);
    return NULL;
}
