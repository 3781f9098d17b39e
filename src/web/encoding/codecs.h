/* Node's encodings other than UTF-8, between bytes and text.
 *
 * Text is in CESU-8, which is how the engine gives and takes UTF-16 code units, paired or not. */
#ifndef GYRE_WEB_ENCODING_CODECS_H
#define GYRE_WEB_ENCODING_CODECS_H

#include <stddef.h>
#include <stdint.h>

/* Converts all of `in`, and returns how much it wrote: at most CONVERTED_SIZE(size). */
typedef size_t Conversion(const uint8_t *in, size_t size, uint8_t *out);
#define CONVERTED_SIZE(size) (2 * (size) + 2)

typedef struct TextCodec {
    const char *name;
    Conversion *to_text, *to_bytes; /* NULL for UTF-8 */
    size_t unit;                    /* the bytes that cannot be split when room runs out */
} TextCodec;

/* NULL if there is none of that canonical name. */
const TextCodec *codec_find(const char *name);

#endif
