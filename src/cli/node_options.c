/* Reading Node's own options from the command line and from the environment. */
#include "cli/node_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/env_file.h"
#include "options/node_options.h"

/* NULL if gyre has no option of that name. A value that does not fit exits. */
static const NodeOption *find_option(const char *const *words) {
    const char *word = *words;
    const NodeOption *option = node_option_find(word);
    if (option || !node_option_name_is_known(word)) return option;
    const char *equals = strchr(word, '=');
    if (!equals && !words[1]) usage_error("%s needs a value", word);
    if (!equals) option = node_option_find_with_value(word, words[1]);
    if (!option)
        usage_error("invalid value for %.*s: '%s'", (int)strcspn(word, "="), word,
                    equals ? word : words[1]);
    return option;
}

int node_option_words(const char *const *words) {
    const NodeOption *option = find_option(words);
    if (!option) return 0;
    if (option->value == NO_VALUE || strchr(*words, '=')) return 1;
    if (!words[1]) usage_error("%s needs a value", *words);
    return 2;
}

/* Copies one option, and gives where the next goes. A value from a fixed set is joined to its name,
 * so that those who look for it know one form. */
static const char **copy_option(const char **copy, const char *const *words) {
    const NodeOption *option = find_option(words);
    bool is_fixed = option && option->value == THIS_VALUE;
    bool has_value = !is_fixed && node_option_words(words) == 2;
    *copy++ = is_fixed ? option->text : words[0];
    if (has_value) *copy++ = words[1];
    return copy;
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
 * As in Node, the options end at the first word that is none. Gives the end of those that are kept.
 */
static const char **keep_known_options(const char **words) {
    const char **kept = words;
    for (const char **next = words; *next && **next == '-';) {
        const NodeOption *option = find_option(next);
        if (option && option->is_only_for_command_line)
            usage_error("%s is not allowed in NODE_OPTIONS", option->text);
        if (option) {
            int count = node_option_words(next);
            kept = copy_option(kept, next);
            next += count;
            continue;
        }
        fprintf(stderr, "gyre: ignoring %s in NODE_OPTIONS: gyre has no such option\n", *next++);
        if (*next && **next != '-') next++; /* its value */
    }
    return kept;
}

static bool is_turned_on(const char *variable) {
    const char *value = getenv(variable);
    return value && strcmp(value, "1") == 0;
}

const char **node_options_settle(const char *const *given) {
    load_env_files(given);
    const char *variable = getenv("NODE_OPTIONS");
    if (!variable) variable = "";
    size_t given_count = count_words(given), size = strlen(variable) + 1;

    /* The variable has fewer words than bytes. Their text follows the list. */
    size_t room = size + given_count + 4;
    const char **words = calloc(1, room * sizeof *words + size);
    if (!words) exit_failing("out of memory");
    if (!node_options_split(memcpy(&words[room], variable, size), words))
        usage_error("NODE_OPTIONS has a quote that is not closed");
    const char **end = keep_known_options(words);
    if (is_turned_on("NODE_PRESERVE_SYMLINKS")) *end++ = "--preserve-symlinks";
    if (is_turned_on("NODE_PRESERVE_SYMLINKS_MAIN")) *end++ = "--preserve-symlinks-main";
    if (end != words) *end++ = "--";
    for (; *given; given += node_option_words(given) == 2 ? 2 : 1)
        end = copy_option(end, given);
    *end = NULL;
    return words;
}
