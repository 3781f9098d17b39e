/* Tokens are stored in bug reports and CI files, so their format is a promise: see docs/explore.md.
 *
 *     g1[-mMAX_DELAY][-lSTEP_LIMIT][-oREPRODUCED][-p][-tTEST][-xSEED]{-KINDordinal.way.check}
 *     g1-r12.z.k4-s0.2.9x */
#include "explore/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

static const char version[] = "g1";
static const char kind_letters[] = "rescnvafwiy";
_Static_assert(sizeof kind_letters - 1 == DECISION_KIND_COUNT, "each kind has a letter");
static const char check_digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum {
    CHECK_BASE = sizeof check_digits - 1,
    MOST_REPRODUCED = 9,
    LATEST_LETTER = 'z'
};

uint16_t check_of_label(const char *label) {
    return (uint16_t)(hash_bytes(label, strlen(label)) % CHECK_COUNT);
}

bool schedule_insert(Schedule *schedule, uint32_t index, Deviation deviation) {
    if (schedule->count == DEVIATION_LIMIT) return false;
    Deviation *at = &schedule->deviations[index];
    memmove(at + 1, at, (schedule->count++ - index) * sizeof *at);
    *at = deviation;
    return true;
}

void schedule_remove(Schedule *schedule, uint32_t index) {
    Deviation *at = &schedule->deviations[index];
    memmove(at, at + 1, (--schedule->count - index) * sizeof *at);
}

bool schedule_has_same_deviations(const Schedule *a, const Schedule *b) {
    return a->count == b->count &&
           memcmp(a->deviations, b->deviations, a->count * sizeof(Deviation)) == 0;
}

void schedule_format(const Schedule *schedule, Bytes *token) {
    bytes_append_text(token, version);
    if (schedule->max_delay_ms != DEFAULT_MAX_DELAY_MS)
        bytes_printf(token, "-m%u", schedule->max_delay_ms);
    if (schedule->step_limit) bytes_printf(token, "-l%u", schedule->step_limit);
    if (schedule->reproduced) bytes_printf(token, "-o%u", schedule->reproduced);
    if (schedule->is_prompt) bytes_append_text(token, "-p");
    if (schedule->test) bytes_printf(token, "-t%u", schedule->test);
    if (schedule->seed) bytes_printf(token, "-x%u", schedule->seed);
    for (uint32_t i = 0; i < schedule->count; i++) {
        DecisionId id = schedule->deviations[i].id;
        uint32_t way = schedule->deviations[i].way;
        bytes_printf(token, "-%c%u.", kind_letters[id.kind], id.ordinal);
        if (way == WAY_LATEST)
            bytes_printf(token, "%c", LATEST_LETTER);
        else
            bytes_printf(token, "%u", way);
        bytes_printf(token, ".%c%c", check_digits[id.check / CHECK_BASE],
                     check_digits[id.check % CHECK_BASE]);
    }
}

/* Each of these moves `text` past what it has read, and is false if that is not there. */

static bool take_text(const char **text, const char *expected) {
    if (strncmp(*text, expected, strlen(expected)) != 0) return false;
    *text += strlen(expected);
    return true;
}

static bool take_one_of(const char **text, const char *choices, uint16_t *index) {
    const char *found = **text ? strchr(choices, **text) : NULL;
    if (!found) return false;
    *index = (uint16_t)(found - choices);
    ++*text;
    return true;
}

static bool take_number(const char **text, uint32_t least, uint32_t most, uint32_t *number) {
    size_t digits = strspn(*text, "0123456789");
    if (!digits || (digits > 1 && **text == '0')) return false;
    unsigned long long value = strtoull(*text, NULL, 10);
    *text += digits;
    *number = (uint32_t)value;
    return value >= least && value <= most;
}

static bool take_way(const char **text, DecisionKind kind, uint32_t *way) {
    *way = WAY_LATEST;
    return (kind_is_delay(kind) && take_text(text, (char[]){LATEST_LETTER, '\0'})) ||
           take_number(text, 1, WAY_LATEST - 1, way);
}

static bool take_deviation(const char **text, Deviation *deviation) {
    DecisionId *id = &deviation->id;
    uint16_t high, low;
    if (!take_text(text, "-") || !take_one_of(text, kind_letters, &id->kind) ||
        !take_number(text, 0, UINT32_MAX, &id->ordinal) || !take_text(text, ".") ||
        !take_way(text, id->kind, &deviation->way) || !take_text(text, ".") ||
        !take_one_of(text, check_digits, &high) || !take_one_of(text, check_digits, &low))
        return false;
    id->check = (uint16_t)(high * CHECK_BASE + low);
    return true;
}

/* One that is left out is 0. */
static bool take_setting(const char **text, const char *name, uint32_t most, uint32_t *number) {
    return !take_text(text, name) || take_number(text, 1, most, number);
}

static bool take_settings(const char **text, Schedule *schedule) {
    if (take_text(text, "-m") &&
        (!take_number(text, 0, MAX_DELAY_LIMIT_MS, &schedule->max_delay_ms) ||
         schedule->max_delay_ms == DEFAULT_MAX_DELAY_MS))
        return false;
    if (!take_setting(text, "-l", UINT32_MAX, &schedule->step_limit) ||
        !take_setting(text, "-o", MOST_REPRODUCED, &schedule->reproduced))
        return false;
    schedule->is_prompt = take_text(text, "-p");
    return take_setting(text, "-t", UINT32_MAX, &schedule->test) &&
           (!schedule->test || take_setting(text, "-x", UINT32_MAX, &schedule->seed));
}

bool schedule_parse(const char *token, Schedule *schedule) {
    *schedule = (Schedule){.max_delay_ms = DEFAULT_MAX_DELAY_MS};
    if (!take_text(&token, version) || !take_settings(&token, schedule)) return false;
    for (Deviation deviation; *token;)
        if (!take_deviation(&token, &deviation) ||
            !schedule_insert(schedule, schedule->count, deviation))
            return false;
    return true;
}
