#include "explore/report.h"

#include <inttypes.h>
#include <string.h>

void report_doubts(const Doubts *doubts, Bytes *notes) {
    if (doubts->outside[0])
        bytes_printf(notes,
                     "The program depends on something outside it (%s). gyre chooses when its "
                     "results are delivered, but does not control what it does.\n",
                     doubts->outside);
    if (doubts->unsteady_output)
        bytes_append_text(notes, "The output differs between runs of one schedule, so such runs "
                                 "were told apart by their exit code alone.\n");
    if (doubts->unsteady_ending)
        bytes_append_text(notes, "The exit code differs between runs of one schedule. An outcome "
                                 "that did not reproduce is left out, unless it came first.\n");
    if (doubts->jobs_interfere)
        bytes_append_text(notes, "An outcome did not reproduce with no other run going. Runs may "
                                 "share a file or a port, so the search went on with one job.\n");
    if (doubts->too_many_outcomes)
        bytes_append_text(notes, "There are more distinct outcomes than can be kept.\n");
    if (doubts->abandoned_runs)
        bytes_printf(notes,
                     "Runs that took far longer than the usual one were given up: %" PRIu64 ".\n",
                     doubts->abandoned_runs);
}

static void add_text(Bytes *json, const char *name, const Bytes *text) {
    bytes_printf(json, ", \"%s\": ", name);
    bytes_append_json(json, bytes_text(text), text->size);
}

static void add_lines(Bytes *json, const char *name, const char *lines) {
    bytes_printf(json, ", \"%s\": [", name);
    for (const char *line = lines; *line;) {
        size_t size = strcspn(line, "\n");
        if (line != lines) bytes_append_text(json, ", ");
        bytes_append_json(json, line, size);
        line += size + (line[size] == '\n');
    }
    bytes_append_text(json, "]");
}

static void add_outcome(Bytes *json, const Outcome *outcome) {
    static const char *const fates[] = {[FATE_EXIT] = "exit",
                                        [FATE_STEP_LIMIT] = "step-limit",
                                        [FATE_STUCK] = "stuck",
                                        [FATE_SIGNAL] = "signal",
                                        [FATE_TIMEOUT] = "time-limit"};
    bytes_printf(json, "{\"exit\": %d, \"fate\": \"%s\", \"count\": %" PRIu64, outcome->exit_code,
                 fates[outcome->fate], outcome->count);
    add_text(json, "schedule", &outcome->token);
    add_lines(json, "explanation", bytes_text(&outcome->explanation));
    add_text(json, "stdout", &outcome->output[0]);
    add_text(json, "stderr", &outcome->output[1]);
    bytes_append_text(json, "}");
}

void report_json(const Search *search, double seconds, const char *notes, Bytes *json) {
    bytes_printf(json, "{\"version\": 1, \"complete\": %s, \"runs\": %" PRIu64,
                 search_is_complete(search) ? "true" : "false", search->runs);
    bytes_printf(json, ", \"milliseconds\": %" PRIu64, (uint64_t)(seconds * 1000));
    add_lines(json, "notes", notes);
    bytes_append_text(json, ", \"outcomes\": [");
    for (size_t i = 0; i < search->outcomes.count; i++) {
        bytes_append_text(json, i ? ",\n  " : "\n  ");
        add_outcome(json, search->outcomes.list[i]);
    }
    bytes_append_text(json, "\n]}\n");
}
