/* The rules of the style sheets. A sheet is a <style> or a <link>; one that a script constructs is
 * a <style> in no tree. No script runs here, and a lack of memory ends the run. */
#ifndef GYRE_BROWSER_DOM_STYLE_RULES_H
#define GYRE_BROWSER_DOM_STYLE_RULES_H

#include "browser/dom/collection.h"
#include "browser/dom/style/css_text.h"

/* A rule with one selector. Either selector may be NULL, but not both. */
typedef struct Rule {
    Selector *host;    /* what :host asks of the host */
    Selector *subject; /* NULL if the rule is for the host itself */
    bool is_slotted;   /* it is for what a slot of its tree shows */
    bool is_layered;
    uint32_t specificity;
    Span block;
} Rule;

typedef struct Rules {
    const Rule *rules;
    size_t count;
} Rules;

/* What a sheet or a root has worked out. */
typedef struct StyleCache StyleCache;

/* The sheets of the page's document or of a shadow root in it, in the order in which they apply.
 * These results last until the sheets change. */
NodeRun sheets_of(JSContext *ctx, DomNode *root);
Rules rules_of(JSContext *ctx, DomNode *sheet);

/* From then on the sheet has this text, which is consumed; or with undefined, that of its children.
 */
void sheet_set_text(JSContext *ctx, DomNode *sheet, JSValue text);
/* `sheets` is an array, which nothing changes afterwards. False with an exception pending. */
bool sheets_adopt(JSContext *ctx, DomNode *root, JSValueConst sheets);
void style_cache_free(JSRuntime *rt, StyleCache *cache);

#endif
