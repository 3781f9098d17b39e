/* Element and HTMLElement. */
#include <string.h>

#include "browser/dom/activation.h"
#include "browser/dom/attributes.h"
#include "browser/dom/builder.h"
#include "browser/dom/focus.h"
#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/serialize.h"
#include "browser/dom/tree.h"
#include "web/dom_exception.h"

static JSAtom attribute_name(JSContext *ctx, const DomNode *element, JSValueConst value,
                             bool checked) {
    const char *text = JS_ToCString(ctx, value);
    if (!text) return JS_ATOM_NULL;
    JSAtom atom = JS_ATOM_NULL;
    if (checked && (!*text || strpbrk(text, HTML_SPACES "/=>"))) {
        throw_dom_exception(ctx, "InvalidCharacterError", "'%s' is not a valid attribute name.",
                            text);
    } else {
        Bytes name = {0};
        bytes_append_text(&name, text);
        if (!(element->flags & NODE_FOREIGN)) bytes_to_lower_case(&name);
        atom = JS_NewAtom(ctx, bytes_text(&name));
        bytes_free(&name);
    }
    JS_FreeCString(ctx, text);
    return atom;
}

enum {
    GET,
    HAS,
    SET,
    REMOVE
};

static JSValue use_attribute(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int how) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element || (how == SET && !require_arguments(ctx, "setAttribute", argc, 2)))
        return JS_EXCEPTION;
    JSAtom name = attribute_name(ctx, element, argv[0], how == SET);
    if (name == JS_ATOM_NULL) return JS_EXCEPTION;
    JSValue result;
    if (how == GET) {
        result = JS_DupValue(ctx, attribute_get(element, name));
    } else if (how == HAS) {
        result = JS_NewBool(ctx, !JS_IsNull(attribute_get(element, name)));
    } else {
        JSValue value = how == SET ? JS_ToString(ctx, argv[1]) : JS_NULL;
        result = done_if(!JS_IsException(value) && attribute_set(ctx, element, name, value));
        JS_FreeValue(ctx, value);
    }
    JS_FreeAtom(ctx, name);
    return result;
}

static JSValue attribute_names(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    JSValue names = JS_NewArray(ctx);
    for (uint32_t i = 0; i < element->attribute_count; i++)
        array_put(ctx, &names, i, JS_AtomToString(ctx, element->attributes[i].name));
    return names;
}

enum {
    ID,
    CLASS
};
static const char *const reflected[] = {[ID] = "id", [CLASS] = "class"};

static JSValue get_reflected(JSContext *ctx, JSValueConst self, int which) {
    DomNode *element = element_unwrap(ctx, self);
    return element ? text_argument(ctx, attribute_named(ctx, element, reflected[which]))
                   : JS_EXCEPTION;
}

static JSValue set_reflected(JSContext *ctx, JSValueConst self, JSValueConst value, int which) {
    DomNode *element = element_unwrap(ctx, self);
    return done_if(element &&
                   attribute_set_named(ctx, element, reflected[which], JS_ToString(ctx, value)));
}

static JSValue get_local_name(JSContext *ctx, JSValueConst self) {
    DomNode *element = element_unwrap(ctx, self);
    return element ? JS_AtomToString(ctx, element->name) : JS_EXCEPTION;
}

enum {
    INNER,
    OUTER
};

static JSValue get_html(JSContext *ctx, JSValueConst self, int which) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    return which == INNER ? serialize_children(ctx, element) : serialize_node(ctx, element);
}

static JSValue set_html(JSContext *ctx, JSValueConst self, JSValueConst value, int which) {
    DomNode *element = element_unwrap(ctx, self);
    JSValue html = element ? text_argument(ctx, value) : JS_EXCEPTION;
    if (JS_IsException(html)) return html;
    DomNode *context = node_retain(ctx, which == INNER ? element : element->parent);
    DomNode *fragment = context ? fragment_parse(ctx, context, html) : NULL;
    bool done = !context;
    if (fragment)
        done = which == INNER ? tree_replace_all(ctx, node_inside(element), fragment)
                              : tree_replace(ctx, context, fragment, element);
    node_release(ctx, fragment);
    node_release(ctx, context);
    JS_FreeValue(ctx, html);
    return done_if(done);
}

// clang-format off
static const char *const element_scripted[] = {
    "classList", "style", "attributes", "hasAttributes", "toggleAttribute", "insertAdjacentElement",
    "insertAdjacentText", "insertAdjacentHTML", "animate", "attachShadow", "getBoundingClientRect",
    "clientWidth", "clientHeight", "scrollHeight", "scrollIntoView",
    NULL};
static const char *const html_element_scripted[] = {
    "dataset", "innerText", "title", "lang", "dir", "hidden", "tabIndex", "offsetWidth",
    "offsetHeight", NULL};
// clang-format on

static bool element_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return parent_node_mix_in(ctx, interface, prototype) &&
           child_node_mix_in(ctx, interface, prototype) &&
           scripted_members_define(ctx, prototype, "browser/dom/elements", element_scripted);
}

static const JSCFunctionListEntry element_members[] = {
    ATTRIBUTE("tagName", node_get_name, NULL),
    ATTRIBUTE("localName", get_local_name, NULL),
    ATTRIBUTE_MAGIC("id", get_reflected, set_reflected, ID),
    ATTRIBUTE_MAGIC("className", get_reflected, set_reflected, CLASS),
    ATTRIBUTE_MAGIC("innerHTML", get_html, set_html, INNER),
    ATTRIBUTE_MAGIC("outerHTML", get_html, set_html, OUTER),
    METHOD_MAGIC("getAttribute", 1, use_attribute, GET),
    METHOD_MAGIC("hasAttribute", 1, use_attribute, HAS),
    METHOD_MAGIC("setAttribute", 2, use_attribute, SET),
    METHOD_MAGIC("removeAttribute", 1, use_attribute, REMOVE),
    METHOD("getAttributeNames", 0, attribute_names),
};

const Interface element_interface = {
    .name = "Element",
    .parent = &node_interface,
    .members = MEMBERS(element_members),
    .complete = element_complete,
};

enum {
    CLICK,
    FOCUS,
    BLUR
};

static JSValue interact(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    if (how == CLICK) element_click(ctx, element, false);
    if (how == FOCUS && element_can_focus(ctx, element)) focus_move(ctx, element);
    if (how == BLUR && node_of(dom_of(ctx)->focused) == element) focus_move(ctx, NULL);
    return JS_UNDEFINED;
}

static bool html_element_complete(JSContext *ctx, const Interface *interface,
                                  JSValueConst prototype) {
    return handlers_define(ctx, prototype, common_handlers) &&
           scripted_members_define(ctx, prototype, "browser/dom/elements", html_element_scripted);
}

static const JSCFunctionListEntry html_element_members[] = {
    METHOD_MAGIC("click", 0, interact, CLICK),
    METHOD_MAGIC("focus", 0, interact, FOCUS),
    METHOD_MAGIC("blur", 0, interact, BLUR),
};

const Interface html_element_interface = {
    .name = "HTMLElement",
    .parent = &element_interface,
    .construct = reactions_construct,
    .members = MEMBERS(html_element_members),
    .complete = html_element_complete,
};
