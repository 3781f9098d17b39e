/* ShadowRoot, and the members of other interfaces that lead to shadow trees and slots. */
#include <string.h>

#include "browser/dom/interfaces.h"
#include "browser/dom/shadow.h"
#include "engine/bind/objects.h"

static JSValue attach_shadow(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *host = element_unwrap(ctx, self);
    int delegates = host ? dictionary_get_flag(ctx, argv[0], "delegatesFocus") : -1;
    if (delegates < 0) return JS_EXCEPTION;
    Bytes mode = {0}, assignment = {0};
    bool read =
        bytes_append_value(ctx, &mode, dictionary_get(ctx, argv[0], "mode")) &&
        bytes_append_value(ctx, &assignment, dictionary_get(ctx, argv[0], "slotAssignment"));
    bool is_open = strcmp(bytes_text(&mode), "open") == 0;
    bool is_closed = strcmp(bytes_text(&mode), "closed") == 0;
    bool is_manual = strcmp(bytes_text(&assignment), "manual") == 0;
    bytes_free(&mode);
    bytes_free(&assignment);
    if (!read) return JS_EXCEPTION;
    if (!is_open && !is_closed) return JS_ThrowTypeError(ctx, "'mode' must be 'open' or 'closed'.");
    if (is_manual) return throw_error(ctx, NULL, "gyre does not support slotAssignment: 'manual'");
    DomNode *root = shadow_attach(
        ctx, host, (is_closed ? NODE_CLOSED : 0) | (delegates ? NODE_DELEGATES_FOCUS : 0));
    return root ? node_value(ctx, root) : JS_EXCEPTION;
}

static JSValue get_open_root(JSContext *ctx, JSValueConst self) {
    DomNode *host = element_unwrap(ctx, self);
    if (!host) return JS_EXCEPTION;
    DomNode *root = node_shadow(host);
    return node_value(ctx, root && !(root->flags & NODE_CLOSED) ? root : NULL);
}

JSValue node_get_open_slot(JSContext *ctx, JSValueConst self) {
    DomNode *node = node_unwrap(ctx, self);
    if (!node) return JS_EXCEPTION;
    DomNode *slot = node_assigned_slot(ctx, node);
    return node_value(ctx, slot && !(node_root(slot)->flags & NODE_CLOSED) ? slot : NULL);
}

static const JSCFunctionListEntry element_members[] = {
    METHOD("attachShadow", 1, attach_shadow),
    ATTRIBUTE("shadowRoot", get_open_root, NULL),
    ATTRIBUTE("assignedSlot", node_get_open_slot, NULL),
};
const Members shadow_host_members = MEMBERS(element_members);

enum {
    HOST,
    MODE,
    DELEGATES_FOCUS,
    ACTIVE
};

static JSValue get_attribute(JSContext *ctx, JSValueConst self, int which) {
    DomNode *root = node_of(self);
    if (!root || !node_host(root)) return throw_illegal_invocation(ctx, &shadow_root_interface);
    if (which == HOST) return node_value(ctx, node_host(root));
    if (which == MODE) return JS_NewString(ctx, root->flags & NODE_CLOSED ? "closed" : "open");
    if (which == DELEGATES_FOCUS) return JS_NewBool(ctx, root->flags & NODE_DELEGATES_FOCUS);
    DomNode *active = node_seen_from(node_of(dom_of(ctx)->focused), root);
    return node_value(ctx, node_contains(root, active) ? active : NULL);
}

static bool complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return scripted_members_define(ctx, prototype, "browser/dom/style/sheets",
                                   "styleSheets adoptedStyleSheets");
}

static const JSCFunctionListEntry root_members[] = {
    ATTRIBUTE_MAGIC("host", get_attribute, NULL, HOST),
    ATTRIBUTE_MAGIC("mode", get_attribute, NULL, MODE),
    ATTRIBUTE_MAGIC("delegatesFocus", get_attribute, NULL, DELEGATES_FOCUS),
    ATTRIBUTE_MAGIC("activeElement", get_attribute, NULL, ACTIVE),
    ATTRIBUTE("innerHTML", node_get_inner_html, node_set_inner_html),
};

const Interface shadow_root_interface = {"ShadowRoot", &fragment_interface,
                                         .members = MEMBERS(root_members), .complete = complete};
