/* Reads the errors that a program has printed. */
#include "cli/compare.h"

#include <regex.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* The first group of each pattern is what is wanted from it. */
static const char PREFIX[] = "^(\\(node:[0-9]+\\) |Uncaught (\\(in promise\\) )?|gyre: )";
static const char MESSAGE[] = "^([A-Za-z]*(Error|Exception)( \\[[A-Z0-9_]+])?(:|$))";
static const char *const MISSING_API[] = {
    "ReferenceError: '?([A-Za-z0-9_$]+)'? is not defined",
    "Error[^:]*: ([^ ]+) is not supported in gyre",
    "Failed to resolve module specifier [\"']([^\"']+)",
    "^Failed to fetch the module (node:[a-z0-9_/]+)",
};

static bool find_group(const char *pattern, const char *text, regmatch_t *group) {
    regex_t regex;
    regmatch_t groups[2];
    if (regcomp(&regex, pattern, REG_EXTENDED) != 0) return false;
    bool found = regexec(&regex, text, 2, groups, 0) == 0;
    regfree(&regex);
    if (found) *group = groups[1];
    return found;
}

/* If lines `first` to `end` are a report, points `*message` at what it says. */
static bool find_message(const Transcript *transcript, size_t first, size_t end, Line *message) {
    regmatch_t match;
    const char *text = transcript_line(transcript, first);
    bool may_have_prefix = strchr("(Ug", *text); /* saves compiling the pattern for most lines */
    if (may_have_prefix && find_group(PREFIX, text, &match)) {
        *message = transcript->lines[first];
        message->start += match.rm_eo;
        return true;
    }

    size_t frame = first;
    while (frame < end && !starts_with(transcript_line(transcript, frame), "    at "))
        frame++;
    for (size_t index = first; index < frame && frame < end; index++) {
        *message = transcript->lines[index];
        if (find_group(MESSAGE, transcript_line(transcript, index), &match)) return true;
    }
    return false;
}

void transcript_shorten_errors(Transcript *transcript) {
    Line *lines = transcript->lines;
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < transcript->line_count; first = end++) {
        while (end < transcript->line_count && !lines[end].begins_write)
            end++;
        Line message;
        if (lines[first].stream == GYRE_STDERR && find_message(transcript, first, end, &message)) {
            message.is_error = true;
            lines[kept++] = message;
        } else {
            memmove(&lines[kept], &lines[first], (end - first) * sizeof *lines);
            kept += end - first;
        }
    }
    transcript->line_count = kept;
}

bool find_missing_api(const Transcript *transcript, size_t index, char *name, size_t size) {
    const char *text = transcript_line(transcript, index);
    if (!text || transcript->lines[index].stream != GYRE_STDERR) return false;
    for (size_t kind = 0; kind < countof(MISSING_API); kind++) {
        regmatch_t match;
        if (!find_group(MISSING_API[kind], text, &match)) continue;
        snprintf(name, size, "%.*s", (int)(match.rm_eo - match.rm_so), text + match.rm_so);
        return true;
    }
    return false;
}
