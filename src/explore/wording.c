#include "explore/wording.h"

#include <math.h>
#include <string.h>

static bool finishes_once(WaitKind kind) {
    return kind == WAIT_FILE || (kind >= WAIT_WORK && kind <= WAIT_SHUTDOWN) || kind == WAIT_FETCH;
}

static bool is_same_place(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static void put_place(Bytes *text, const Origin *origin) {
    if (origin->place) bytes_printf(text, " at %s", origin->place);
    if (origin->own_place && !is_same_place(origin->own_place, origin->place))
        bytes_printf(text, " (from %s)", origin->own_place);
}

static void put_name(Bytes *text, const Origin *origin) {
    if (origin->kind == WAIT_TIMER || origin->kind == WAIT_IMMEDIATE)
        bytes_printf(text, "the %s set", wait_kind_name(origin->kind));
    else
        bytes_printf(text, finishes_once(origin->kind) ? "`%s`" : "an event of `%s`",
                     origin->label);
    put_place(text, origin);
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
        put_other(text, lateness, " after ", " a turn of the loop later");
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

void lateness_describe(const Lateness *lateness, Bytes *text) {
    Lateness shown = *lateness;
    Origin other = lateness->other ? *lateness->other : (Origin){0};
    if (is_same_place(shown.subject.own_place, other.own_place)) {
        shown.subject.own_place = shown.subject.outer_place;
        other.own_place = other.outer_place;
        shown.other = &other;
    }
    describe(&shown, text);
}
