#include "browser/dom/style/css_text.h"

#include <string.h>
#include <strings.h>

#include "browser/dom/text.h"

/* The size of the string or the escape that begins here, and otherwise 1. */
static size_t token_size(const char *start, const char *end) {
    const char *at = start + 1;
    if (*start == '\\') at++;
    if (*start == '"' || *start == '\'') {
        while (at < end && *at != *start && *at != '\n')
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        at++;
    }
    return (size_t)((at < end ? at : end) - start);
}

Span css_prepare(Bytes *text) {
    Span all = {bytes_text(text), bytes_text(text) + text->size};
    for (size_t i = 0; i < text->size; i += token_size(all.at + i, all.end)) {
        if (all.at[i] != '/' || all.at[i + 1] != '*') continue;
        const char *close = strstr(all.at + i + 2, "*/");
        memset(text->data + i, ' ', (size_t)((close ? close + 2 : all.end) - all.at) - i);
    }
    return all;
}

/* The first of `signs` that is outside all strings and brackets, or the end. */
static const char *find_sign(Span span, const char *signs) {
    size_t depth = 0;
    for (; span.at < span.end; span.at += token_size(span.at, span.end)) {
        char c = *span.at;
        if (depth == 0 && c && strchr(signs, c)) break;
        if (c == '(' || c == '[' || c == '{') depth++;
        if (depth && (c == ')' || c == ']' || c == '}')) depth--;
    }
    return span.at;
}

/* Takes all up to the first of `signs`, and that sign. */
static Span take_until(Span *rest, const char *signs) {
    Span taken = {rest->at, find_sign(*rest, signs)};
    rest->at = taken.end + (taken.end < rest->end);
    return taken;
}

bool css_next_part(Span *rest, CssPart *part) {
    while (rest->at < rest->end) {
        Span head = take_until(rest, ";{");
        *part = (CssPart){span_trim(head)};
        if (head.end < rest->end && *head.end == '{') part->block = take_until(rest, "}");
        if (span_size(part->head)) return true;
    }
    return false;
}

bool css_next_item(Span *rest, const char *separators, Span *item) {
    while (rest->at < rest->end) {
        *item = span_trim(take_until(rest, separators));
        if (span_size(*item)) return true;
    }
    return false;
}

Span span_trim(Span span) {
    while (span.at < span.end && strchr(HTML_SPACES, *span.at))
        span.at++;
    while (span.at < span.end && strchr(HTML_SPACES, span.end[-1]))
        span.end--;
    return span;
}

bool span_take(Span *span, const char *prefix) {
    size_t size = strlen(prefix);
    if (span_size(*span) < size || strncasecmp(span->at, prefix, size) != 0) return false;
    *span = span_trim((Span){span->at + size, span->end});
    return true;
}

bool span_is(Span span, const char *text) {
    return span_take(&span, text) && span_size(span) == 0;
}
