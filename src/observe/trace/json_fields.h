/* Adds a field to a JSON object that already has one. */
#ifndef GYRE_OBSERVE_TRACE_JSON_FIELDS_H
#define GYRE_OBSERVE_TRACE_JSON_FIELDS_H

#include <stdint.h>

#include "base/bytes.h"

/* Each appends `,"key":value`, unless the value is 0 or NULL. */
void json_put_number(Bytes *json, const char *key, uint64_t value);
void json_put_text(Bytes *json, const char *key, const char *text);
void json_put_span(Bytes *json, const char *key, const char *text, size_t size);
/* `value` is JSON already. */
void json_put_raw(Bytes *json, const char *key, const char *value);
/* `thousandths` is written with a decimal point, and also if it is 0. */
void json_put_decimal(Bytes *json, const char *key, int64_t thousandths);

#endif
