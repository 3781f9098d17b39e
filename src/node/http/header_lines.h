/* Turns the headers that a script has set into lines, and notes what they say about the message. */
#ifndef GYRE_NODE_HTTP_HEADER_LINES_H
#define GYRE_NODE_HTTP_HEADER_LINES_H

#include "engine/bind/objects.h"

/* The headers that decide how a message is sent. */
typedef enum KnownHeader {
    HEADER_CONNECTION,
    HEADER_CONTENT_LENGTH,
    HEADER_DATE,
    HEADER_EXPECT,
    HEADER_KEEP_ALIVE,
    HEADER_TRAILER,
    HEADER_TRANSFER_ENCODING,
    HEADER_OTHER
} KnownHeader;

/* In lower case. */
extern const char *const known_header_names[HEADER_OTHER];

/* All zeroes is empty. */
typedef struct HeaderLines {
    Bytes text;
    bool has[HEADER_OTHER + 1];
    bool says_close, says_chunked;
    double content_length;
} HeaderLines;

/* `entries` is an array of [name, value]. A value that is an array gives a line for each element,
 * but for cookies and the lower-case names in `unique`, which is a Set or not an object. */
bool header_lines_append(JSContext *ctx, HeaderLines *lines, JSValueConst entries,
                         JSValueConst unique);

/* Whether `set`, which is a Set or not an object, has the name: 1, 0, or -1 on failure. */
int name_is_in_set(JSContext *ctx, JSValueConst set, const char *name);

#endif
