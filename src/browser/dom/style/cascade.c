#include "browser/dom/style/cascade.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/shadow.h"
#include "browser/dom/style/rules.h"

/* What counts before specificity. */
typedef enum Origin {
    ORIGIN_OTHER_TREE, /* a shadow tree's rule for its host, or for what it slots */
    ORIGIN_LAYER,
    ORIGIN_SHEET,
    ORIGIN_ATTRIBUTE,
    ORIGIN_IMPORTANT /* is added to one of those */
} Origin;

typedef struct Search {
    JSContext *ctx;
    DomNode *element;
    const char *const *names;
    const char *name; /* of the best declaration so far */
    Span value;
    uint64_t rank;
} Search;

static void offer(Search *search, const char *name, Span text, Origin origin,
                  uint32_t specificity) {
    Span value;
    if (!span_take(&text, name) || !span_take(&text, ":") || !css_next_item(&text, "!", &value))
        return;
    if (span_is(span_trim(text), "important")) origin += ORIGIN_IMPORTANT;
    uint64_t rank = (uint64_t)origin << 32 | specificity;
    if (rank < search->rank) return;
    search->name = name;
    search->value = value;
    search->rank = rank;
}

static void offer_block(Search *search, Span block, Origin origin, uint32_t specificity) {
    for (CssPart part; css_next_part(&block, &part);)
        for (const char *const *name = search->names; *name && !part.block.at; name++)
            offer(search, *name, part.head, origin, specificity);
}

/* Most rules can be passed over without trying their selectors. */
static bool mentions(Span block, const char *const *names) {
    while (*names && !memmem(block.at, span_size(block), *names, strlen(*names)))
        names++;
    return *names != NULL;
}

static bool is_for(const Search *search, const Rule *rule, DomNode *root, bool is_slotted) {
    DomNode *host = node_host(root), *element = search->element;
    if (rule->is_slotted != is_slotted || (element == host) != !rule->subject) return false;
    if (rule->host && !(host && selector_matches(search->ctx, rule->host, host, host)))
        return false;
    return !rule->subject || selector_matches(search->ctx, rule->subject, element, root);
}

static void offer_sheets(Search *search, DomNode *root, Origin origin, bool is_slotted) {
    NodeRun sheets = sheets_of(search->ctx, root);
    for (size_t i = 0; i < sheets.count; i++) {
        Rules own = rules_of(search->ctx, sheets.nodes[i]);
        for (size_t n = 0; n < own.count; n++) {
            const Rule *rule = &own.rules[n];
            if (mentions(rule->block, search->names) && is_for(search, rule, root, is_slotted))
                offer_block(search, rule->block,
                            origin == ORIGIN_SHEET && rule->is_layered ? ORIGIN_LAYER : origin,
                            rule->specificity);
        }
    }
}

const char *cascade_find(JSContext *ctx, DomNode *element, const char *const *names, Bytes *value) {
    Search search = {ctx, element, names};
    DomNode *shadow = node_shadow(element), *slot = node_assigned_slot(ctx, element);
    if (shadow) offer_sheets(&search, shadow, ORIGIN_OTHER_TREE, false);
    if (slot) offer_sheets(&search, node_root(slot), ORIGIN_OTHER_TREE, true);
    offer_sheets(&search,
                 element->flags & NODE_IN_SHADOW ? node_root(element) : dom_of(ctx)->document,
                 ORIGIN_SHEET, false);

    Bytes own = {0};
    JSValueConst attribute = attribute_named(ctx, element, "style");
    if (!JS_IsNull(attribute)) bytes_append_string(ctx, &own, attribute);
    offer_block(&search, css_prepare(&own), ORIGIN_ATTRIBUTE, 0);
    if (search.name) bytes_append(value, search.value.at, span_size(search.value));
    bytes_free(&own);
    return search.name;
}
