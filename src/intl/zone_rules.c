/* The files are in the format of RFC 8536. */
#include "intl/zone_rules.h"

#include <ctype.h>
#include <string.h>

#include "base/calendar.h"
#include "platform/posix/zone.h"

enum {
    HOUR = 3600,
    DAY = 24 * HOUR,

    HEADER_SIZE = 44,
    HEADER_COUNTS_AT = 20,           /* six counts of four bytes each end a header */
    LATEST_CHANGE_HOUR = 7 * 24 - 1, /* a change may be up to a week after its day */
    TYPE_SIZE = 6,
    LARGEST_FILE = 64 * 1024
};

static bool skip(const char **text, char character) {
    if (**text != character) return false;
    ++*text;
    return true;
}

static bool read_number(const char **text, int low, int high, int *number) {
    const char *start = *text;
    for (*number = 0; isdigit((unsigned char)**text) && *number <= high; ++*text)
        *number = *number * 10 + (**text - '0');
    return *text > start && *number >= low && *number <= high;
}

/* [+-]hh[:mm[:ss]] */
static bool read_time(const char **text, int most_hours, int32_t *time) {
    int hours, minutes = 0, seconds = 0;
    int sign = !skip(text, '+') && skip(text, '-') ? -1 : 1;
    if (!read_number(text, 0, most_hours, &hours) ||
        (skip(text, ':') && !read_number(text, 0, 59, &minutes)) ||
        (skip(text, ':') && !read_number(text, 0, 59, &seconds)))
        return false;
    *time = sign * (hours * HOUR + minutes * 60 + seconds);
    return true;
}

/* POSIX gives the hours west of Greenwich, so the sign is reversed. */
static bool read_offset(const char **text, int32_t *offset) {
    if (!read_time(text, 23, offset)) return false;
    *offset = -*offset;
    return true;
}

static bool skip_abbreviation(const char **text) {
    if (skip(text, '<')) {
        *text += strcspn(*text, ">");
        return skip(text, '>');
    }
    const char *start = *text;
    while (isalpha((unsigned char)**text))
        ++*text;
    return *text - start >= 3;
}

/* ,Mmonth.week.weekday[/time] */
static bool read_change(const char **text, YearlyChange *change) {
    change->time = 2 * HOUR;
    return skip(text, ',') && skip(text, 'M') && read_number(text, 1, 12, &change->month) &&
           skip(text, '.') && read_number(text, 1, 5, &change->week) && skip(text, '.') &&
           read_number(text, 0, 6, &change->weekday) &&
           (!skip(text, '/') || read_time(text, LATEST_CHANGE_HOUR, &change->time));
}

static bool read_posix_rule(ZoneRules *rules, const char *text, char end) {
    if (!skip_abbreviation(&text) || !read_offset(&text, &rules->standard)) return false;
    rules->daylight = rules->standard;
    if (*text == end) return true;
    rules->daylight += HOUR;
    return skip_abbreviation(&text) && (*text == ',' || read_offset(&text, &rules->daylight)) &&
           read_change(&text, &rules->daylight_start) && read_change(&text, &rules->daylight_end) &&
           *text == end;
}

static uint64_t big_endian(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

typedef struct Header {
    uint64_t flags, leap_seconds, changes, types, letters;
} Header;

/* Reads the header at `*at`, and moves past the block of data that follows it. */
static bool read_block(const Bytes *file, uint64_t *at, uint64_t time_size, Header *header) {
    if (*at + HEADER_SIZE > file->size || memcmp(file->data + *at, "TZif", 4) != 0) return false;
    const uint8_t *counts = (const uint8_t *)file->data + *at + HEADER_COUNTS_AT;
    *header = (Header){big_endian(counts, 4) + big_endian(counts + 4, 4), big_endian(counts + 8, 4),
                       big_endian(counts + 12, 4), big_endian(counts + 16, 4),
                       big_endian(counts + 20, 4)};
    *at += HEADER_SIZE + header->changes * (time_size + 1) + header->types * TYPE_SIZE +
           header->letters + header->leap_seconds * (time_size + 4) + header->flags;
    return *at < file->size;
}

/* The data comes twice, with times of 4 bytes and of 8, and then a line with a POSIX rule. */
static bool parse_file(ZoneRules *rules) {
    Header header;
    uint64_t at = 0;
    if (!read_block(&rules->file, &at, 4, &header)) return false;
    const uint8_t *block = (const uint8_t *)rules->file.data + at;
    if (!read_block(&rules->file, &at, 8, &header)) return false;

    rules->change_count = header.changes;
    rules->change_times = block + HEADER_SIZE;
    rules->change_types = rules->change_times + header.changes * 8;
    rules->types = rules->change_types + header.changes;
    for (size_t i = 0; i < rules->change_count; i++)
        if (rules->change_types[i] >= header.types) return false;
    return read_posix_rule(rules, rules->file.data + at + 1, '\n');
}

static bool read_file(ZoneRules *rules, const char *zone) {
    Bytes path = {0};
    bytes_printf(&path, "%s%s", *zone == '/' ? "" : ZONE_FOLDER, zone);
    FILE *file = fopen(bytes_text(&path), "rbe");
    bytes_free(&path);
    if (!file) return false;
    char piece[4096];
    size_t size = sizeof piece;
    while (size == sizeof piece && rules->file.size < LARGEST_FILE && !rules->file.failed) {
        size = fread(piece, 1, sizeof piece, file);
        bytes_append(&rules->file, piece, size);
    }
    fclose(file);
    return parse_file(rules);
}

bool zone_rules_load(ZoneRules *rules, const char *zone) {
    if (read_file(rules, zone)) return true;
    zone_rules_free(rules);
    if (read_posix_rule(rules, zone, '\0')) return true;
    zone_rules_free(rules);
    return false;
}

void zone_rules_free(ZoneRules *rules) {
    bytes_free(&rules->file);
    *rules = (ZoneRules){0};
}

static int64_t time_of_change(const YearlyChange *change, int64_t year, int32_t offset_before) {
    int64_t day = days_before_month(year, change->month);
    int64_t first_weekday = (day + 4) % 7; /* 1970 began on a Thursday */
    day += (change->weekday - first_weekday + 7) % 7 + (int64_t)(change->week - 1) * 7;
    if (day >= days_before_month(year, change->month + 1)) day -= 7;
    return day * DAY + change->time - offset_before;
}

static int32_t yearly_offset(const ZoneRules *rules, int64_t time) {
    if (rules->daylight == rules->standard) return rules->standard;
    /* This is out by a day or two at New Year, when no clocks change. */
    int64_t year = 1970 + floor_divide(time, MEAN_YEAR_SECONDS);
    int64_t start = time_of_change(&rules->daylight_start, year, rules->standard);
    int64_t end = time_of_change(&rules->daylight_end, year, rules->daylight);
    bool daylight = start < end ? time >= start && time < end : time >= start || time < end;
    return daylight ? rules->daylight : rules->standard;
}

int32_t zone_rules_offset(const ZoneRules *rules, int64_t time) {
    int64_t seconds = floor_divide(time, 1000);
    size_t past = 0, future = rules->change_count;
    while (past < future) {
        size_t middle = (past + future) / 2;
        if ((int64_t)big_endian(rules->change_times + middle * 8, 8) <= seconds)
            past = middle + 1;
        else
            future = middle;
    }
    if (past == rules->change_count) return yearly_offset(rules, seconds) * 1000;
    size_t type = past == 0 ? 0 : rules->change_types[past - 1];
    return (int32_t)big_endian(rules->types + type * TYPE_SIZE, 4) % DAY * 1000;
}
