/* Node's --env-file: a file with lines of NAME=VALUE. */
#ifndef GYRE_CLI_ENV_FILE_H
#define GYRE_CLI_ENV_FILE_H

#include "base/bytes.h"

/* The variables that have been read. All zeroes is none. */
typedef struct EnvFiles {
    Bytes variables; /* as env_text_parse() gives them */
} EnvFiles;

/* If the file cannot be read, says so; and exits, unless it is missing and need not exist. */
void env_files_read(EnvFiles *files, const char *path, bool must_exist);
/* Sets each variable that the environment lacks to its latest value, and frees them all. */
void env_files_apply(EnvFiles *files);

#endif
