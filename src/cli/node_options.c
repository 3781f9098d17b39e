/* Reading Node's own options from the command line and from the environment. */
#include "cli/node_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/env_file.h"
#include "options/node_options.h"

/* NULL if gyre has no option of that name. A value that does not fit exits. */
static const NodeOption *find_option(const char *word) {
    const NodeOption *option = node_option_find(word);
    if (!option && node_option_name_is_known(word))
        usage_error("invalid value for %.*s: '%s'", (int)strcspn(word, "="), word, word);
    return option;
}

int node_option_words(const char *const *words) {
    const NodeOption *option = find_option(*words);
    if (!option) return 0;
    if (node_option_size(option, *words) == 1) return 1;
    if (!words[1]) usage_error("%s needs a value", *words);
    return 2;
}

static void load_env_files(const char *const *words) {
    EnvFiles files = {0};
    while (*words) {
        const char *equals = strchr(*words, '=');
        bool must_exist = node_options_have_same_name(*words, "--env-file");
        if (must_exist || node_options_have_same_name(*words, "--env-file-if-exists"))
            env_files_read(&files, equals ? equals + 1 : words[1], must_exist);
        words += node_option_words(words) == 2 ? 2 : 1;
    }
    env_files_apply(&files);
}

/* In place. The variable is also meant for real Nodes, so an unknown option is no reason to stop.
 * As in Node, the options end at the first word that is none. Gives how many words are left. */
static size_t keep_known_options(const char **words) {
    size_t kept = 0;
    for (const char **next = words; *next && **next == '-';) {
        const NodeOption *option = find_option(*next);
        if (option && option->is_only_for_command_line)
            usage_error("%s is not allowed in NODE_OPTIONS", option->text);
        for (int count = node_option_words(next); count > 0; count--)
            words[kept++] = *next++;
        if (option) continue;
        fprintf(stderr, "gyre: ignoring %s in NODE_OPTIONS: gyre has no such option\n", *next++);
        if (*next && **next != '-') next++; /* its value */
    }
    return kept;
}

const char **node_options_settle(const char *const *given) {
    load_env_files(given);
    const char *variable = getenv("NODE_OPTIONS");
    if (!variable) variable = "";
    size_t given_count = count_words(given), size = strlen(variable) + 1;

    /* The variable has fewer words than bytes. Their text follows the list. */
    size_t room = size + given_count + 1;
    const char **words = calloc(1, room * sizeof *words + size);
    if (!words) exit_failing("out of memory");
    if (!node_options_split(memcpy(&words[room], variable, size), words))
        usage_error("NODE_OPTIONS has a quote that is not closed");
    size_t count = keep_known_options(words);
    if (count) words[count++] = "--";
    memcpy(&words[count], given, (given_count + 1) * sizeof *words);
    return words;
}
