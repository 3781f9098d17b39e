/* Properties that stand for an attribute, as `input.maxLength` does for `maxlength`. */
#ifndef GYRE_BROWSER_DOM_REFLECT_H
#define GYRE_BROWSER_DOM_REFLECT_H

#include "browser/dom/node.h"

/* Each is a static list of properties' names, separated by spaces, or NULL. A name may go on with
 * `=` and its default, or for a keyword with its values: "maxLength=-1", "method=get|post". The
 * first value is the default. */
typedef struct Reflected {
    const char *texts;    /* '' without the attribute */
    const char *optional; /* null without it */
    const char *flags, *urls, *integers, *keywords;
} Reflected;

/* False with an exception pending. */
bool reflected_define(JSContext *ctx, JSValueConst prototype, const Reflected *reflected);

/* The whole number that an attribute begins with. */
int attribute_integer(JSContext *ctx, const DomNode *element, const char *name, int fallback);

#endif
