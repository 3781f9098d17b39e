/* HTML text to Gumbo's tree, within limits that keep the work linear. */
#ifndef GYRE_BROWSER_DOM_MARKUP_H
#define GYRE_BROWSER_DOM_MARKUP_H

#include <gumbo.h>

#include "engine/core/engine.h"

typedef struct Markup Markup;

/* `context` is the element that a fragment is meant for, or GUMBO_TAG_LAST for a whole document.
 * The tree points into `text`. NULL, with an error pending that names the limit, on failure. */
Markup *markup_parse(JSContext *ctx, const char *text, size_t size, GumboTag context,
                     GumboNamespaceEnum space);
const GumboOutput *markup_output(const Markup *markup);
/* Takes NULL. */
void markup_free(Markup *markup);

#endif
