/* The options of a command, and their values. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"

enum {
    MOST_SHARDS = 1000000
};

static const Flag *find_flag(const Flag *flags, const char *word, size_t length) {
    for (; flags && flags->name; flags++)
        if (strlen(flags->name) == length && strncmp(flags->name, word, length) == 0) return flags;
    return NULL;
}

static void store_value(const Flag *flag, const char *text) {
    char *end = NULL;
    bool is_digit = (*text >= '0' && *text <= '9') || *text == '.';
    errno = 0;
    if (flag->type == FLAG_TEXT) {
        *(const char **)flag->value = text;
    } else if (flag->type == FLAG_COUNT) {
        *(uint64_t *)flag->value = strtoull(text, &end, 10);
        if (!is_digit || *end || errno)
            usage_error("%s takes a whole number, not '%s'", flag->name, text);
    } else {
        *(double *)flag->value = strtod(text, &end);
        if (!is_digit || *end || *(double *)flag->value > 1e9)
            usage_error("%s takes a number from 0 to 1000000000, not '%s'", flag->name, text);
    }
}

char **flag_take(char **words, const char *command, const Flag *common, const Flag *own) {
    const char *word = *words++;
    size_t length = strcspn(word, "=");
    const Flag *flag = find_flag(common, word, length);
    if (!flag) flag = find_flag(own, word, length);
    if (!flag) usage_error("'%s' has no option '%.*s'", command, (int)length, word);

    if (flag->type == FLAG_SWITCH) {
        if (word[length]) usage_error("%s takes no value", flag->name);
        *(bool *)flag->value = true;
    } else if (word[length]) {
        store_value(flag, word + length + 1);
    } else {
        if (!*words) usage_error("%s needs a value", flag->name);
        store_value(flag, *words++);
    }
    return words;
}

uint64_t flag_count_from_one(const char *flag, uint64_t count, uint64_t most) {
    if (count == (uint64_t)NOT_GIVEN) return 0;
    if (!count || count > most) usage_error("%s takes a number from 1 to %" PRIu64, flag, most);
    return count;
}

void flag_read_shard(const char *text, unsigned *shard, unsigned *shard_count) {
    char *slash, *end = NULL;
    unsigned long part = strtoul(text, &slash, 10);
    unsigned long count = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    if (!end || *end || part < 1 || part > count || count > MOST_SHARDS)
        usage_error("--shard takes I/N with I from 1 to N, not '%s'", text);
    *shard = (unsigned)part;
    *shard_count = (unsigned)count;
}
