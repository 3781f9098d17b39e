/* The options of Node's own that gyre honours. Programs pass them to process.execPath. */
#include "cli/node_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/env_file.h"

typedef enum Value {
    NO_VALUE,
    ANY_VALUE, /* after =, or as the next word */
    THIS_VALUE /* just the one that is in `text` */
} Value;

typedef struct NodeOption {
    const char *text;
    Value value;
    bool is_only_for_command_line;
} NodeOption;

static const NodeOption known[] = {
    {"--conditions", ANY_VALUE},
    {"-C", ANY_VALUE},
    {"--enable-source-maps"},
    {"--env-file", ANY_VALUE, true},
    {"--env-file-if-exists", ANY_VALUE, true},
    {"--experimental-strip-types"},
    {"--experimental-transform-types"},
    {"--experimental-vm-modules"},
    {"--expose-gc"},
    {"--import", ANY_VALUE},
    {"--input-type=commonjs", THIS_VALUE},
    {"--input-type=module", THIS_VALUE},
    {"--no-deprecation"},
    {"--no-warnings"},
    {"--require", ANY_VALUE},
    {"-r", ANY_VALUE},
    {"--test", NO_VALUE, true},
    {"--test-name-pattern", ANY_VALUE},
    {"--test-only"},
    {"--test-skip-pattern", ANY_VALUE},
    {"--throw-deprecation"},
    {"--trace-warnings"},
    {"--unhandled-rejections=none", THIS_VALUE},
    {"--unhandled-rejections=strict", THIS_VALUE},
    {"--unhandled-rejections=throw", THIS_VALUE},
    {"--unhandled-rejections=warn", THIS_VALUE},
    {"--unhandled-rejections=warn-with-error-code", THIS_VALUE},
    {NULL},
};

static bool have_same_name(const char *one, const char *other) {
    size_t size = strcspn(one, "=");
    return size == strcspn(other, "=") && strncmp(one, other, size) == 0;
}

/* NULL if gyre has no option of that name. A value that does not fit exits. */
static const NodeOption *find_option(const char *word) {
    bool is_known_name = false;
    for (const NodeOption *option = known; option->text; option++) {
        if (!have_same_name(option->text, word)) continue;
        if (option->value == ANY_VALUE || strcmp(option->text, word) == 0) return option;
        is_known_name = true;
    }
    if (is_known_name)
        usage_error("invalid value for %.*s: '%s'", (int)strcspn(word, "="), word, word);
    return NULL;
}

int node_option_words(const char *const *words) {
    const NodeOption *option = find_option(*words);
    if (!option) return 0;
    if (option->value != ANY_VALUE || strchr(*words, '=')) return 1;
    if (!words[1]) usage_error("%s needs a value", *words);
    return 2;
}

static void load_env_files(const char *const *words) {
    EnvFiles files = {0};
    while (*words) {
        const char *equals = strchr(*words, '=');
        bool must_exist = have_same_name(*words, "--env-file");
        if (must_exist || have_same_name(*words, "--env-file-if-exists"))
            env_files_read(&files, equals ? equals + 1 : words[1], must_exist);
        words += node_option_words(words) == 2 ? 2 : 1;
    }
    env_files_apply(&files);
}

/* In place. Spaces part the words, except within double quotes, where \ escapes a character. */
static void split_words(char *text, const char **words) {
    for (char *end = text; *(text += strspn(text, " "));) {
        *words++ = end;
        bool is_quoted = false;
        for (; *text && (is_quoted || *text != ' '); text++) {
            if (*text == '"')
                is_quoted = !is_quoted;
            else
                *end++ = is_quoted && *text == '\\' && text[1] ? *++text : *text;
        }
        if (is_quoted) usage_error("NODE_OPTIONS has a quote that is not closed");
        text += *text == ' ';
        *end++ = '\0';
    }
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
    split_words(memcpy(&words[room], variable, size), words);
    size_t count = keep_known_options(words);
    if (count) words[count++] = "--";
    memcpy(&words[count], given, (given_count + 1) * sizeof *words);
    return words;
}
