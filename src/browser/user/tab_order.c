/* Elements with a positive `tabindex` come first, by that number; then the rest, as they are shown.
 */
#include "browser/user/tab_order.h"

#include <limits.h>

#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/shadow.h"
#include "browser/user/editing.h"

/* A group of radio buttons is one stop: at the one that is checked, if there is one. */
static bool is_passed_over_in_group(JSContext *ctx, DomNode *radio, const DomNode *start) {
    DomNode *chosen = chosen_radio(ctx, radio);
    if (chosen) return chosen != radio;
    for (DomNode *other = NULL; (other = radio_next_in_group(ctx, radio, other));)
        if (other == start) return true;
    return false;
}

static bool is_stop(JSContext *ctx, DomNode *element, const DomNode *start) {
    const DomNode *shadow = node_shadow(element);
    if (shadow && shadow->flags & NODE_DELEGATES_FOCUS) return false;
    return element_can_focus(ctx, element) &&
           !(control_is_radio(ctx, element) && is_passed_over_in_group(ctx, element, start));
}

/* Numbers that rise in the order in which the key meets elements. */
static int64_t rank_of(int tab_index, int64_t position, bool backwards) {
    int64_t rank = (int64_t)(tab_index > 0 ? tab_index : INT_MAX) * UINT32_MAX / 2 + position;
    return backwards ? -rank : rank;
}

static int64_t position_of(JSContext *ctx, DomNode *document, const DomNode *wanted) {
    int64_t position = 0;
    for (DomNode *node = document; node && node != wanted; position++)
        node = node_flat_following(ctx, node, document);
    return position;
}

/* From an element that has no place in the order, the nearest is next, whatever its `tabindex`. */
static DomNode *find_next(JSContext *ctx, DomNode *start, bool backwards) {
    DomNode *document = dom_of(ctx)->document, *best = NULL;
    int start_index = start ? element_tab_index(ctx, start) : 0;
    int64_t after =
        start ? rank_of(start_index, position_of(ctx, document, start), backwards) : INT64_MIN;
    int64_t best_rank = INT64_MAX, position = 0;
    for (DomNode *node = document; node; node = node_flat_following(ctx, node, document)) {
        int index = node->type == NODE_ELEMENT ? element_tab_index(ctx, node) : -1;
        int64_t rank = rank_of(start_index < 0 ? 0 : index, position++, backwards);
        if (index < 0 || rank <= after || rank >= best_rank || !is_stop(ctx, node, start)) continue;
        best = node;
        best_rank = rank;
    }
    return best;
}

void tab_order_move_focus(JSContext *ctx, bool backwards) {
    DomNode *focused = node_of(dom_of(ctx)->focused);
    DomNode *next = find_next(ctx, focused ? focused : focus_starting_point(ctx), backwards);
    if (next && next->tag == GUMBO_TAG_INPUT) editing_select_all(ctx, next);
    if (!next) focus_set_starting_point(ctx, NULL);
    focus_move(ctx, next);
}
