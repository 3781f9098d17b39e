/* The outline of CSS: where its rules, declarations and lists begin and end. */
#ifndef GYRE_BROWSER_DOM_STYLE_CSS_TEXT_H
#define GYRE_BROWSER_DOM_STYLE_CSS_TEXT_H

#include "base/bytes.h"

/* A stretch of some text that has no comments, and that ends with a NUL. */
typedef struct Span {
    const char *at, *end;
} Span;

/* A rule, or else a declaration, whose `block.at` is NULL. */
typedef struct CssPart {
    Span head, block;
} CssPart;

/* Turns the comments into spaces, and gives all of the text. */
Span css_prepare(Bytes *text);

/* These take from the start of `rest`, and are false when nothing is left. */
bool css_next_part(Span *rest, CssPart *part);
/* A separator within a string or brackets does not count. */
bool css_next_item(Span *rest, const char *separators, Span *item);

static inline size_t span_size(Span span) {
    return (size_t)(span.end - span.at);
}

Span span_trim(Span span);
/* These two ignore the case of letters. The first also takes the spaces after `prefix`. */
bool span_take(Span *span, const char *prefix);
bool span_is(Span span, const char *text);

#endif
