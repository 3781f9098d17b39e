#include "browser/user/caret.h"

#include <ctype.h>

static bool is_second_half(uint16_t unit) {
    return (unit & 0xfc00) == 0xdc00;
}

static bool is_in_word(uint16_t unit) {
    return unit > 0x7f || isalnum(unit) || unit == '_';
}

static bool is_between_words(uint16_t unit) {
    return !is_in_word(unit);
}

static bool is_in_line(uint16_t unit) {
    return unit != '\n';
}

static size_t skip(Text text, size_t caret, bool (*is_skipped)(uint16_t), bool backwards) {
    while (backwards && caret > 0 && is_skipped(text.units[caret - 1]))
        caret--;
    while (!backwards && caret < text.size && is_skipped(text.units[caret]))
        caret++;
    return caret;
}

static size_t next_character(Text text, size_t caret, bool backwards) {
    if (caret == (backwards ? 0 : text.size)) return caret;
    caret = backwards ? caret - 1 : caret + 1;
    if (caret > 0 && caret < text.size && is_second_half(text.units[caret]))
        return backwards ? caret - 1 : caret + 1;
    return caret;
}

/* From the first or the last line, it goes to that end of the text. */
static size_t next_line(Text text, size_t caret, bool backwards) {
    size_t column = caret - skip(text, caret, is_in_line, true);
    size_t edge = skip(text, caret, is_in_line, backwards);
    if (edge == (backwards ? 0 : text.size)) return edge;
    size_t start = backwards ? skip(text, edge - 1, is_in_line, true) : edge + 1;
    size_t end = skip(text, start, is_in_line, false);
    if (start + column >= end) return end;
    return start + column - (column && is_second_half(text.units[start + column]));
}

size_t caret_move(Text text, size_t caret, Stride stride, bool backwards) {
    switch (stride) {
    case STRIDE_CHARACTER:
        return next_character(text, caret, backwards);
    case STRIDE_WORD:
        return skip(text, skip(text, caret, is_between_words, backwards), is_in_word, backwards);
    case STRIDE_LINE_END:
        return skip(text, caret, is_in_line, backwards);
    case STRIDE_LINE:
        return next_line(text, caret, backwards);
    default:
        return backwards ? 0 : text.size;
    }
}
