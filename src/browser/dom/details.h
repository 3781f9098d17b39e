/* <details>, whose `toggle` event is a task. */
#ifndef GYRE_BROWSER_DOM_DETAILS_H
#define GYRE_BROWSER_DOM_DETAILS_H

#include "browser/dom/node.h"

/* Opens or closes it, as a click on its summary does. Reports what goes wrong. */
void details_toggle(JSContext *ctx, DomNode *details);
/* Its `open` attribute has changed. The changes of one task share one `toggle` event. */
bool details_open_changed(JSContext *ctx, DomNode *details);

#endif
