/* The options of Node's own that gyre honours. Programs pass them to process.execPath. */
#include <string.h>

#include "cli/cli.h"

/* One that ends in = takes any value. */
static const char *const known[] = {
    "--expose-gc",
    "--input-type=commonjs",
    "--input-type=module",
    "--no-deprecation",
    "--no-warnings",
    "--require=",
    "--throw-deprecation",
    "--trace-warnings",
    "--unhandled-rejections=none",
    "--unhandled-rejections=strict",
    "--unhandled-rejections=throw",
    "--unhandled-rejections=warn",
    "--unhandled-rejections=warn-with-error-code",
    NULL,
};

int node_option_words(char **words) {
    if (strcmp(*words, "-r") == 0 || strcmp(*words, "--require") == 0) {
        if (!words[1]) usage_error("%s needs a value", *words);
        return 2;
    }
    size_t name_size = strcspn(*words, "=");
    bool is_known_name = false;
    for (const char *const *option = known; *option; option++) {
        if (strcspn(*option, "=") != name_size || strncmp(*option, *words, name_size) != 0)
            continue;
        const char *value = *option + name_size, *given = *words + name_size;
        if (strcmp(value, "=") == 0 || strcmp(value, given) == 0) return 1;
        is_known_name = true;
    }
    if (is_known_name) usage_error("invalid value for %.*s: '%s'", (int)name_size, *words, *words);
    return 0;
}
