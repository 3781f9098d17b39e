#include "explore/wording.h"

#include <math.h>
#include <string.h>

#include "agent/wait_kinds.h"
#include "base/place.h"

/* A task, with as much of its origin as is to be said. */
typedef struct Mention {
    const RecordedTask *task;
    Origin origin;
    const char *event; /* "" if it has no name */
    bool is_http, shows_detail;
} Mention;

static void put(const Wording *wording, const char *text) {
    bytes_append_text(wording->text, text);
}

static bool finishes_once(WaitKind kind) {
    return kind == WAIT_FILE || kind == WAIT_FILE_PROMISE ||
           (kind >= WAIT_WORK && kind <= WAIT_SHUTDOWN) || kind == WAIT_FETCH;
}

void word_file(const Wording *wording, Text file) {
    const char *name = recorded_text(wording->run, file);
    place_append_name(wording->text, name, strlen(name), wording->folder);
}

static void put_place(const Wording *wording, Place place) {
    word_file(wording, place.file);
    bytes_printf(wording->text, ":%d", place.line);
}

void word_places(const Wording *wording, Place place, Place own_place) {
    if (place.file) put_place(wording, place);
    if (!own_place.file || place_equals(place, own_place)) return;
    put(wording, " (from ");
    put_place(wording, own_place);
    put(wording, ")");
}

static void put_at(const Wording *wording, const Origin *origin) {
    if (origin->place.file) put(wording, " at ");
    word_places(wording, origin->place, origin->own_place);
}

static bool sound_alike(const Origin *a, const Origin *b) {
    return a->label == b->label && a->kind == b->kind && place_equals(a->place, b->place) &&
           place_equals(a->own_place, b->own_place);
}

/* Which of the origins that sound alike it is, from 1; or 0 if there is no other. */
static size_t rank_among_alike(const Recording *run, uint32_t index) {
    size_t rank = 0, count = 0;
    for (uint32_t i = 1; i < run->sizes.origins; i++) {
        count += sound_alike(&run->origins[i], &run->origins[index]);
        if (i == index) rank = count;
    }
    return count > 1 ? rank : 0;
}

static void put_ordinal(const Wording *wording, size_t number) {
    static const char *const words[] = {"", "first ", "second ", "third ", "fourth ", "fifth "};
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    size_t ending = number % 10 < countof(endings) && number % 100 / 10 != 1 ? number % 10 : 0;
    if (number < countof(words))
        put(wording, words[number]);
    else
        bytes_printf(wording->text, "%zu%s ", number, endings[ending]);
}

/* A label is the name of a call, or else a phrase that has its article. */
static void put_label(const Wording *wording, const Mention *mention, size_t rank) {
    const char *label = recorded_text(wording->run, mention->origin.label);
    bool is_phrase = strncmp(label, "a ", 2) == 0 || strncmp(label, "the ", 4) == 0;
    if (rank && !is_phrase) {
        put(wording, "the ");
        put_ordinal(wording, rank);
    }
    bytes_printf(wording->text, is_phrase ? "%s" : "`%s`", label);
    if (!mention->shows_detail || !mention->origin.detail) return;
    put(wording, " (");
    word_file(wording, mention->origin.detail);
    put(wording, ")");
}

static void put_mention(const Wording *wording, const Mention *mention) {
    const Origin *origin = &mention->origin;
    if (origin->kind == WAIT_USER || origin->kind == WAIT_EXCHANGE) {
        put(wording, recorded_text(wording->run, origin->detail));
        return;
    }
    if (mention->is_http) {
        put(wording, mention->event);
        return;
    }
    size_t rank = mention->shows_detail ? 0 : rank_among_alike(wording->run, mention->task->origin);
    if (origin->kind == WAIT_TIMER || origin->kind == WAIT_IMMEDIATE) {
        put(wording, "the ");
        put_ordinal(wording, rank);
        bytes_printf(wording->text, "%s set", wait_kind_name(origin->kind));
    } else {
        if (origin->kind == NO_WAIT && *mention->event) {
            put(wording, mention->event);
            return;
        }
        if (!finishes_once(origin->kind) && origin->kind != NO_WAIT)
            bytes_printf(wording->text, "%s of ", *mention->event ? mention->event : "an event");
        put_label(wording, mention, origin->kind == NO_WAIT ? 0 : rank);
    }
    put_at(wording, origin);
}

