/* Where a page is: its folder and its URL. See also browser.h. */
#ifndef GYRE_BROWSER_LOADER_ADDRESS_H
#define GYRE_BROWSER_LOADER_ADDRESS_H

#include "browser/loop/state.h"

/* Appends the URL that a file has when its own folder is the origin's root. */
void address_of_file(const char *path, Bytes *url);
/* Against the page's <base>, or else its URL. Undefined if it is not valid. */
JSValue address_resolve(JSContext *ctx, JSValueConst reference);
/* Appends nothing if the attribute is empty or not valid. */
void address_of_attribute(Browser *browser, JSValueConst value, Bytes *url);
/* A script's blank page is at the root. False with an exception pending. */
bool address_set_from_file(Browser *browser, const char *path, bool is_page);

#endif
