#include "explore/lanes.h"

#include "explore/json.h"

typedef struct Lanes {
    const ConflictWording *wording;
    Bytes *json;
    Bytes subject;
    const RecordedAccess *numbered[SIDE_COUNT * HISTORY_LIMIT];
    size_t numbered_count;
} Lanes;

/* An access and its partner have one number. */
static size_t number_of(Lanes *lanes, Side side, const RecordedAccess *access) {
    const RecordedAccess *partner = comparison_partner(lanes->wording->comparison, side, access);
    for (size_t i = 0; i < lanes->numbered_count; i++)
        if (lanes->numbered[i] == partner) return i + 1;
    lanes->numbered[lanes->numbered_count++] = access;
    return lanes->numbered_count;
}

static bool is_in_line_with(const Recording *run, const RecordedAccess *access,
                            const RecordedAccess *other) {
    return other && (task_descends_from(run, access->task, other->task) ||
                     task_descends_from(run, other->task, access->task));
}

/* 1 or 2 for what leads to or follows from just one access of the conflict, and else 3. */
static int actor_of(const Conflict *conflict, const Recording *run, Side side,
                    const RecordedAccess *access) {
    if (conflict_includes(conflict, side, access)) return access == conflict->first[side] ? 1 : 2;
    bool is_first = is_in_line_with(run, access, conflict->first[side]);
    if (is_first == is_in_line_with(run, access, conflict->second[side])) return 3;
    return is_first ? 1 : 2;
}

static void take_text(Bytes *json, const char *name, Bytes *text) {
    if (text->size) json_add_text(json, name, text);
    json->failed |= text->failed;
    bytes_free(text);
}

static void add_step(Lanes *lanes, Side side, const RecordedAccess *access) {
    const Conflict *conflict = lanes->wording->conflict;
    const Recording *run = lanes->wording->comparison->runs[side];
    const AccessSite *site = site_of_access(run, access);
    Place place = site->own_place.file ? site->own_place : site->place;
    Bytes *json = lanes->json, text = {0};
    bytes_printf(json, "{\"step\": %zu, \"access\": \"%s\", \"actor\": %d, \"time\": %.3f",
                 number_of(lanes, side, access), access->writes ? "write" : "read",
                 actor_of(conflict, run, side, access), time_to_ms(run->tasks[access->task].time));
    json_add_flag(json, "conflict", conflict_includes(conflict, side, access));
    json_add_text(json, "subject", &lanes->subject);
    bytes_append_text(&text, recorded_text(run, site->verb));
    take_text(json, "verb", &text);
    access_word_value(run, access, &text);
    take_text(json, "value", &text);
    bytes_append_text(&text, recorded_text(run, place.file));
    take_text(json, "file", &text);
    if (place.file) bytes_printf(json, ", \"line\": %d", place.line);
    word_task_of(&(Wording){run, lanes->wording->folder, &text}, access);
    take_text(json, "task", &text);
    bytes_append_text(json, "}");
}

static void add_lane(Lanes *lanes, Side side, const Schedule *schedule) {
    History history = conflict_history(lanes->wording, side);
    bytes_printf(lanes->json, ", \"%s\": {\"schedule\": \"",
                 side == SIDE_FAILING ? "failing" : "passing");
    schedule_format(schedule, lanes->json);
    bytes_append_text(lanes->json, "\", \"steps\": [");
    for (size_t i = 0; i < history.count; i++) {
        if (i) bytes_append_text(lanes->json, ", ");
        add_step(lanes, side, history.accesses[i]);
    }
    bytes_append_text(lanes->json, "]}");
}

void lanes_append_json(const ConflictWording *wording, const Schedule *const schedules[SIDE_COUNT],
                       Bytes *json) {
    Lanes lanes = {wording, json};
    Bytes summary = {0};
    conflict_word_subject(wording, &lanes.subject);
    conflict_word_summary(wording, &summary);
    bytes_append_text(json, "{\"subject\": ");
    bytes_append_json(json, bytes_text(&lanes.subject), lanes.subject.size);
    take_text(json, "summary", &summary);
    add_lane(&lanes, SIDE_PASSING, schedules[SIDE_PASSING]);
    add_lane(&lanes, SIDE_FAILING, schedules[SIDE_FAILING]);
    bytes_append_text(json, "}");
    json->failed |= lanes.subject.failed;
    bytes_free(&lanes.subject);
}
