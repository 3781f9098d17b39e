#include "explore/wording.h"

#include <math.h>
#include <string.h>

#include "agent/wait_kinds.h"

static bool finishes_once(WaitKind kind) {
    return kind == WAIT_FILE || (kind >= WAIT_WORK && kind <= WAIT_SHUTDOWN) || kind == WAIT_FETCH;
}

static bool are_same(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static void put_place(Bytes *text, const Origin *origin) {
    if (origin->place) bytes_printf(text, " at %s", origin->place);
    if (origin->own_place && !are_same(origin->own_place, origin->place))
        bytes_printf(text, " (from %s)", origin->own_place);
}

/* A label is the name of a call, or else a phrase that has its article. */
static void put_label(Bytes *text, const char *label) {
    bool is_phrase = strncmp(label, "a ", 2) == 0 || strncmp(label, "the ", 4) == 0;
    bytes_printf(text, is_phrase ? "%s" : "`%s`", label);
}

static void put_name(Bytes *text, const Origin *origin) {
    if (origin->kind == WAIT_TIMER || origin->kind == WAIT_IMMEDIATE) {
        bytes_printf(text, "the %s set", wait_kind_name(origin->kind));
    } else {
        if (!finishes_once(origin->kind)) bytes_append_text(text, "an event of ");
        put_label(text, origin->label);
        if (origin->detail) bytes_printf(text, " (%s)", origin->detail);
    }
    put_place(text, origin);
}

/* What passed it last is not always to blame: a timer may have gone before that. */
static bool put_length(Bytes *text, const Lateness *lateness) {
    const Origin *other = lateness->other;
    if (lateness->duration < MILLISECOND || (other && other->kind == WAIT_TIMER)) return false;
    bytes_printf(text, " %.0f ms late%s", time_to_ms(lateness->duration), other ? "," : "");
    return true;
}

static void put_other(Bytes *text, const Lateness *lateness, const char *link,
                      const char *without) {
    bytes_append_text(text, lateness->other ? link : without);
    if (lateness->other) put_name(text, lateness->other);
}

static void describe(const Lateness *lateness, Bytes *text) {
    const Origin *subject = &lateness->subject;
    if (kind_is_delay(lateness->kind))
        put_name(text, subject);
    else
        bytes_append_text(text, subject->label);

    if (lateness->kind == DECISION_RESULT) {
        bytes_append_text(text, finishes_once(subject->kind) ? " finished" : " came");
        bool has_length = put_length(text, lateness);
        put_other(text, lateness, " after ", has_length ? "" : " a turn of the loop later");
    } else if (lateness->kind == DECISION_EFFECT) {
        bytes_append_text(text, " took effect");
        put_other(text, lateness, " after ", " after a blocking call");
    } else if (lateness->kind == DECISION_STALL) {
        bytes_printf(text, " for %.0f ms", ceil(time_to_ms(lateness->duration)));
        put_place(text, subject);
        put_other(text, lateness, " before ", "");
    } else {
        if (subject->place) bytes_append_text(text, ",");
        put_place(text, subject);
    }
    bytes_append_text(text, "\n");
}

/* Says no more of the two than tells which they are. */
void lateness_describe(const Lateness *lateness, Bytes *text) {
    Lateness shown = *lateness;
    Origin *subject = &shown.subject, other = lateness->other ? *lateness->other : (Origin){0};
    if (lateness->other) shown.other = &other;
    if (are_same(subject->own_place, other.own_place)) {
        subject->own_place = subject->outer_place;
        other.own_place = other.outer_place;
    }
    bool needs_details = are_same(subject->label, other.label) &&
                         are_same(subject->place, other.place) &&
                         !are_same(subject->detail, other.detail);
    if (subject->place && !needs_details) subject->detail = NULL;
    if (other.place && !needs_details) other.detail = NULL;
    describe(&shown, text);
}
