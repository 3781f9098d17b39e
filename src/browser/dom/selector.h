/* CSS selectors: a list of tests, read from left to right and tried from right to left. */
#ifndef GYRE_BROWSER_DOM_SELECTOR_H
#define GYRE_BROWSER_DOM_SELECTOR_H

#include "browser/dom/states.h"

typedef struct Selector Selector;

typedef enum TestKind {
    /* What stands between compounds. */
    TEST_COMMA,
    TEST_DESCENDANT,
    TEST_CHILD,
    TEST_NEXT_SIBLING,
    TEST_LATER_SIBLING,
    /* What a compound is made of. */
    TEST_ANY,
    TEST_TAG,
    TEST_ID,
    TEST_ATTRIBUTE,
    TEST_POSITION,
    TEST_ONLY,
    TEST_IS,
    TEST_NOT,
    TEST_HAS,
    TEST_ANCHOR, /* the element that :has() asks about */
    TEST_SCOPE,
    TEST_ROOT,
    TEST_EMPTY,
    TEST_STATE
} TestKind;

typedef struct Test {
    TestKind kind;
    JSAtom name, name_as_written; /* foreign elements' names keep their case */
    Bytes value;
    char comparison; /* the sign before an attribute's `=`, or `=` itself; 0 for presence */
    bool ignores_case, from_end, of_type, is_weightless;
    int step, offset; /* a position is step * n + offset */
    /* The last element whose position was counted, which holds while the Dom has this version. */
    uint64_t counted_version;
    const DomNode *counted;
    int64_t counted_position;
    Selector *argument;
    StateTest *state;
} Test;

struct Selector {
    Bytes tests; /* of Test */
};

/* NULL, with a SyntaxError pending that names it, if it is invalid, unsupported or too large. */
Selector *selector_parse(JSContext *ctx, const char *text, size_t size);
/* The same, with no exception. */
Selector *selector_try(JSContext *ctx, const char *text);
/* Of the most specific one in its list, as a number that can be added and compared. Takes NULL. */
uint32_t selector_specificity(const Selector *selector);
/* Takes NULL. */
void selector_free(JSRuntime *rt, Selector *selector);

/* `scope` is what :scope stands for. */
bool selector_matches(JSContext *ctx, const Selector *selector, DomNode *element, DomNode *scope);
/* The first descendant of `root` that matches and comes after `after`, which may be `root`. */
DomNode *selector_find(JSContext *ctx, const Selector *selector, DomNode *root, DomNode *after);

#endif
