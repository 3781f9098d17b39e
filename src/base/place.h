/* Scripts name their sources by path or by URL. People know them by shorter names. */
#ifndef GYRE_BASE_PLACE_H
#define GYRE_BASE_PLACE_H

#include "base/bytes.h"

/* Appends the path from `folder`, which may be NULL, or from a page's origin; else all of it. */
void place_append_name(Bytes *out, const char *name, size_t size, const char *folder);
/* Appends the text with its %XX sequences decoded. */
void place_append_unescaped(Bytes *out, const char *text);
/* Appends what a reference within the file `name` stands for. That is a path, except for a URL
 * that is not `file:`. */
void place_resolve(Bytes *out, const char *name, const char *reference);

#endif
