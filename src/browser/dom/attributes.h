/* An element's attributes, and what changing one sets off. Functions that fail leave an exception
 * pending. */
#ifndef GYRE_BROWSER_DOM_ATTRIBUTES_H
#define GYRE_BROWSER_DOM_ATTRIBUTES_H

#include "browser/dom/node.h"

/* Borrowed: a string, or null. */
JSValueConst attribute_get(const DomNode *element, JSAtom name);
JSValueConst attribute_named(JSContext *ctx, const DomNode *element, const char *name);
bool attribute_has(JSContext *ctx, const DomNode *element, const char *name);
/* Whatever the case of its letters. */
bool attribute_is(JSContext *ctx, const DomNode *element, const char *name, const char *value);

/* `value` is a string, or null to remove the attribute. */
bool attribute_set(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst value);
/* Consumes `value`. */
bool attribute_set_named(JSContext *ctx, DomNode *element, const char *name, JSValue value);
/* The same two, which leave it to the caller to run the reactions of custom elements. */
bool attribute_store(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst value);
bool attribute_store_named(JSContext *ctx, DomNode *element, const char *name, JSValue value);
void attributes_free(JSRuntime *rt, DomNode *element);

#endif
