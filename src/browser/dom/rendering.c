#include "browser/dom/rendering.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/shadow.h"
#include "browser/dom/style/cascade.h"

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

typedef enum Answer {
    UNDECLARED,
    YES,
    NO
} Answer;

/* Whether the element's own value of a property is one of `values`. */
static Answer declares(JSContext *ctx, DomNode *element, const char *name, const char *values) {
    Bytes value = {0};
    bool is_declared = cascade_find(ctx, element, (const char *[]){name, NULL}, &value);
    bytes_to_lower_case(&value);
    Answer answer = !is_declared || words_include("inherit unset", bytes_text(&value)) ? UNDECLARED
                    : words_include(values, bytes_text(&value))                        ? YES
                                                                                       : NO;
    bytes_free(&value);
    return answer;
}

static bool inherits(JSContext *ctx, DomNode *element, const char *name, const char *values) {
    Answer answer = UNDECLARED;
    for (; answer == UNDECLARED && element && element->flags & NODE_IN_PAGE;
         element = node_flat_parent(ctx, element))
        if (element->type == NODE_ELEMENT) answer = declares(ctx, element, name, values);
    return answer == YES;
}

static bool is_left_out(JSContext *ctx, DomNode *element) {
    DomNode *parent = element->parent;
    if (node_shadow(parent) && !node_assigned_slot(ctx, element)) return true;
    if (parent->flags & NODE_SLOT && slot_next_assigned(ctx, parent, NULL)) return true;
    if (parent->tag == GUMBO_TAG_DETAILS && element->tag != GUMBO_TAG_SUMMARY &&
        !attribute_has(ctx, parent, "open"))
        return true;
    Answer is_none = declares(ctx, element, "display", "none");
    return is_none == UNDECLARED ? strcmp(element_default_display(ctx, element), "none") == 0
                                 : is_none == YES;
}

bool element_is_rendered(JSContext *ctx, DomNode *element) {
    if (!(element->flags & NODE_IN_PAGE)) return false;
    for (DomNode *node = element; node->type == NODE_ELEMENT; node = node_flat_parent(ctx, node))
        if (is_left_out(ctx, node)) return false;
    return true;
}

bool element_is_visible(JSContext *ctx, DomNode *element) {
    return element_is_rendered(ctx, element) &&
           !inherits(ctx, element, "visibility", "hidden collapse");
}

bool element_takes_pointer(JSContext *ctx, DomNode *element) {
    return !inherits(ctx, element, "pointer-events", "none");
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
