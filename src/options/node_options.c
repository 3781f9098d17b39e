#include "options/node_options.h"

#include <string.h>

const NodeOption node_options_known[] = {
    {"--abort-on-uncaught-exception"},
    {"--conditions", ANY_VALUE},
    {"-C", ANY_VALUE},
    {"--disable-warning", ANY_VALUE},
    {"--disallow-code-generation-from-strings"},
    {"--dns-result-order=ipv4first", THIS_VALUE},
    {"--dns-result-order=ipv6first", THIS_VALUE},
    {"--dns-result-order=verbatim", THIS_VALUE},
    {"--enable-source-maps"},
    {"--env-file", ANY_VALUE, true},
    {"--env-file-if-exists", ANY_VALUE, true},
    {"--experimental-abortcontroller"},
    {"--experimental-detect-module"},
    {"--experimental-fetch"},
    {"--experimental-global-customevent"},
    {"--experimental-global-webcrypto"},
    {"--experimental-require-module"},
    {"--experimental-strip-types"},
    {"--experimental-test-isolation=none", THIS_VALUE},
    {"--experimental-test-isolation=process", THIS_VALUE},
    {"--experimental-test-module-mocks"},
    {"--experimental-test-snapshots"},
    {"--experimental-test-tag-filter", ANY_VALUE},
    {"--experimental-transform-types"},
    {"--experimental-vm-modules"},
    {"--experimental-websocket"},
    {"--experimental-worker"},
    {"--expose-gc"},
    {"--expose_gc"},
    {"--import", ANY_VALUE},
    {"--input-type=commonjs", THIS_VALUE},
    {"--input-type=module", THIS_VALUE},
    {"--insecure-http-parser"},
    {"--max-http-header-size", ANY_VALUE},
    {"--max-old-space-size", ANY_VALUE},
    {"--max_old_space_size", ANY_VALUE},
    {"--network-family-autoselection-attempt-timeout", ANY_VALUE},
    {"--no-addons"},
    {"--no-deprecation"},
    {"--no-network-family-autoselection"},
    {"--no-node-snapshot"},
    {"--no-warnings"},
    {"--pending-deprecation"},
    {"--preserve-symlinks"},
    {"--preserve-symlinks-main"},
    {"--redirect-warnings", ANY_VALUE},
    {"--require", ANY_VALUE},
    {"-r", ANY_VALUE},
    {"--stack-size", ANY_VALUE},
    {"--stack-trace-limit", ANY_VALUE},
    {"--test", NO_VALUE, true},
    {"--test-concurrency", ANY_VALUE},
    {"--test-force-exit"},
    {"--test-global-setup", ANY_VALUE},
    {"--test-isolation=none", THIS_VALUE},
    {"--test-isolation=process", THIS_VALUE},
    {"--test-name-pattern", ANY_VALUE},
    {"--test-only"},
    {"--test-reporter", ANY_VALUE},
    {"--test-reporter-destination", ANY_VALUE},
    {"--test-shard", ANY_VALUE},
    {"--test-skip-pattern", ANY_VALUE},
    {"--test-timeout", ANY_VALUE},
    {"--test-update-snapshots"},
    {"--throw-deprecation"},
    {"--title", ANY_VALUE},
    {"--trace-deprecation"},
    {"--trace-exit"},
    {"--trace-warnings"},
    {"--unhandled-rejections=none", THIS_VALUE},
    {"--unhandled-rejections=strict", THIS_VALUE},
    {"--unhandled-rejections=throw", THIS_VALUE},
    {"--unhandled-rejections=warn", THIS_VALUE},
    {"--unhandled-rejections=warn-with-error-code", THIS_VALUE},
    {"--zero-fill-buffers"},
    {NULL},
};

/* How the names begin of options that gyre lacks, and that a test can do without. They change
 * Node's messages or its limits, or turn on what gyre always has. */
static const char *const needless_in_tests[] = {
    "--experimental-json-modules",
    "--experimental-modules",
    "--max-semi-space-size",
    "--trace-",
    NULL,
};

bool node_options_have_same_name(const char *one, const char *other) {
    size_t size = strcspn(one, "=");
    return size == strcspn(other, "=") && strncmp(one, other, size) == 0;
}

const NodeOption *node_option_find(const char *word) {
    for (const NodeOption *option = node_options_known; option->text; option++)
        if (option->value == ANY_VALUE ? node_options_have_same_name(option->text, word)
                                       : strcmp(option->text, word) == 0)
            return option;
    return NULL;
}

const NodeOption *node_option_find_with_value(const char *name, const char *value) {
    size_t size = strlen(name);
    for (const NodeOption *option = node_options_known; option->text; option++)
        if (option->value == THIS_VALUE && strncmp(option->text, name, size) == 0 &&
            option->text[size] == '=' && strcmp(option->text + size + 1, value) == 0)
            return option;
    return NULL;
}

bool node_option_name_is_known(const char *word) {
    for (const NodeOption *option = node_options_known; option->text; option++)
        if (node_options_have_same_name(option->text, word)) return true;
    return false;
}

bool node_option_is_needless_in_tests(const char *word) {
    for (const char *const *start = needless_in_tests; *start; start++)
        if (strncmp(word, *start, strlen(*start)) == 0) return true;
    return false;
}

int node_option_size(const NodeOption *option, const char *word) {
    return option->value == ANY_VALUE && !strchr(word, '=') ? 2 : 1;
}

bool node_options_split(char *text, const char **words) {
    for (char *end = text; *(text += strspn(text, " "));) {
        *words++ = end;
        bool is_quoted = false;
        for (; *text && (is_quoted || *text != ' '); text++) {
            if (*text == '"')
                is_quoted = !is_quoted;
            else
                *end++ = is_quoted && *text == '\\' && text[1] ? *++text : *text;
        }
        if (is_quoted) return false;
        text += *text == ' ';
        *end++ = '\0';
    }
    return true;
}
