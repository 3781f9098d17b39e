/* The encoding that a page declares with <meta>, which its classic scripts share. Functions that
 * fail leave an exception pending. */
#ifndef GYRE_BROWSER_LOADER_CHARSET_H
#define GYRE_BROWSER_LOADER_CHARSET_H

#include "engine/core/engine.h"

/* Each reads a file into the empty `text`, as UTF-8. The first sets the Dom's `encoding`. */
bool charset_read_page(JSContext *ctx, const char *path, Bytes *text);
bool charset_read_script(JSContext *ctx, const char *path, Bytes *text);

#endif
