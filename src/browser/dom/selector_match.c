#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/selector.h"

typedef struct Matcher {
    JSContext *ctx;
    DomNode *scope, *anchor;
} Matcher;

/* How far a failure reaches, which spares the search from trying again what cannot match. */
typedef enum Outcome {
    MATCHES,
    FAILS_HERE,
    FAILS_FOR_SIBLINGS,
    FAILS_FOR_ANCESTORS
} Outcome;

static JSAtom name_for(const Test *test, const DomNode *element) {
    return element->flags & NODE_FOREIGN ? test->name_as_written : test->name;
}

static bool value_compares(const Test *test, const Bytes *actual) {
    const char *text = bytes_text(actual), *wanted = bytes_text(&test->value);
    size_t size = test->value.size;
    bool begins = strncmp(text, wanted, size) == 0;
    switch (test->comparison) {
    case '=':
        return begins && actual->size == size;
    case '|':
        return begins && (actual->size == size || text[size] == '-');
    case '~':
        return words_include(text, wanted);
    case '^':
        return size && begins;
    case '$':
        return size && actual->size >= size && strcmp(text + actual->size - size, wanted) == 0;
    default:
        return size && strstr(text, wanted);
    }
}

static bool has_attribute(JSContext *ctx, const Test *test, const DomNode *element) {
    JSValueConst value = attribute_get(element, name_for(test, element));
    if (JS_IsNull(value) || !test->comparison) return !JS_IsNull(value);
    Bytes actual = {0};
    bytes_append_string(ctx, &actual, value);
    if (actual.failed) engine_halt_for_memory(engine_of(ctx));
    if (test->ignores_case) bytes_to_lower_case(&actual);
    bool matches = value_compares(test, &actual);
    bytes_free(&actual);
    return matches;
}

static bool counts_with(const DomNode *sibling, const DomNode *element, bool of_type) {
    return sibling->type == NODE_ELEMENT && (!of_type || sibling->name == element->name);
}

/* From 1; counting stops once it is past `enough`. */
static int64_t position_of(const DomNode *element, bool from_end, bool of_type, int64_t enough) {
    int64_t position = 1;
    const DomNode *node = element;
    while (position <= enough && (node = from_end ? node->next : node->previous))
        position += counts_with(node, element, of_type);
    return position;
}

/* A search goes forwards, so counting on from the last sibling keeps it linear. */
static int64_t whole_position_of(Test *test, const DomNode *element, uint64_t version) {
    const DomNode *counted = test->counted_version == version ? test->counted : NULL, *node = NULL;
    int64_t steps = 0;
    if (counted && counted->parent == element->parent &&
        counts_with(counted, element, test->of_type))
        for (node = element; node && node != counted; node = node->previous)
            steps += counts_with(node, element, test->of_type);
    test->counted = element;
    test->counted_version = version;
    if (node)
        test->counted_position += test->from_end ? -steps : steps;
    else
        test->counted_position = position_of(element, test->from_end, test->of_type, INT64_MAX);
    return test->counted_position;
}

static bool position_fits(const Test *test, int64_t position) {
    int64_t distance = position - test->offset;
    return test->step ? distance % test->step == 0 && distance / test->step >= 0 : distance == 0;
}

static bool has_position(JSContext *ctx, Test *test, const DomNode *element) {
    int64_t position = test->step > 0
                           ? whole_position_of(test, element, dom_of(ctx)->version)
                           : position_of(element, test->from_end, test->of_type, test->offset);
    return position_fits(test, position);
}

static bool is_empty(JSContext *ctx, const DomNode *element) {
    for (const DomNode *child = element->first; child; child = child->next)
        if (child->type == NODE_TEXT && JS_ToBool(ctx, child->data)) return false;
    return element->element_count == 0;
}

static bool list_matches(Matcher matcher, const Selector *selector, DomNode *element);

/* Its position among the siblings that match the test's argument, as it must itself. */
static bool has_filtered_position(Matcher matcher, const Test *test, DomNode *element) {
    if (!list_matches(matcher, test->argument, element)) return false;
    int64_t position = 1;
    for (DomNode *node = element; (node = test->from_end ? node->next : node->previous);)
        position += node->type == NODE_ELEMENT && list_matches(matcher, test->argument, node);
    return position_fits(test, position);
}

static bool has_relative(Matcher matcher, const Selector *selector, DomNode *anchor) {
    const Test *tests = (const Test *)selector->tests.data;
    bool looks_sideways = false;
    for (size_t i = 1; i < selector->tests.size / sizeof *tests; i++)
        looks_sideways |= tests[i - 1].kind == TEST_ANCHOR && tests[i].kind >= TEST_NEXT_SIBLING;

    matcher.anchor = anchor;
    const DomNode *root = looks_sideways && anchor->parent ? anchor->parent : anchor;
    for (DomNode *node = anchor; (node = node_following(node, root));)
        if (node->type == NODE_ELEMENT && list_matches(matcher, selector, node)) return true;
    return false;
}

