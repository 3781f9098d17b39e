#include "explore/explanation.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "explore/json.h"
#include "explore/lanes.h"
#include "observe/trace/display.h"

/* Without a conflict, failures have one cause if the same lines were late. */
static void add_delays(Explanation *explanation, const Recording *run, const Recording *other_run,
                       const char *folder) {
    for (size_t i = 0; i < run->sizes.latenesses; i++) {
        const Lateness *lateness = &run->latenesses[i];
        const Origin *subject = origin_of_task(run, lateness->subject);
        if (!subject->place.file && lateness->other) subject = origin_of_task(run, lateness->other);
        word_lateness(&(Wording){run, folder, &explanation->delays}, lateness, other_run);
        explanation->is_timed |= kind_is_delay(lateness->kind) || lateness->kind == DECISION_STALL;
        explanation->delay = time_max(explanation->delay, lateness->duration);
        Place place = subject->place.file ? subject->place : (Place){subject->label};
        explanation->cause +=
            id_combine(id_of_place(run, place), id_of_place(run, subject->own_place));
    }
}

static void add_conflicts(Explanation *explanation, const ExplainedRun *failing,
                          const ExplainedRun *passing, const char *folder) {
    Comparison comparison = {{failing->recording, passing->recording}};
    explanation->conflicts.failed = !comparison_find_conflicts(&comparison);
    ConflictWording wording = {&comparison, comparison.conflicts, folder,
                               failing->fails ? "a passing order" : "the other order"};
    if (comparison.count) {
        explanation->cause = conflict_id(&comparison, wording.conflict);
        conflict_word_history(&wording, &explanation->history);
        const Schedule *schedules[] = {failing->schedule, passing->schedule};
        if (failing->fails) lanes_append_json(&wording, schedules, &explanation->race);
    }
    for (; wording.conflict < &comparison.conflicts[comparison.count]; wording.conflict++) {
        conflict_word_summary(&wording, &explanation->conflicts);
        bytes_append_text(&explanation->conflicts, "\n");
    }
    comparison_free(&comparison);
}

void explanation_fill(Explanation *explanation, const ExplainedRun *run,
                      const ExplainedRun *nearest) {
    char *folder = display_folder();
    if ((!folder && errno == ENOMEM) || run->recording->sizes.has_failed ||
        (nearest && nearest->recording->sizes.has_failed)) {
        explanation_give_up(explanation, "out of memory");
        free(folder);
        return;
    }
    add_delays(explanation, run->recording, nearest ? nearest->recording : NULL, folder);
    if (nearest && nearest->fails)
        add_conflicts(explanation, nearest, run, folder);
    else if (nearest)
        add_conflicts(explanation, run, nearest, folder);
    free(folder);
}

void explanation_give_up(Explanation *explanation, const char *reason) {
    bytes_printf(&explanation->delays, "gyre cannot tell: %s\n", reason);
}

bool explanation_has_failed(const Explanation *explanation) {
    return explanation->delays.failed || explanation->conflicts.failed ||
           explanation->history.failed || explanation->race.failed;
}

void explanation_free(Explanation *explanation) {
    bytes_free(&explanation->delays);
    bytes_free(&explanation->conflicts);
    bytes_free(&explanation->history);
    bytes_free(&explanation->race);
}

/* Gives what follows the line. */
static const char *put_line(Bytes *text, const char *margin, const char *lines) {
    size_t size = strcspn(lines, "\n");
    bytes_printf(text, "%s%.*s\n", margin, (int)size, lines);
    return lines + size + (lines[size] == '\n');
}

static void put_lines(Bytes *text, const char *heading, const char *margin, const char *lines) {
    if (*lines) bytes_append_text(text, heading);
    while (*lines)
        lines = put_line(text, margin, lines);
}

/* The clock's own ticks are no part of it. */
static double delay_in_ms(const Explanation *explanation) {
    return round(time_to_ms(explanation->delay));
}

void explanation_append_text(const Explanation *explanation, Bytes *text) {
    if (explanation->conflicts.size) {
        bytes_append_text(text, "  The conflict:\n");
        const char *others = put_line(text, "    ", explanation->conflicts.data);
        put_lines(text, "", "      ", bytes_text(&explanation->history));
        put_lines(text, "  The order also changed these:\n", "    ", others);
    }
    put_lines(text, "  Because:\n", "    ", bytes_text(&explanation->delays));
    if (delay_in_ms(explanation) > 0)
        bytes_printf(text, "  Smallest delay: %.0f ms\n", delay_in_ms(explanation));
    else if (explanation->is_timed)
        bytes_append_text(text, "  Smallest delay: under 1 ms\n");
    if (explanation->replays)
        bytes_printf(
            text,
            "  It depends on something outside the program, and came again in %u of %u replays.\n",
            explanation->reproduced, explanation->replays);
}

void explanation_append_json(const Explanation *explanation, Bytes *json) {
    json_add_lines(json, "explanation", bytes_text(&explanation->delays));
    json_add_lines(json, "conflicts", bytes_text(&explanation->conflicts));
    if (explanation->cause) bytes_printf(json, ", \"delay\": %.0f", delay_in_ms(explanation));
    if (explanation->replays)
        bytes_printf(json, ", \"replays\": %u, \"reproduced\": %u", explanation->replays,
                     explanation->reproduced);
    if (explanation->race.size) bytes_printf(json, ", \"race\": %s", explanation->race.data);
}
