/* The options of Node's own that gyre honours: on the command line, in NODE_OPTIONS and in a
 * worker's `execArgv`. */
#ifndef GYRE_OPTIONS_NODE_OPTIONS_H
#define GYRE_OPTIONS_NODE_OPTIONS_H

#include <stdbool.h>

typedef enum OptionValue {
    NO_VALUE,
    ANY_VALUE, /* after =, or as the next word */
    THIS_VALUE /* just the one that is in `text` */
} OptionValue;

typedef struct NodeOption {
    const char *text;
    OptionValue value;
    bool is_only_for_command_line;
} NodeOption;

/* The last has no `text`. */
extern const NodeOption node_options_known[];

/* Whether two words are the same up to their =. */
bool node_options_have_same_name(const char *one, const char *other);
/* NULL if gyre has no option of that name, or none with that value. */
const NodeOption *node_option_find(const char *word);
/* The option whose text is NAME=VALUE, for a value that is given as a word of its own. */
const NodeOption *node_option_find_with_value(const char *name, const char *value);
bool node_option_name_is_known(const char *word);
/* Whether `gyre test` may pass over an option that gyre lacks, where a test script gives it. */
bool node_option_is_needless_in_tests(const char *word);
/* How many words the option takes that begins with `word`. */
int node_option_size(const NodeOption *option, const char *word);

/* Splits a NODE_OPTIONS in place, into fewer words than it has bytes. Spaces part them, except
 * within double quotes, where \ escapes a character. False if a quote is not closed. */
bool node_options_split(char *text, const char **words);

#endif
