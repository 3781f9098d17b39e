/* Each adds a field to an object that has one already. */
#ifndef GYRE_EXPLORE_JSON_H
#define GYRE_EXPLORE_JSON_H

#include "base/bytes.h"

void json_add_flag(Bytes *json, const char *name, bool flag);
void json_add_text(Bytes *json, const char *name, const Bytes *text);
/* A list of strings. */
void json_add_lines(Bytes *json, const char *name, const char *lines);

#endif
