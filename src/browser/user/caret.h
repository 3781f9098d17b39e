/* Where a key takes the caret in a text. Without layout, only a line break ends a line. */
#ifndef GYRE_BROWSER_USER_CARET_H
#define GYRE_BROWSER_USER_CARET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Stride {
    STRIDE_CHARACTER,
    STRIDE_WORD,
    STRIDE_LINE_END,
    STRIDE_LINE, /* to the same column of the next */
    STRIDE_ALL
} Stride;

typedef struct Text {
    const uint16_t *units; /* of UTF-16 */
    size_t size;
} Text;

size_t caret_move(Text text, size_t caret, Stride stride, bool backwards);

#endif
