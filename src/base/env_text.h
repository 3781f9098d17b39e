/* The text of a .env file, as Node reads it: lines of NAME=VALUE. */
#ifndef GYRE_BASE_ENV_TEXT_H
#define GYRE_BASE_ENV_TEXT_H

#include "base/bytes.h"

/* Appends the name and the value of each variable in `text`, each with a NUL after it. */
void env_text_parse(const char *text, Bytes *variables);

#endif
