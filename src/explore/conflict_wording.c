#include "explore/conflict_wording.h"

#include <ctype.h>
#include <string.h>

#include "observe/trace/display.h"

enum {
    CONTEXT = 2 /* so many accesses are shown before the first of a conflict, and after each */
};

/* An access, in the first run that has it. */
typedef struct Sample {
    const Recording *run;
    const RecordedAccess *access;
    const AccessSite *site;
} Sample;

static Sample sample_of(const ConflictWording *wording,
                        const RecordedAccess *const access[SIDE_COUNT]) {
    Side side = access[SIDE_FAILING] ? SIDE_FAILING : SIDE_PASSING;
    const Recording *run = wording->comparison->runs[side];
    return (Sample){run, access[side], site_of_access(run, access[side])};
}

static bool is_identifier(const char *name) {
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_$#", *at)) return false;
    return !isdigit((unsigned char)*name);
}

void conflict_word_subject(const ConflictWording *wording, Bytes *text) {
    Sample first = sample_of(wording, wording->conflict->first);
    Sample write = first.access->writes ? first : sample_of(wording, wording->conflict->second);
    const char *object = recorded_text(write.run, write.site->object);
    const char *key = recorded_text(write.run, write.access->key);
    /* Code that writes is often a helper, which knows the object by a less telling name. */
    Sample read = sample_of(wording, wording->conflict->witness);
    if (read.site->object && (read.site->own_place.file || !write.site->own_place.file))
        object = recorded_text(read.run, read.site->object);
    switch (write.site->kind) {
    case SUBJECT_VARIABLE:
        bytes_printf(text, "`%s`", key);
        break;
    case SUBJECT_PROPERTY:
        if (!*key)
            bytes_printf(text, "`%s`", object);
        else if (is_identifier(key))
            bytes_printf(text, "`%s.%s`", object, key);
        else
            bytes_printf(text, key[strspn(key, "0123456789")] ? "`%s['%s']`" : "`%s[%s]`", object,
                         key);
        break;
    case SUBJECT_CONTENTS:
        bytes_printf(text, *key ? "the entry %s of `%s`" : "%s`%s`", key, object);
        break;
    case SUBJECT_LISTENERS:
        bytes_printf(text, *key ? "the %s event of `%s`" : "an event%s of `%s`", key, object);
        break;
    case SUBJECT_PROMISE:
        bytes_append_text(text, "a promise");
        break;
    case SUBJECT_FILE:
    case SUBJECT_FOLDER:
        bytes_append_text(text, write.site->kind == SUBJECT_FILE ? "the file `" : "the folder `");
        word_file(&(Wording){write.run, wording->folder, text}, write.access->key);
        bytes_append_text(text, "`");
        break;
    }
}

void access_word_value(const Recording *run, const RecordedAccess *access, Bytes *text) {
    SubjectKind kind = site_of_access(run, access)->kind;
    const char *value = recorded_text(run, access->value);
    if (kind == SUBJECT_LISTENERS && *value)
        bytes_printf(text, "%s listener%s", value, strcmp(value, "1") ? "s" : "");
    else if (kind != SUBJECT_PROMISE)
        bytes_append_text(text, value);
}

/* "read at a.js:6". What gyre's own code does has no line, and is known by its task. */
static void put_access(const ConflictWording *wording, Sample sample, Bytes *text) {
    Wording words = {sample.run, wording->folder, text};
    bytes_printf(text, "%s %s ", recorded_text(sample.run, sample.site->verb),
                 sample.site->place.file ? "at" : "by");
    if (sample.site->place.file)
        word_places(&words, sample.site->place, sample.site->own_place);
    else
        word_task_of(&words, sample.access);
}

static void put_witness(const ConflictWording *wording, Bytes *text) {
    const Conflict *conflict = wording->conflict;
    Bytes seen[SIDE_COUNT] = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (conflict->witness[side] && conflict->witness[side]->reads)
            access_word_value(wording->comparison->runs[side], conflict->witness[side],
                              &seen[side]);
    const char *failing = bytes_text(&seen[SIDE_FAILING]),
               *passing = bytes_text(&seen[SIDE_PASSING]);
    if (*failing && strcmp(failing, passing) != 0) {
        Sample witness = sample_of(wording, conflict->witness);
        Place place = witness.site->own_place.file ? witness.site->own_place : witness.site->place;
        bytes_append_text(text, place.file ? " So " : " So it");
        word_places(&(Wording){witness.run, wording->folder, text}, place, place);
        bytes_printf(text, " found %s", failing);
        if (*passing) bytes_printf(text, ", where %s finds %s", wording->other_run, passing);
        bytes_append_text(text, ".");
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        text->failed |= seen[side].failed;
        bytes_free(&seen[side]);
    }
}

