#include "observe/trace/json_fields.h"

#include <string.h>

static void put_key(Bytes *json, const char *key) {
    bytes_append_text(json, ",\"");
    bytes_append_text(json, key);
    bytes_append_text(json, "\":");
}

/* A trace is mostly numbers, and printf would take most of its time. */
static void put_digits(Bytes *json, uint64_t value, size_t at_least) {
    char digits[20];
    size_t count = 0;
    for (; value || count < at_least; value /= 10)
        digits[sizeof digits - ++count] = (char)('0' + value % 10);
    bytes_append(json, digits + sizeof digits - count, count);
}

void json_put_number(Bytes *json, const char *key, uint64_t value) {
    if (!value) return;
    put_key(json, key);
    put_digits(json, value, 1);
}

void json_put_decimal(Bytes *json, const char *key, int64_t thousandths) {
    uint64_t value = thousandths > 0 ? (uint64_t)thousandths : 0;
    put_key(json, key);
    put_digits(json, value / 1000, 1);
    if (value % 1000 == 0) return;
    bytes_append_text(json, ".");
    put_digits(json, value % 1000, 3);
}

void json_put_span(Bytes *json, const char *key, const char *text, size_t size) {
    if (!text) return;
    put_key(json, key);
    bytes_append_json(json, text, size);
}

void json_put_text(Bytes *json, const char *key, const char *text) {
    json_put_span(json, key, text, text ? strlen(text) : 0);
}

void json_put_raw(Bytes *json, const char *key, const char *value) {
    if (!value) return;
    put_key(json, key);
    bytes_append_text(json, value);
}
