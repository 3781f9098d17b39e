/* A page's origin, whose root is the page's folder. */
#ifndef GYRE_BROWSER_LOADER_RESOURCE_H
#define GYRE_BROWSER_LOADER_RESOURCE_H

#include "browser/loop/browser.h"

/* Whether an absolute, normalised URL is of the page's origin. */
bool resource_is_local(const char *url);
/* Whether it is a `data:` or a `blob:` URL. */
bool resource_is_inline(const char *url);

/* Appends the real path of the file that such a URL names within the page's folder.
 * False, which is a 404, unless that is a regular file inside the folder: no `..`, encoded slash or
 * symbolic link leads out of it. */
bool resource_find(const Agent *agent, const char *url, Bytes *path);
/* Appends that file's contents. */
bool resource_read(const Agent *agent, const char *url, Bytes *contents);
/* By the extension of the URL's path. */
const char *resource_content_type(const char *url);

#endif
