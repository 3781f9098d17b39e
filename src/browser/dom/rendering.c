#include "browser/dom/rendering.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/shadow.h"
#include "engine/bind/builtins.h"

static const struct {
    const char *display, *tags;
} default_displays[] = {
    {"none", "base datalist head link meta noembed noframes param rp script style template title"},
    {"block", "address article aside blockquote body center dd details dialog dir div dl dt "
              "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html "
              "legend main menu nav ol optgroup option p pre search section summary ul"},
    {"inline-block", "button input marquee meter progress select textarea"},
    {"list-item", "li"},
    {"contents", "slot"},
    {"table", "table"},
    {"table-caption", "caption"},
    {"table-column-group", "colgroup"},
    {"table-column", "col"},
    {"table-header-group", "thead"},
    {"table-row-group", "tbody"},
    {"table-footer-group", "tfoot"},
    {"table-row", "tr"},
    {"table-cell", "td th"},
    {"ruby", "ruby"},
};

const char *element_default_display(JSContext *ctx, const DomNode *element) {
    if (element->flags & NODE_FOREIGN) return "inline";
    if (attribute_has(ctx, element, "hidden") || input_type(ctx, element) == INPUT_HIDDEN ||
        (element->flags & NODE_DIALOG && !attribute_has(ctx, element, "open")))
        return "none";
    if (element_is_summary(element)) return "list-item";
    const char *name = JS_AtomToCString(ctx, element->name), *display = "inline";
    for (size_t i = 0; name && i < countof(default_displays); i++)
        if (words_include(default_displays[i].tags, name)) display = default_displays[i].display;
    JS_FreeCString(ctx, name);
    return display;
}

/* Asks computed.js a question whose answer is false if it fails. */
static bool style_says(JSContext *ctx, const char *question, DomNode *element) {
    JSValue answer =
        builtin_call(ctx, "browser/dom/style/computed", question, 1, &element->target.object);
    if (JS_IsException(answer)) engine_report_exception(engine_of(ctx));
    return JS_IsBool(answer) && JS_ToBool(ctx, answer);
}

static bool has_styles(JSContext *ctx, const DomNode *element) {
    return dom_of(ctx)->sheets_version || attribute_has(ctx, element, "style");
}

static bool is_left_out(JSContext *ctx, DomNode *element) {
    DomNode *parent = element->parent;
    if (!parent || (node_shadow(parent) && !node_assigned_slot(ctx, element))) return true;
    if (parent->flags & NODE_SLOT && slot_next_assigned(ctx, parent, NULL)) return true;
    if (parent->tag == GUMBO_TAG_DETAILS && element->tag != GUMBO_TAG_SUMMARY &&
        !attribute_has(ctx, parent, "open"))
        return true;
    return has_styles(ctx, element) ? style_says(ctx, "hasNoDisplay", element)
                                    : strcmp(element_default_display(ctx, element), "none") == 0;
}

bool element_is_rendered(JSContext *ctx, DomNode *element) {
    DomNode *node = node_retain(ctx, element->flags & NODE_IN_PAGE ? element : NULL);
    while (node && node->type == NODE_ELEMENT && !is_left_out(ctx, node)) {
        DomNode *parent = node_retain(ctx, node_flat_parent(ctx, node));
        node_release(ctx, node);
        node = parent;
    }
    bool is_rendered = node && node->type == NODE_DOCUMENT;
    node_release(ctx, node);
    return is_rendered;
}

/* The same, of a property that is inherited. */
static bool inherited_style_says(JSContext *ctx, const char *question, DomNode *element) {
    DomNode *styled = element;
    while (styled && !has_styles(ctx, styled))
        styled = node_flat_parent(ctx, styled);
    return styled && style_says(ctx, question, element);
}

bool element_is_visible(JSContext *ctx, DomNode *element) {
    return element_is_rendered(ctx, element) && !inherited_style_says(ctx, "isInvisible", element);
}

bool element_takes_pointer(JSContext *ctx, DomNode *element) {
    return !inherited_style_says(ctx, "ignoresPointer", element);
}

bool element_is_inert(JSContext *ctx, DomNode *element) {
    const DomNode *modal = node_of(dom_of(ctx)->modal);
    if (modal && !(modal->flags & NODE_IN_PAGE)) modal = NULL;
    for (DomNode *node = element; node; node = node_flat_parent(ctx, node)) {
        if (attribute_has(ctx, node, "inert")) return true;
        if (node == modal) return false;
    }
    return modal != NULL;
}
