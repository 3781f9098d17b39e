#ifndef GYRE_CLI_NODE_OPTIONS_H
#define GYRE_CLI_NODE_OPTIONS_H

/* Each takes a NULL-terminated list, and exits at wrong usage. */

/* How many words Node's option at the start of `words` takes, with its value. 0 if that word is not
 * one of Node's options. */
int node_option_words(const char *const *words);
/* Loads the files of --env-file among the options that were `given`. Returns the list for
 * gyre_options, which begins with those of NODE_OPTIONS. The caller frees it. */
const char **node_options_settle(const char *const *given);

#endif
