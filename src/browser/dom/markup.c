/* Gumbo has no limits, ignores a failed allocation, and frees its tree by recursion. Its allocator
 * is the one place to step in: ours lists every block, and jumps out of a parse that must end. */
#include "browser/dom/markup.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* Gumbo's time grows with the square of the depth, and of a tag's attributes. */
#define DEPTH_LIMIT 1024
#define ATTRIBUTE_LIMIT 1024
#define AS_TEXT(number) #number
#define LIMIT_TEXT(limit) AS_TEXT(limit)

enum {
    IMPLIED_NODES = 64, /* such as <head>, which need no text */
    NODES_KEPT = 3      /* a node is in the tree by the time that three more have been made */
};

struct Markup {
    JSRuntime *rt;
    Link blocks;
    GumboOutput *output;
    jmp_buf escape;
    const char *problem; /* NULL for a lack of memory */
    const GumboNode *recent[NODES_KEPT];
    size_t node_count, node_limit, attribute_count;
};

static _Noreturn void give_up(Markup *markup, const char *problem) {
    markup->problem = problem;
    longjmp(markup->escape, 1);
}

/* A failed assertion is given no context. */
static _Thread_local Markup *being_parsed;

/* Takes the place of the C library's function, which would end the process for some markup. See
 * cmake/dependencies.cmake. */
#ifdef GUMBO_SHARED
__attribute__((visibility("default")))
#endif
_Noreturn void
__assert_fail(const char *assertion, const char *file, unsigned line, const char *function) {
    if (being_parsed) give_up(being_parsed, "its tags are misnested in a way that Gumbo fails on");
    fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, assertion);
    abort();
}

static void check_depth(Markup *markup, const GumboNode *node) {
    /* A block is taken for a node by its size. A text or a vector of that size has no valid type.
     */
    if (!node || node->type == GUMBO_NODE_DOCUMENT || (unsigned)node->type > GUMBO_NODE_TEMPLATE)
        return;
    for (int depth = 0; (node = node->parent);)
        if (++depth > DEPTH_LIMIT)
            give_up(markup, "its tags are nested more than " LIMIT_TEXT(DEPTH_LIMIT) " deep");
}

static void note_node(Markup *markup, const GumboNode *node) {
    const GumboNode **slot = &markup->recent[markup->node_count++ % NODES_KEPT];
    check_depth(markup, *slot);
    *slot = node;
    markup->attribute_count = 0;
    if (markup->node_count > markup->node_limit)
        give_up(markup, "its unclosed tags make more nodes than it has bytes");
}

static void *allocate(void *context, size_t size) {
    Markup *markup = context;
    Link *block = js_mallocz_rt(markup->rt, sizeof *block + size);
    if (!block) give_up(markup, NULL);
    list_append(&markup->blocks, block);
    if (size == sizeof(GumboNode)) note_node(markup, (GumboNode *)(block + 1));
    if (size == sizeof(GumboAttribute) && ++markup->attribute_count > ATTRIBUTE_LIMIT)
        give_up(markup, "a tag has more than " LIMIT_TEXT(ATTRIBUTE_LIMIT) " attributes");
    return block + 1;
}

static void release(void *context, void *memory) {
    Markup *markup = context;
    if (!memory) return;
    for (int i = 0; i < NODES_KEPT; i++)
        if (markup->recent[i] == memory) markup->recent[i] = NULL;
    Link *block = (Link *)memory - 1;
    list_remove(block);
    js_free_rt(markup->rt, block);
}

static bool run_gumbo(Markup *markup, const char *text, size_t size, GumboTag context,
                      GumboNamespaceEnum space) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = release;
    options.userdata = markup;
    options.max_errors = 0;
    options.fragment_context = context;
    options.fragment_namespace = space;
    if (setjmp(markup->escape)) return false;
    markup->output = gumbo_parse_with_options(&options, text, size);
    return true;
}

Markup *markup_parse(JSContext *ctx, const char *text, size_t size, GumboTag context,
                     GumboNamespaceEnum space) {
    Markup *markup = js_mallocz(ctx, sizeof *markup);
    if (!markup) return NULL;
    markup->rt = JS_GetRuntime(ctx);
    markup->node_limit = size + IMPLIED_NODES;
    list_init(&markup->blocks);
    being_parsed = markup;
    bool parsed = run_gumbo(markup, text, size, context, space);
    being_parsed = NULL;
    if (parsed) return markup;

    const char *problem = markup->problem;
    markup_free(markup);
    if (problem)
        JS_ThrowRangeError(ctx, "gyre cannot parse this HTML: %s", problem);
    else
        JS_ThrowOutOfMemory(ctx);
    return NULL;
}

const GumboOutput *markup_output(const Markup *markup) {
    return markup->output;
}

void markup_free(Markup *markup) {
    if (!markup) return;
    list_for_each (block, &markup->blocks)
        js_free_rt(markup->rt, block);
    js_free_rt(markup->rt, markup);
}
