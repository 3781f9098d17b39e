/* Adds a field to a JSON object that already has one. These are inline so that each key is copied
 * as a constant: a trace writes millions of them. */
#ifndef GYRE_OBSERVE_TRACE_JSON_FIELDS_H
#define GYRE_OBSERVE_TRACE_JSON_FIELDS_H

#include "base/bytes.h"

/* Appends `,"key":`. */
static inline void json_put_key(Bytes *json, const char *key) {
    size_t size = strlen(key);
    char *added = bytes_extend(json, size + 4);
    if (!added) return;
    added[0] = ',';
    added[1] = '"';
    char *after = mempcpy(added + 2, key, size);
    after[0] = '"';
    after[1] = ':';
}

/* Each of the next four appends `,"key":value`, unless the value is 0 or NULL. */

static inline void json_put_number(Bytes *json, const char *key, uint64_t value) {
    if (!value) return;
    json_put_key(json, key);
    bytes_append_number(json, value);
}

static inline void json_put_span(Bytes *json, const char *key, const char *text, size_t size) {
    if (!text) return;
    json_put_key(json, key);
    bytes_append_json(json, text, size);
}

static inline void json_put_text(Bytes *json, const char *key, const char *text) {
    if (text) json_put_span(json, key, text, strlen(text));
}

/* `value` is JSON already. */
static inline void json_put_raw(Bytes *json, const char *key, const char *value) {
    if (!value) return;
    json_put_key(json, key);
    bytes_append_text(json, value);
}

/* `thousandths` is written with a decimal point, and also if it is 0. */
static inline void json_put_decimal(Bytes *json, const char *key, int64_t thousandths) {
    uint64_t value = thousandths > 0 ? (uint64_t)thousandths : 0, fraction = value % 1000;
    json_put_key(json, key);
    bytes_append_number(json, value / 1000);
    if (!fraction) return;
    bytes_append_text(json, fraction < 10 ? ".00" : fraction < 100 ? ".0" : ".");
    bytes_append_number(json, fraction);
}

#endif
