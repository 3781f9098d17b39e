/* Media queries, which are answered for one fixed screen. */
#ifndef GYRE_BROWSER_DOM_STYLE_SCREEN_H
#define GYRE_BROWSER_DOM_STYLE_SCREEN_H

#include "browser/dom/style/css_text.h"

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 720
};

/* An empty list matches. */
bool screen_matches(Span queries);

#endif
