/* Builds nodes from HTML. Gumbo parses the whole text at once; the builder hands its tree over a
 * node at a time, so that a script sees only what comes before it. */
#ifndef GYRE_BROWSER_DOM_BUILDER_H
#define GYRE_BROWSER_DOM_BUILDER_H

#include "browser/dom/markup.h"
#include "browser/dom/node.h"

/* All zeroes is a builder with nothing left to do. */
typedef struct Builder {
    Markup *markup;
    Bytes open;      /* the elements whose children are being built */
    bool for_page;   /* else its scripts never run */
    DomNode *script; /* the one that builder_run() stopped after, with a reference */
    int script_line; /* where that script's text begins, from 0 */
} Builder;

/* `text` must outlast the builder. Functions that fail leave an exception pending. */
bool builder_start(JSContext *ctx, Builder *builder, DomNode *document, const Bytes *text);
/* Goes on until it has finished a page's script, or the text. */
bool builder_run(JSContext *ctx, Builder *builder);
void builder_free(JSContext *ctx, Builder *builder);

/* A new fragment of what `html` means inside `context`. Its custom elements are constructed with
 * the next reactions, as when it is inserted. */
DomNode *fragment_parse(JSContext *ctx, DomNode *context, JSValueConst html);

#endif
