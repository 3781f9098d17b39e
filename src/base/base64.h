#ifndef GYRE_BASE_BASE64_H
#define GYRE_BASE_BASE64_H

#include <stdint.h>

/* Of a digit of either alphabet; -1 for any other byte. */
static inline int base64_value(uint8_t digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    if (digit == '+' || digit == '-') return 62;
    if (digit == '/' || digit == '_') return 63;
    return -1;
}

/* The bits that digits have given, and that fill no byte yet. All zeroes is empty. */
typedef struct Base64Decoder {
    unsigned bits, count;
} Base64Decoder;

/* The byte that this digit completes, or -1. What is no digit is skipped. */
static inline int base64_feed(Base64Decoder *decoder, uint8_t digit) {
    int value = base64_value(digit);
    if (value < 0) return -1;
    decoder->bits = decoder->bits << 6 | (unsigned)value;
    decoder->count += 6;
    if (decoder->count < 8) return -1;
    decoder->count -= 8;
    return (uint8_t)(decoder->bits >> decoder->count);
}

#endif
