/* What the document's scripted members cannot do through its public ones. */
#include "agent/agent.h"
#include "browser/dom/base_url.h"
#include "browser/dom/builder.h"
#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/rendering.h"
#include "browser/dom/shadow.h"
#include "engine/bind/values.h"

static JSValue parse_fragment(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *context = node_argument(ctx, argv[0]);
    DomNode *fragment = context ? fragment_parse(ctx, context, argv[1]) : NULL;
    if (fragment && JS_ToBool(ctx, argv[2])) {
        descendants_for_each(node, fragment) node->flags &= ~NODE_SCRIPT_STARTED;
        reactions_run(ctx);
    }
    return node_result(fragment);
}

static JSValue parse_document(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = node_new(ctx, NULL, NODE_DOCUMENT, JS_UNDEFINED);
    if (!document) return JS_EXCEPTION;
    Bytes text = {0};
    Builder builder = {0};
    bytes_append_string(ctx, &text, argv[0]);
    bool built = builder_start(ctx, &builder, document, &text) && builder_run(ctx, &builder);
    builder_free(ctx, &builder);
    bytes_free(&text);
    if (!built) node_release(ctx, document);
    return node_result(built ? document : NULL);
}

static JSValue assigned_nodes(JSContext *ctx, DomNode *slot) {
    JSValue nodes = JS_NewArray(ctx);
    uint32_t count = 0;
    for (DomNode *node = NULL; (node = slot_next_assigned(ctx, slot, node));)
        array_put(ctx, &nodes, count++, node_value(ctx, node));
    return nodes;
}

enum {
    HELD,
    ASSIGNED,
    FLAT_PARENT,
    IS_RENDERED,
    IS_LOADING,
    IS_FORCED,
    UNFORCE,
    MARK_CUSTOM
};

static JSValue use_element(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int how) {
    DomNode *element = element_unwrap(ctx, argv[0]);
    if (!element) return JS_EXCEPTION;
    switch (how) {
    case HELD:
        return JS_DupValue(ctx, element->data);
    case ASSIGNED:
        return assigned_nodes(ctx, element);
    case FLAT_PARENT: {
        DomNode *parent = node_flat_parent(ctx, element);
        return node_value(ctx, parent && parent->type == NODE_ELEMENT ? parent : NULL);
    }
    case IS_RENDERED:
        return JS_NewBool(ctx, element_is_rendered(ctx, element));
    case IS_LOADING:
        return JS_NewBool(ctx, element->flags & NODE_LOADING);
    case IS_FORCED:
        return JS_NewBool(ctx, element->flags & NODE_SCRIPT_FORCED_ASYNC);
    case UNFORCE:
        element->flags &= ~NODE_SCRIPT_FORCED_ASYNC;
        return JS_UNDEFINED;
    default:
        element->flags |= NODE_CUSTOM;
        return JS_UNDEFINED;
    }
}

static JSValue create_plain_element(JSContext *ctx, JSValueConst self, int argc,
                                    JSValueConst *argv) {
    const char *name = JS_ToCString(ctx, argv[0]);
    DomNode *element = name ? element_new(ctx, dom_of(ctx)->document, name, NAMESPACE_HTML) : NULL;
    JS_FreeCString(ctx, name);
    return node_result(element);
}

/* With a name, only the elements of that name. */
static JSValue find_candidates(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *root = node_argument(ctx, argv[0]);
    if (!root) return JS_EXCEPTION;
    JSAtom name = JS_IsString(argv[1]) ? JS_ValueToAtom(ctx, argv[1]) : JS_ATOM_NULL;
    JSValue found = JS_NewArray(ctx);
    uint32_t count = 0;
    deep_subtree_for_each(node, root) {
        if (node->flags & NODE_MAY_BE_CUSTOM && (!name || node->name == name))
            array_put(ctx, &found, count++, node_value(ctx, node));
    }
    JS_FreeAtom(ctx, name);
    return found;
}

enum {
    VERSION,
    SET_MODAL,
    WATCH_CUSTOM,
    FOCUSED,
    ENCODING,
    BASE_URL,
    URL
};

static JSValue use_page(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    Dom *dom = dom_of(ctx);
    switch (how) {
    case VERSION:
        return JS_NewInt64(ctx,
                           (int64_t)(dom->version + (JS_ToBool(ctx, argv[0]) ? dom->edits : 0)));
    case FOCUSED:
        return JS_DupValue(ctx, dom->focused);
    case ENCODING:
        return JS_NewString(ctx, dom->encoding);
    case BASE_URL:
        return base_url_get(ctx, dom->hooks->url(agent_of(ctx)));
    case URL:
        return JS_NewString(ctx, dom->hooks->url(agent_of(ctx)));
    case SET_MODAL:
        value_replace(ctx, &dom->modal, JS_DupValue(ctx, argv[0]));
        break;
    default:
        dom->has_custom_elements = true;
    }
    dom->version++;
    return JS_UNDEFINED;
}

static JSValue resolve_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return dom_of(ctx)->hooks->resolve_url(ctx, argv[0]);
}

static const JSCFunctionListEntry members[] = {
    JS_PROP_STRING_DEF("HANDLERS_OF_BODY", HANDLERS_OF_BODY, 0),
    JS_CFUNC_DEF("resolveUrl", 1, resolve_url),
    JS_CFUNC_DEF("createPlainElement", 1, create_plain_element),
    JS_CFUNC_DEF("findCandidates", 2, find_candidates),
    JS_CFUNC_DEF("parseFragment", 3, parse_fragment),
    JS_CFUNC_DEF("parseDocument", 1, parse_document),
    JS_CFUNC_MAGIC_DEF("pageUrl", 0, use_page, URL),
    JS_CFUNC_MAGIC_DEF("baseUrl", 0, use_page, BASE_URL),
    JS_CFUNC_MAGIC_DEF("pageEncoding", 0, use_page, ENCODING),
    JS_CFUNC_MAGIC_DEF("focusedElement", 0, use_page, FOCUSED),
    JS_CFUNC_MAGIC_DEF("version", 1, use_page, VERSION),
    JS_CFUNC_MAGIC_DEF("setModal", 1, use_page, SET_MODAL),
    JS_CFUNC_MAGIC_DEF("watchCustomElements", 0, use_page, WATCH_CUSTOM),
    JS_CFUNC_MAGIC_DEF("heldBy", 1, use_element, HELD),
    JS_CFUNC_MAGIC_DEF("assignedNodes", 1, use_element, ASSIGNED),
    JS_CFUNC_MAGIC_DEF("flatParent", 1, use_element, FLAT_PARENT),
    JS_CFUNC_MAGIC_DEF("isRendered", 1, use_element, IS_RENDERED),
    JS_CFUNC_MAGIC_DEF("isLoading", 1, use_element, IS_LOADING),
    JS_CFUNC_MAGIC_DEF("isForcedAsync", 1, use_element, IS_FORCED),
    JS_CFUNC_MAGIC_DEF("followAsyncAttribute", 1, use_element, UNFORCE),
    JS_CFUNC_MAGIC_DEF("markCustom", 1, use_element, MARK_CUSTOM),
};

JSValue dom_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
