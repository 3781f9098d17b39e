/* The page's document as text for people, with a line for each node. It runs no script. */
#ifndef GYRE_BROWSER_DOM_OUTLINE_H
#define GYRE_BROWSER_DOM_OUTLINE_H

#include "engine/core/engine_hooks.h"

/* Tells an observer that the outline may have changed. */
static inline void outline_note_change(JSContext *ctx) {
    engine_hooks_notify(engine_of(ctx), NOTICE_DOCUMENT, NULL);
}

/* docs/trace.md has the form of the lines. After `max_lines`, a last one is "…". */
void outline_write(JSContext *ctx, Bytes *outline, size_t max_lines);

#endif
