#include "explore/report.h"

#include <inttypes.h>

#include "explore/json.h"

static void report_gaps(unsigned gaps, Bytes *notes) {
    if (gaps & GAP_SIZE)
        bytes_printf(notes,
                     "Schedules were left out: a run has over %d decisions, a schedule over %d "
                     "deviations, or there are too many to keep.\n",
                     POINT_LIMIT, DEVIATION_LIMIT);
    if (gaps & GAP_NUMBERS)
        bytes_printf(notes,
                     "Schedules were left out: the program calls Math.random() more than %d times, "
                     "and not every combination of its numbers was tried.\n",
                     VARIED_NUMBER_LIMIT);
    if (gaps & GAP_MISFIT)
        bytes_append_text(notes, "Schedules were left out: the program did not come to the same "
                                 "decisions each time.\n");
}

void report_notes(const Search *search, Bytes *notes) {
    doubts_describe(&search->doubts, notes);
    if (search->end == END_GAPS) report_gaps(search->frontier.gaps, notes);
}

static void add_outcome(Bytes *json, const Outcome *outcome) {
    static const char *const fates[] = {[FATE_EXIT] = "exit",
                                        [FATE_STEP_LIMIT] = "step-limit",
                                        [FATE_STUCK] = "stuck",
                                        [FATE_SIGNAL] = "signal",
                                        [FATE_TIMEOUT] = "time-limit"};
    bytes_printf(json, "{\"exit\": %d, \"fate\": \"%s\", \"count\": %" PRIu64, outcome->exit_code,
                 fates[outcome->fate], outcome->count);
    json_add_flag(json, "inconclusive", outcome_is_inconclusive(outcome));
    json_add_text(json, "schedule", &outcome->token);
    explanation_append_json(&outcome->explanation, json);
    if (outcome->cause) bytes_printf(json, ", \"cause\": %u", outcome->cause);
    json_add_text(json, "stdout", &outcome->output[0]);
    json_add_text(json, "stderr", &outcome->output[1]);
    bytes_append_text(json, "}");
}

void report_json(const Search *search, double seconds, const char *notes, Bytes *json) {
    static const char *const ends[] = {
        [END_EXHAUSTED] = "exhausted",   [END_GAPS] = "gaps",
        [END_TIME_LIMIT] = "time-limit", [END_RUN_LIMIT] = "runs",
        [END_FIRST_FAILURE] = "bail",    [END_INTERRUPTED] = "interrupted",
        [END_ENDLESS] = "endless",       [END_OBSTRUCTED] = "obstructed"};
    bytes_append_text(json, "{\"version\": 1");
    json_add_flag(json, "complete", search_is_complete(search));
    json_add_flag(json, "inconclusive", search_is_inconclusive(search));
    bytes_printf(json, ", \"end\": \"%s\", \"runs\": %" PRIu64, ends[search->end], search->runs);
    bytes_printf(json, ", \"milliseconds\": %" PRIu64, (uint64_t)(seconds * 1000));
    json_add_lines(json, "notes", notes);
    bytes_append_text(json, ", \"outcomes\": [");
    for (size_t i = 0; i < search->outcomes.count; i++) {
        bytes_append_text(json, i ? ",\n  " : "\n  ");
        add_outcome(json, search->outcomes.list[i]);
    }
    bytes_append_text(json, "\n]}\n");
}