static Mention mention_of(const Recording *run, uint32_t task) {
    const Origin *origin = origin_of_task(run, task);
    return (Mention){&run->tasks[task], *origin, recorded_text(run, run->tasks[task].event),
                     run->tasks[task].rank == EVENT_HTTP, origin->detail && !origin->place.file};
}

void word_task_of(const Wording *wording, const RecordedAccess *access) {
    /* A task that gyre queues to go on with its own work is known by what led to it. */
    uint32_t task = access->task;
    while (strcmp(recorded_text(wording->run, origin_of_task(wording->run, task)->label), "task") ==
               0 &&
           origin_of_task(wording->run, task)->parent)
        task = origin_of_task(wording->run, task)->parent;
    Mention mention = mention_of(wording->run, task);
    const char *label = recorded_text(wording->run, mention.origin.label);
    if (access->event && access->event != mention.task->event && mention.origin.kind != WAIT_TIMER)
        put(wording, recorded_text(wording->run, access->event));
    else if (!*label)
        put(wording, "a task");
    else if (mention.origin.kind == NO_WAIT && (!strcmp(label, "script") || !strcmp(label, "exit")))
        bytes_printf(wording->text, "the %s", label);
    else
        put_mention(wording, &mention);
}

/* Says how late it was, since the task that went ahead last is not always to blame: an earlier
 * timer may be. A timer's own name tells the delay already. */
static bool put_length(const Wording *wording, const Lateness *lateness, const Mention *other) {
    if (lateness->duration < MILLISECOND || (other && other->origin.kind == WAIT_TIMER))
        return false;
    bytes_printf(wording->text, " %.0f ms late%s", time_to_ms(lateness->duration),
                 other ? "," : "");
    return true;
}

static void put_other(const Wording *wording, const Mention *other, const char *link,
                      const char *without) {
    put(wording, other ? link : without);
    if (other) put_mention(wording, other);
}

static void describe(const Wording *wording, const Lateness *lateness, const Mention *subject,
                     const Mention *other) {
    if (kind_is_delay(lateness->kind))
        put_mention(wording, subject);
    else
        put(wording, recorded_text(wording->run, subject->origin.label));

    if (lateness->kind == DECISION_RESULT) {
        bool is_request =
            subject->origin.kind == WAIT_EXCHANGE &&
            strcmp(recorded_text(wording->run, subject->origin.label), "request") == 0;
        put(wording, is_request                            ? " reached the server"
                     : finishes_once(subject->origin.kind) ? " finished"
                                                           : " came");
        bool has_length = put_length(wording, lateness, other);
        put_other(wording, other, " after ", has_length ? "" : " a turn of the loop later");
    } else if (lateness->kind == DECISION_EFFECT) {
        put(wording, " took effect");
        put_other(wording, other, " after ", " after a blocking call");
    } else if (lateness->kind == DECISION_STALL) {
        bytes_printf(wording->text, " for %.0f ms", ceil(time_to_ms(lateness->duration)));
        put_at(wording, &subject->origin);
        put_other(wording, other, " before ", "");
    } else if (lateness->kind == DECISION_ACTION) {
        put_other(wording, other, " came before ", " came early");
    } else {
        if (subject->origin.place.file) put(wording, ",");
        put_at(wording, &subject->origin);
    }
    put(wording, "\n");
}

/* An event has a name only once it has come. If the run ended first, another run may know it. */
static void borrow_name(Mention *mention, const Recording *run, const Recording *other_run) {
    size_t earlier = 0;
    for (const RecordedTask *task = run->tasks; task < mention->task; task++)
        earlier += task->origin == mention->task->origin && task->event;
    for (uint32_t i = 1; i < other_run->sizes.tasks; i++) {
        const RecordedTask *task = &other_run->tasks[i];
        if (!task->event || origin_of_task(other_run, i)->id != mention->origin.id || earlier--)
            continue;
        mention->event = recorded_text(other_run, task->event);
        mention->is_http = task->rank == EVENT_HTTP;
        return;
    }
}

/* The two tasks are described with only as much detail as tells them apart. */
void word_lateness(const Wording *wording, const Lateness *lateness, const Recording *other_run) {
    Mention subject = mention_of(wording->run, lateness->subject);
    if (!*subject.event && other_run) borrow_name(&subject, wording->run, other_run);
    Mention other = mention_of(wording->run, lateness->other);
    Origin *a = &subject.origin, *b = &other.origin;
    if (a->label == b->label && place_equals(a->place, b->place) && a->detail != b->detail)
        subject.shows_detail = other.shows_detail = true;
    describe(wording, lateness, &subject, b->label ? &other : NULL);
}