void conflict_word_summary(const ConflictWording *wording, Bytes *text) {
    const Conflict *conflict = wording->conflict;
    conflict_word_subject(wording, text);
    bytes_append_text(text, " was ");
    Sample first = sample_of(wording, conflict->first),
           second = sample_of(wording, conflict->second);
    put_access(wording, first, text);
    if (first.site == second.site && conflict->first[SIDE_PASSING] &&
        conflict->second[SIDE_PASSING]) {
        bytes_append_text(text, " by two tasks, which changed places");
    } else {
        bytes_append_text(text, conflict->second[SIDE_FAILING] ? " before it was "
                                                               : " before it could be ");
        put_access(wording, second, text);
    }
    bytes_append_text(text, ".");
    put_witness(wording, text);
    if (!conflict->first[SIDE_PASSING] || !conflict->second[SIDE_PASSING])
        bytes_printf(text, " In %s, the %s of these does not happen.", wording->other_run,
                     conflict->first[SIDE_PASSING] ? "second" : "first");
}

bool conflict_includes(const Conflict *conflict, Side side, const RecordedAccess *access) {
    return access == conflict->first[side] || access == conflict->second[side];
}

/* The history leaves out a line that repeats itself, a variable's declaration, the opening of a
 * file, and what is done at the exit. */
static bool is_worth_telling(const Recording *run, const RecordedAccess *access,
                             const RecordedAccess *neighbour) {
    const AccessSite *site = site_of_access(run, access), *other = site_of_access(run, neighbour);
    bool is_declaration =
        access->writes && strcmp(recorded_text(run, access->value), "undefined") == 0;
    if ((access > neighbour || is_declaration) && task_is_start_or_exit(run, access->task))
        return false;
    if (access->object == ALL_FILES) return access->writes || access->value;
    return access->task != neighbour->task || site->verb != other->verb ||
           !place_equals(site->place, other->place);
}

/* Appends the next few accesses from `from` on that touch the same, and stops at `end`. */
static void gather(History *history, const Recording *run, const RecordedAccess *from,
                   const RecordedAccess *end) {
    const RecordedAccess *last = from;
    ptrdiff_t direction = end < from ? -1 : 1;
    size_t limit = history->count + CONTEXT;
    for (const RecordedAccess *at = from + direction; at != end && history->count < limit;
         at += direction) {
        bool is_same = at->object == from->object &&
                       (at->key == from->key || (!from->key && at->object != ALL_FILES) ||
                        (!at->key && at->writes));
        if (is_same && is_worth_telling(run, at, last))
            history->accesses[history->count++] = last = at;
    }
}

History conflict_history(const ConflictWording *wording, Side side) {
    const Recording *run = wording->comparison->runs[side];
    const RecordedAccess *early = wording->conflict->first[side],
                         *late = wording->conflict->second[side];
    if (!early || (late && late < early)) {
        late = early;
        early = wording->conflict->second[side];
    }
    History history = {0}, before = {0};
    if (!early) return history;
    gather(&before, run, early, run->accesses);
    while (before.count)
        history.accesses[history.count++] = before.accesses[--before.count];
    const RecordedAccess *end = &run->accesses[run->sizes.accesses];
    history.accesses[history.count++] = early;
    gather(&history, run, early, late ? late : end);
    if (!late) return history;
    history.accesses[history.count++] = late;
    gather(&history, run, late, end);
    return history;
}

enum {
    COLUMN_COUNT = 4
};

static void fill_row(const ConflictWording *wording, const RecordedAccess *access,
                     Bytes row[COLUMN_COUNT]) {
    const Recording *run = wording->comparison->runs[SIDE_FAILING];
    const AccessSite *site = site_of_access(run, access);
    Place place = site->own_place.file ? site->own_place : site->place;
    bytes_printf(&row[0], "%c %s",
                 conflict_includes(wording->conflict, SIDE_FAILING, access) ? '>' : ' ',
                 recorded_text(run, site->verb));
    access_word_value(run, access, &row[1]);
    word_places(&(Wording){run, wording->folder, &row[2]}, place, place);
    bool is_call = access->object == ALL_FILES &&
                   place_equals(site->place, origin_of_task(run, access->task)->place);
    bytes_append_text(&row[3], task_is_start_or_exit(run, access->task) ? "in "
                               : is_call                                ? "by "
                                                                        : "after ");
    word_task_of(&(Wording){run, wording->folder, &row[3]}, access);
}

void conflict_word_history(const ConflictWording *wording, Bytes *text) {
    History history = conflict_history(wording, SIDE_FAILING);
    Bytes cells[HISTORY_LIMIT][COLUMN_COUNT] = {0};
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t row = 0; row < history.count; row++) {
        fill_row(wording, history.accesses[row], cells[row]);
        for (size_t column = 0; column < COLUMN_COUNT - 1; column++) {
            size_t width = display_width(bytes_text(&cells[row][column]));
            if (width && width + 2 > widths[column]) widths[column] = width + 2;
        }
    }
    for (size_t row = 0; row < history.count; row++) {
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            Bytes *cell = &cells[row][column];
            size_t padding = widths[column] ? widths[column] - display_width(bytes_text(cell)) : 0;
            bytes_printf(text, "%s%*s", bytes_text(cell), (int)padding, "");
            text->failed |= cell->failed;
            bytes_free(cell);
        }
        bytes_append_text(text, "\n");
    }
}
