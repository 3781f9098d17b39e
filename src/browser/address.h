/* Where a page is: its folder and its URL. See also browser.h. */
#ifndef GYRE_BROWSER_ADDRESS_H
#define GYRE_BROWSER_ADDRESS_H

#include "browser/state.h"

/* Appends the URL that a file has when its own folder is the origin's root. */
void address_of_file(const char *path, Bytes *url);
/* Appends an attribute's URL, resolved; nothing if it is empty or not valid. */
void address_of_reference(Browser *browser, JSValueConst reference, Bytes *url);
/* A script's blank page is at the root. False with an exception pending. */
bool address_set_from_file(Browser *browser, const char *path, bool is_page);

#endif
