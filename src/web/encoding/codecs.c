#include "web/encoding/codecs.h"

#include <string.h>

#include "base/base64.h"
#include "base/macros.h"

static uint16_t unit_read(const uint8_t **text) {
    unsigned unit = *(*text)++;
    if (unit < 0x80) return (uint16_t)unit;
    if (unit >= 0xE0)
        unit = (unit & 0x0F) << 6 | (*(*text)++ & 0x3F);
    else
        unit &= 0x1F;
    return (uint16_t)(unit << 6 | (*(*text)++ & 0x3F));
}

static size_t unit_write(uint8_t *out, unsigned unit) {
    if (unit < 0x80) {
        out[0] = (uint8_t)unit;
        return 1;
    }
    size_t size = 0;
    if (unit < 0x800) {
        out[size++] = (uint8_t)(0xC0 | unit >> 6);
    } else {
        out[size++] = (uint8_t)(0xE0 | unit >> 12);
        out[size++] = 0x80 | (unit >> 6 & 0x3F);
    }
    out[size++] = 0x80 | (unit & 0x3F);
    return size;
}

static size_t ascii_to_text(const uint8_t *in, size_t size, uint8_t *out) {
    for (size_t i = 0; i < size; i++)
        out[i] = in[i] & 0x7F;
    return size;
}

static size_t latin1_to_text(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = 0;
    for (size_t i = 0; i < size; i++)
        written += unit_write(out + written, in[i]);
    return written;
}

static size_t latin1_to_bytes(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = 0;
    for (const uint8_t *end = in + size; in < end;)
        out[written++] = (uint8_t)unit_read(&in);
    return written;
}

static size_t utf16_to_text(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = 0;
    for (size_t i = 0; i + 1 < size; i += 2)
        written += unit_write(out + written, in[i] | (unsigned)in[i + 1] << 8);
    return written;
}

static size_t utf16_to_bytes(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = 0;
    for (const uint8_t *end = in + size; in < end;) {
        uint16_t unit = unit_read(&in);
        out[written++] = (uint8_t)unit;
        out[written++] = (uint8_t)(unit >> 8);
    }
    return written;
}

static size_t hex_to_text(const uint8_t *in, size_t size, uint8_t *out) {
    static const uint8_t digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        out[2 * i] = digits[in[i] >> 4];
        out[2 * i + 1] = digits[in[i] & 0x0F];
    }
    return 2 * size;
}

static int hex_value(uint8_t digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    if (digit >= 'a' && digit <= 'f') return digit - 'a' + 10;
    if (digit >= 'A' && digit <= 'F') return digit - 'A' + 10;
    return -1;
}

/* Stops at the first pair that is not hexadecimal. */
static size_t hex_to_bytes(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        int high = hex_value(in[i]), low = hex_value(in[i + 1]);
        if (high < 0 || low < 0) break;
        out[written++] = (uint8_t)(high << 4 | low);
    }
    return written;
}

#define BASE64_ALPHANUMERICS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static size_t base64_digits(const uint8_t *in, size_t size, uint8_t *out, const char *digits) {
    size_t written = 0;
    unsigned bits = 0, count = 0;
    for (size_t i = 0; i < size; i++) {
        bits = bits << 8 | in[i];
        for (count += 8; count >= 6; count -= 6)
            out[written++] = (uint8_t)digits[bits >> (count - 6) & 0x3F];
    }
    if (count > 0) out[written++] = (uint8_t)digits[bits << (6 - count) & 0x3F];
    return written;
}

static size_t base64_to_text(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = base64_digits(in, size, out, BASE64_ALPHANUMERICS "+/");
    while (written % 4 != 0)
        out[written++] = '=';
    return written;
}

static size_t base64url_to_text(const uint8_t *in, size_t size, uint8_t *out) {
    return base64_digits(in, size, out, BASE64_ALPHANUMERICS "-_");
}

/* Takes both alphabets, skips what is in neither, and stops at padding. */
static size_t base64_to_bytes(const uint8_t *in, size_t size, uint8_t *out) {
    size_t written = 0;
    Base64Decoder decoder = {0};
    for (const uint8_t *end = in + size; in < end;) {
        uint8_t digit = (uint8_t)unit_read(&in);
        if (digit == '=') break;
        int byte = base64_feed(&decoder, digit);
        if (byte >= 0) out[written++] = (uint8_t)byte;
    }
    return written;
}

static const TextCodec codecs[] = {
    {"utf8", NULL, NULL, 1},
    {"latin1", latin1_to_text, latin1_to_bytes, 1},
    {"ascii", ascii_to_text, latin1_to_bytes, 1},
    {"hex", hex_to_text, hex_to_bytes, 1},
    {"base64", base64_to_text, base64_to_bytes, 1},
    {"base64url", base64url_to_text, base64_to_bytes, 1},
    {"utf16le", utf16_to_text, utf16_to_bytes, 2},
};

const TextCodec *codec_find(const char *name) {
    for (size_t i = 0; i < countof(codecs); i++)
        if (strcmp(codecs[i].name, name) == 0) return &codecs[i];
    return NULL;
}
