/* The command line. It is a client of gyre.h, and has platform/process for its own process. */
#ifndef GYRE_CLI_CLI_H
#define GYRE_CLI_CLI_H

#include <gyre.h>
#include <stdio.h>

#include "base/macros.h"

#define MEGABYTE (1024.0 * 1024.0)
#define ERASE_LINE "\r\033[K"

enum {
    EXIT_USAGE = 2,
    EXIT_INCONCLUSIVE = 3,
    NOT_GIVEN = -1, /* for a flag whose 0 has to be told from its absence */
    HOST_COUNT = GYRE_HOST_BROWSER + 1,
    SCRIPT_STACK_SIZE = 32 * 1024 * 1024, /* over 10,000 frames, also when they are traced */
    SPARE_STACK_SIZE = 8 * 1024 * 1024    /* for the C code that the deepest frame calls */
};

typedef enum FlagType {
    FLAG_SWITCH, /* bool */
    FLAG_TEXT,   /* const char * */
    FLAG_COUNT,  /* uint64_t */
    FLAG_NUMBER  /* double, not negative */
} FlagType;

/* An option of one command. A table of them ends with a NULL name. */
typedef struct Flag {
    const char *name; /* "--runs", "-o" */
    FlagType type;
    void *value; /* left alone if the flag is not given */
} Flag;

/* Takes `--flag`, `--flag VALUE` or `--flag=VALUE` of either table, and returns the words after it.
 * This and the next two exit on wrong usage. */
char **flag_take(char **words, const char *command, const Flag *common, const Flag *own);
/* Gives 0, the default, for a count that is NOT_GIVEN. */
uint64_t flag_count_from_one(const char *flag, uint64_t count, uint64_t most);
/* Reads I/N. */
void flag_read_shard(const char *text, unsigned *shard, unsigned *shard_count);

/* What every command is told to run, and how. */
typedef struct Invocation {
    gyre_options options;
    bool host_given;
    const char *path; /* the file, or the name for `text` */
    char *text;       /* from -e or standard input; else NULL */
    size_t size;
    gyre_action *actions;
    const char **node_options; /* those of the command line alone */
} Invocation;

/* Reads [OPTIONS] FILE [ARGS] from a NULL-terminated list. Wrong usage exits, as does --help. */
void invocation_parse(Invocation *invocation, const char *command, char **words, const Flag *flags);
void invocation_free(Invocation *invocation);
/* Exits with a message if there is no such program, so that no result is made of nothing. */
void invocation_require_program(const Invocation *invocation);
/* Prints the reason and exits if the runtime cannot be made. */
gyre_runtime *invocation_new_runtime(const Invocation *invocation);
void invocation_load(const Invocation *invocation, gyre_runtime *runtime);
/* Loads the program and runs it to its end. Returns its exit code. */
int invocation_run(const Invocation *invocation, gyre_runtime *runtime);
/* The same, interrupted at a stop signal, or after `seconds` if that is above 0. A script that
 * listens for the signal gets it, as in a plain run. True if it was interrupted. */
bool invocation_run_stoppably(const Invocation *invocation, gyre_runtime *runtime, double seconds);

/* Such as "--click". */
const char *action_flag(int kind);
/* As --host takes it. */
const char *host_name(gyre_host host);
/* Whether it ends in .html or .htm. */
bool is_page(const char *path);

/* Of a NULL-terminated list. */
size_t count_words(const char *const *words);
/* The rest of `file` and a NUL, which the caller frees. NULL with errno set on failure. */
char *read_to_end(FILE *file, size_t *size);

/* Prints one line, and exits with EXIT_USAGE. */
_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1, 2);
/* Prints one line, and exits with 1. */
_Noreturn void exit_failing(const char *format, ...) PRINTF_LIKE(1, 2);
/* Exits with a message unless all of standard output was written, or its reader has left. */
void flush_report(void);
/* In quotes, if a shell needs them. */
void print_shell_word(const char *word);
/* Prints `before`, a space and the shell word; or nothing if `word` is NULL. */
void print_argument(const char *before, const char *word);
/* Prints the flags that a replay needs of these options, each after a space. */
void print_runtime_flags(const gyre_options *options);
/* Removes the line of progress from standard error, if that is a terminal. */
void erase_progress(void);
/* "s", or "" for one. */
const char *plural(uint64_t count);
/* Whether standard output is a terminal, and NO_COLOR is not set. */
bool terminal_wants_colour(void);
_Noreturn void print_help(const char *command);

/* Each takes the words after its name, and returns the exit code. */

int command_trace(char **words);
int command_compare(char **words);
int command_doctor(char **words);
int command_explore(char **words);
int command_test(char **words);

#endif
