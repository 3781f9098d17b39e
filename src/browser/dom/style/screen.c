#include "browser/dom/style/screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "browser/dom/text.h"

enum {
    PIXELS_IN_EM = 16,
    NESTING_LIMIT = 8
};

static const char *const keywords[][2] = {
    {"any-hover", "hover"},
    {"any-pointer", "fine"},
    {"forced-colors", "none"},
    {"hover", "hover"},
    {"orientation", "landscape"},
    {"pointer", "fine"},
    {"prefers-color-scheme", "light"},
    {"prefers-contrast", "no-preference"},
    {"prefers-reduced-motion", "no-preference"},
};

/* Takes a feature's name or a length. NaN if it is neither. */
static double take_size(Span *test) {
    if (span_take(test, "width")) return SCREEN_WIDTH;
    if (span_take(test, "height")) return SCREEN_HEIGHT;
    char *unit;
    double number = strtod(test->at, &unit);
    if (unit == test->at || unit > test->end) return NAN;
    test->at = unit;
    if (span_take(test, "em") || span_take(test, "rem")) return number * PIXELS_IN_EM;
    return span_take(test, "px") || number == 0 ? number : NAN;
}

/* "min-width: 600px", or "400px < width <= 50em". */
static bool has_size(Span test) {
    bool is_least = span_take(&test, "min-"), is_most = span_take(&test, "max-");
    double left = take_size(&test);
    while (span_size(test)) {
        bool less = span_take(&test, "<") || is_most, more = span_take(&test, ">") || is_least;
        bool equal = span_take(&test, "=") || span_take(&test, ":");
        double right = take_size(&test);
        if (!(less && left < right) && !(more && left > right) && !(equal && left == right))
            return false;
        left = right;
    }
    return !isnan(left);
}

static bool has_feature(Span test) {
    for (size_t i = 0; i < countof(keywords); i++) {
        const char *value = keywords[i][1];
        if (span_take(&test, keywords[i][0]))
            return span_take(&test, ":") ? span_is(test, value) : strncmp(value, "no", 2) != 0;
    }
    return has_size(test);
}

static bool holds(Span query, int nesting) {
    bool is_negated = false, any_is_enough = false, any = false, all = true;
    for (Span word; css_next_item(&query, HTML_SPACES, &word);) {
        is_negated |= span_is(word, "not");
        any_is_enough |= span_is(word, "or");
        if (span_is(word, "not") || span_is(word, "or") || span_is(word, "and") ||
            span_is(word, "only"))
            continue;
        bool is_met = span_is(word, "all") || span_is(word, "screen");
        if (span_take(&word, "(") && span_size(word)) {
            word = span_trim((Span){word.at, word.end - 1});
            is_met = memchr(word.at, '(', span_size(word))
                         ? nesting < NESTING_LIMIT && holds(word, nesting + 1)
                         : has_feature(word);
        }
        any |= is_met;
        all &= is_met;
    }
    return (any_is_enough ? any : all) != is_negated;
}

bool screen_matches(Span queries) {
    bool matches = span_size(span_trim(queries)) == 0;
    for (Span query; !matches && css_next_item(&queries, ",", &query);)
        matches = holds(query, 0);
    return matches;
}