static bool is_root(const DomNode *element) {
    return element->parent && element->parent->type == NODE_DOCUMENT;
}

static bool passes(Matcher matcher, Test *test, DomNode *element) {
    JSContext *ctx = matcher.ctx;
    switch (test->kind) {
    case TEST_TAG:
        return element->name == name_for(test, element);
    case TEST_ID:
        return element->id == test->name_as_written;
    case TEST_ATTRIBUTE:
        return has_attribute(ctx, test, element);
    case TEST_POSITION:
        return test->argument ? has_filtered_position(matcher, test, element)
                              : has_position(ctx, test, element);
    case TEST_ONLY:
        return position_of(element, false, test->of_type, 1) == 1 &&
               position_of(element, true, test->of_type, 1) == 1;
    case TEST_IS:
        return list_matches(matcher, test->argument, element);
    case TEST_NOT:
        return !list_matches(matcher, test->argument, element);
    case TEST_HAS:
        return has_relative(matcher, test->argument, element);
    case TEST_ANCHOR:
        return element == matcher.anchor;
    case TEST_SCOPE:
        return matcher.scope->type == NODE_DOCUMENT ? is_root(element) : element == matcher.scope;
    case TEST_ROOT:
        return is_root(element);
    case TEST_EMPTY:
        return is_empty(ctx, element);
    case TEST_STATE:
        return test->state(ctx, element);
    default:
        return true;
    }
}

/* `test` is the last test of a compound. */
static Outcome complex_matches(Matcher matcher, Test *test, DomNode *element) {
    for (; test->kind >= TEST_ANY; test--)
        if (!passes(matcher, test, element)) return FAILS_HERE;
    if (test->kind == TEST_COMMA) return MATCHES;

    bool upwards = test->kind == TEST_DESCENDANT || test->kind == TEST_CHILD;
    while (
        (element = upwards ? element_parent(element) : element_at_or_before(element->previous))) {
        Outcome outcome = complex_matches(matcher, test - 1, element);
        if (outcome == MATCHES || outcome == FAILS_FOR_ANCESTORS) return outcome;
        if (test->kind == TEST_CHILD) return FAILS_FOR_SIBLINGS;
        if (test->kind == TEST_NEXT_SIBLING || (!upwards && outcome == FAILS_FOR_SIBLINGS))
            return outcome;
    }
    return upwards ? FAILS_FOR_ANCESTORS : FAILS_FOR_SIBLINGS;
}

static bool list_matches(Matcher matcher, const Selector *selector, DomNode *element) {
    Test *tests = (Test *)selector->tests.data;
    size_t count = selector->tests.size / sizeof *tests;
    for (size_t i = 1; i < count; i++) {
        bool ends_complex = i + 1 == count || tests[i + 1].kind == TEST_COMMA;
        if (ends_complex && complex_matches(matcher, &tests[i], element) == MATCHES) return true;
    }
    return false;
}

bool selector_matches(JSContext *ctx, const Selector *selector, DomNode *element, DomNode *scope) {
    return list_matches((Matcher){ctx, scope}, selector, element);
}

DomNode *selector_find(JSContext *ctx, const Selector *selector, DomNode *root, DomNode *after) {
    for (DomNode *node = after; (node = node_following(node, root));)
        if (node->type == NODE_ELEMENT && selector_matches(ctx, selector, node, root)) return node;
    return NULL;
}

static uint32_t weight_of(const Test *test) {
    enum {
        OF_CLASS = 1 << 10,
        OF_ID = 1 << 20
    };
    if (test->kind == TEST_POSITION) return OF_CLASS + selector_specificity(test->argument);
    if (test->argument) return test->is_weightless ? 0 : selector_specificity(test->argument);
    if (test->kind <= TEST_ANY || test->kind == TEST_ANCHOR) return 0;
    return test->kind == TEST_TAG ? 1 : test->kind == TEST_ID ? OF_ID : OF_CLASS;
}

uint32_t selector_specificity(const Selector *selector) {
    if (!selector) return 0;
    const Test *tests = (const Test *)selector->tests.data;
    uint32_t sum = 0, most = 0;
    for (size_t i = 0; i < selector->tests.size / sizeof *tests; i++) {
        sum = tests[i].kind == TEST_COMMA ? 0 : sum + weight_of(&tests[i]);
        if (sum > most) most = sum;
    }
    return most;
}
