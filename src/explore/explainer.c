/* Under a schedule, threads take turns, so this needs no lock. */
#include "explore/explainer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent/wait_kinds.h"
#include "base/place.h"
#include "observe/trace/display.h"

enum {
    ORIGIN_LIMIT = 200000 /* later waits go without a place */
};

/* A wait and the tasks that answer it share one Origin, which outlasts them. */
typedef struct Record {
    OriginRecord record;
    const Origin *origin;
} Record;

/* NULL for no file. */
static const char *short_name(Explainer *explainer, Position position) {
    if (!position.file) return NULL;
    Bytes text = {0};
    place_append_name(&text, position.file, strlen(position.file), explainer->folder);
    if (position.line) bytes_printf(&text, ":%d", position.line);
    explainer->has_failed |= text.failed;
    return text.data;
}

/* Leaves alone what the stack does not show. */
static void read_stack(Explainer *explainer, Loop *loop, Origin *origin) {
    Sighting sighting = sighting_take(engine_of_loop(loop)->ctx, &explainer->files);
    if (sighting.innermost.file) origin->place = short_name(explainer, sighting.innermost);
    if (!sighting.own.file) return;
    origin->own_place = short_name(explainer, sighting.own);
    origin->outer_place = short_name(explainer, sighting.outermost_own);
}

static const Origin *origin_of_wait(const Explainer *explainer, uint32_t id) {
    const Record *wait = (const Record *)origins_find_wait(&explainer->origins, id);
    return wait ? wait->origin : NULL;
}

static const Origin *take_task(Explainer *explainer, uint64_t id) {
    Record task;
    origins_take_task(&explainer->origins, id, &task.record);
    return task.origin;
}

static WaitKind kind_named(const char *name) {
    WaitKind kind = 0;
    while (strcmp(wait_kind_name(kind), name) != 0)
        kind++;
    return kind;
}

/* What gyre asks for itself, such as the next step of readFile, keeps the place of its cause. */
static Origin *new_origin(Explainer *explainer, Loop *loop, WaitKind kind, const char *label) {
    if (explainer->origin_count++ >= ORIGIN_LIMIT) return NULL;
    Origin *origin = malloc(sizeof *origin);
    explainer->has_failed |= !origin;
    if (!origin) return NULL;
    *origin = explainer->running ? *explainer->running : (Origin){0};
    origin->kind = kind;
    origin->label = label;
    origin->detail = NULL;
    read_stack(explainer, loop, origin);
    return origin;
}

static void note_wait(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    if (explainer->origin_count >= ORIGIN_LIMIT || origin_of_wait(explainer, event->wait)) return;
    Record *wait = (Record *)origins_add_wait(&explainer->origins, event, &(Cause){0});
    Origin *origin =
        wait ? new_origin(explainer, loop, kind_named(event->name), event->label) : NULL;
    if (!origin) return;
    wait->origin = origin;
    if (event->text && *event->text)
        origin->detail = short_name(explainer, (Position){.file = event->text});
}

static void rewrite(Explainer *explainer) {
    Bytes text = {0};
    for (size_t i = 0; i < explainer->lateness_count; i++)
        lateness_describe(&explainer->latenesses[i], &text);
    (void)snprintf(explainer->text, EXPLANATION_SIZE, "%s", bytes_text(&text));
    explainer->has_failed |= text.failed;
    bytes_free(&text);
}

/* Something that the program waited for goes ahead of all that is still late. */
static void note_passer(Explainer *explainer, const Origin *passer) {
    for (size_t i = 0; i < explainer->lateness_count; i++) {
        Lateness *lateness = &explainer->latenesses[i];
        if (lateness->is_over || lateness->other == passer) continue;
        lateness->other = passer;
        lateness->is_over = lateness->kind == DECISION_STALL;
        rewrite(explainer);
    }
}

static void note_task(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    Record *task = (Record *)origins_add_task(&explainer->origins, event, &(Cause){0});
    if (!task) return;
    if (!event->wait)
        task->origin = new_origin(explainer, loop, NO_WAIT, event->label);
    else if (task->origin && event->name == loop->ready.name)
        note_passer(explainer, task->origin);
}

static void note_start(Explainer *explainer, const Origin *origin) {
    if (!origin) return;
    explainer->running = origin;
    if (origin->kind != NO_WAIT) note_passer(explainer, origin);
}

static void note_delay(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    if (explainer->lateness_count == DEVIATION_LIMIT) return;
    Lateness *lateness = &explainer->latenesses[explainer->lateness_count++];
    *lateness =
        (Lateness){.wait = event->wait, .began = loop_peek_time(loop), .duration = event->duration};
    const Origin *late = origin_of_wait(explainer, event->wait);
    if (event->wait) {
        lateness->kind = event->flag ? DECISION_EFFECT : DECISION_RESULT;
        lateness->subject = late ? *late : (Origin){.kind = NO_WAIT, .label = event->label};
    } else {
        lateness->kind = event->duration ? DECISION_STALL : DECISION_CHOICE;
        lateness->subject.label = event->label;
        read_stack(explainer, loop, &lateness->subject);
        lateness->is_over = !event->duration || lateness->subject.place;
    }
    rewrite(explainer);
}

static void note_delay_end(Explainer *explainer, Loop *loop, const LoopEvent *event) {
    for (size_t i = 0; i < explainer->lateness_count; i++) {
        Lateness *lateness = &explainer->latenesses[i];
        if (lateness->is_over || lateness->wait != event->wait) continue;
        lateness->is_over = true;
        if (kind_is_delay(lateness->kind))
            lateness->duration = loop_peek_time(loop) - lateness->began;
        if (event->flag) lateness->other = origin_of_wait(explainer, (uint32_t)event->id);
    }
    rewrite(explainer);
}

static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Explainer *explainer = container_of(observer, Explainer, observer);
    switch (event->type) {
    case LOOP_WAIT:
        note_wait(explainer, loop, event);
        break;
    case LOOP_ENQUEUE:
        note_task(explainer, loop, event);
        break;
    case LOOP_START:
        note_start(explainer, take_task(explainer, event->id));
        break;
    case LOOP_CANCEL:
        take_task(explainer, event->id);
        break;
    case LOOP_DELAY:
        note_delay(explainer, loop, event);
        break;
    case LOOP_DELAY_END:
        note_delay_end(explainer, loop, event);
        break;
    default:
        break;
    }
    if (explainer->has_failed || explainer->origins.failed || explainer->files.failed)
        (void)snprintf(explainer->text, EXPLANATION_SIZE, NO_EXPLANATION "out of memory\n");
}

void explainer_begin(Explainer *explainer, Engine *engine, char *text) {
    *explainer = (Explainer){.observer.notify = notify, .text = text, .folder = display_folder()};
    explainer->has_failed = !explainer->folder && errno == ENOMEM;
    origins_init(&explainer->origins, sizeof(Record));
    loop_set_observer(&engine->loop, &explainer->observer);
}
