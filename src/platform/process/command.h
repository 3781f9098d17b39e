/* What a command asks of its process, its terminal and the files that it is given. */
#ifndef GYRE_PLATFORM_PROCESS_COMMAND_H
#define GYRE_PLATFORM_PROCESS_COMMAND_H

#include <stdbool.h>
#include <stdio.h>

/* Calls `run` on a stack of that size, and exits with what it returns. Returns only if it cannot
 * begin, with an errno. */
int command_start(int (*run)(char **words), char **words, size_t stack_size);
/* The name by which the program was called. */
const char *command_name(void);

/* Sets the variable, unless it has a value. False when out of memory. */
bool environment_set_default(const char *name, const char *value);

/* A regular file that has no name, and is kept in memory. NULL on failure. */
FILE *memory_file_new(void);
/* Makes that file this process's standard output and error. NULL stands for /dev/null. */
void output_redirect(FILE *file);

bool is_terminal(FILE *stream);
/* 0 unless it is a terminal. */
int terminal_columns(FILE *stream);

/* False with errno set. */
bool file_is_readable(const char *path);
bool is_regular_file(const char *path);
bool is_same_file(const char *one, const char *other);

#endif
