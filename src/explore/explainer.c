/* Under a schedule, threads take turns, so this needs no lock. */
#include "explore/explainer.h"

#include <stdlib.h>
#include <string.h>

#include "agent/wait_kinds.h"
#include "explore/record/heap.h"
#include "explore/record/latenesses.h"

/* A wait and the tasks that answer it share one Origin. */
typedef struct Record {
    OriginRecord record;
    uint32_t origin, task;
} Record;

/* What is kept for each loop, as its `observer_data`. */
typedef struct ThreadState {
    HeapRecorder *heap; /* NULL until its first task */
    uint32_t task;
    uint32_t origin; /* of the running task or tick */
} ThreadState;

/* One event, with all that is needed to record it. */
typedef struct Moment {
    Explainer *explainer;
    Writer *writer;
    ThreadState *thread;
    Loop *loop;
    const LoopEvent *event;
    Time now;
} Moment;

static uint32_t origin_of_wait(const Moment *moment, uint64_t id) {
    const Origins *origins = &moment->explainer->origins;
    const Record *wait = (const Record *)origins_find_wait(origins, (uint32_t)id);
    return wait ? wait->origin : 0;
}

static WaitKind kind_named(const char *name) {
    WaitKind kind = 0;
    while (strcmp(wait_kind_name(kind), name) != 0)
        kind++;
    return kind;
}

/* What gyre asks for itself keeps the places of its cause. The next step of a call on a whole file
 * keeps the origin itself, so that it does not matter how many steps there are. */
static uint32_t add_origin(const Moment *moment, WaitKind kind) {
    const Origin *cause = &moment->writer->recording->origins[moment->thread->origin];
    Origin origin = moment->event->is_old ? (Origin){0} : *cause;
    origin.kind = kind;
    origin.label = writer_add_text(moment->writer, moment->event->label);
    origin.detail = writer_add_text(moment->writer, moment->event->text);
    if (moment->event->is_old) return writer_add_origin(moment->writer, origin);
    origin.parent = moment->thread->task;
    bool is_programs = writer_read_stack(moment->writer, moment->loop, &origin);
    bool is_on_files = kind == WAIT_FILE || kind == WAIT_FILE_PROMISE;
    if (!is_programs && is_on_files && origin.label == cause->label) return moment->thread->origin;
    return writer_add_origin(moment->writer, origin);
}

static void note_wait(const Moment *moment) {
    const LoopEvent *event = moment->event;
    if (moment->writer->sizes.origins == ORIGIN_LIMIT || origin_of_wait(moment, event->wait))
        return;
    Record *wait = (Record *)origins_add_wait(&moment->explainer->origins, event, &(Cause){0});
    if (wait) wait->origin = add_origin(moment, kind_named(event->name));
}

/* No task answers the wait of Node's fetch(): it ends within one of a socket's. */
static void note_wait_end(const Moment *moment) {
    Recording *recording = moment->writer->recording;
    const Origin *fetch = &recording->origins[origin_of_wait(moment, moment->event->wait)];
    uint32_t task = moment->thread->task;
    if (fetch->kind != WAIT_FETCH || origin_of_task(recording, task)->kind != WAIT_SOCKET) return;
    Bytes name = {0};
    bytes_printf(&name, "the response from `%s`", recorded_text(recording, fetch->detail));
    recording->tasks[task].event = writer_take_text(moment->writer, &name);
    recording->tasks[task].rank = EVENT_HTTP;
}

static void note_task(const Moment *moment) {
    const LoopEvent *event = moment->event;
    if (moment->writer->sizes.tasks == TASK_LIMIT) return;
    Record *task = (Record *)origins_add_task(&moment->explainer->origins, event, &(Cause){0});
    if (!task) return;
    if (!task->origin) task->origin = add_origin(moment, NO_WAIT);
    task->task = writer_add_task(moment->writer, task->origin, moment->now);
    if (!event->wait) return;
    latenesses_note_arrival(moment->writer, event->wait, task->task);
    if (event->name == moment->loop->ready.name) latenesses_note_passer(moment->writer, task->task);
}

static void enter_task(ThreadState *thread, Writer *writer, Engine *engine, uint32_t task) {
    if (!thread->heap) {
        thread->heap = heap_recorder_begin(engine, writer);
        if (thread->heap) thread->heap->skips_packages = !engine->depth;
    }
    thread->task = task;
    if (!thread->heap) return;
    thread->heap->task = task;
    thread->heap->emit_count = 0;
    thread->heap->skips_packages &= origin_of_task(writer->recording, task)->kind == NO_WAIT;
}

static void note_start(const Moment *moment) {
    Recording *recording = moment->writer->recording;
    Engine *engine = engine_of_loop(moment->loop);
    Record task;
    origins_take_task(&moment->explainer->origins, moment->event->id, &task.record);
    moment->thread->origin = task.origin;
    if (engine->draining) return; /* a tick is part of the task that it follows */
    enter_task(moment->thread, moment->writer, engine, task.task);
    if (!task.task) return;
    recording->tasks[task.task].time = moment->now;
    if (recording->origins[task.origin].kind != NO_WAIT)
        latenesses_note_passer(moment->writer, task.task);
}

static void note_file(const Moment *moment) {
    uint32_t origin = origin_of_wait(moment, moment->event->wait), task = moment->thread->task;
    Origin call = moment->writer->recording->origins[origin ? origin : moment->thread->origin];
    if (moment->event->wait)
        task = writer_add_task(moment->writer, origin, moment->now);
    else
        writer_read_stack(moment->writer, moment->loop, &call);
    files_record(&moment->explainer->files, moment->writer, moment->event, task, &call);
}

static void record(const Moment *moment) {
    const LoopEvent *event = moment->event;
    switch (event->type) {
    case LOOP_WAIT:
        note_wait(moment);
        break;
    case LOOP_WAIT_END:
        note_wait_end(moment);
        break;
    case LOOP_ENQUEUE:
        note_task(moment);
        break;
    case LOOP_START:
        note_start(moment);
        break;
    case LOOP_CANCEL:
        origins_take_task(&moment->explainer->origins, event->id, &(Record){0}.record);
        break;
    case LOOP_FILE:
        note_file(moment);
        break;
    case LOOP_DELAY:
        latenesses_begin(moment->writer, moment->loop, event,
                         origin_of_wait(moment, event->wait ? event->wait : event->id),
                         moment->now);
        break;
    case LOOP_DELAY_END:
        latenesses_end(moment->writer, event, origin_of_wait(moment, event->id), moment->now);
        break;
    default:
        break;
    }
}

static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Explainer *explainer = container_of(observer, Explainer, observer);
    if (!loop->observer_data) loop->observer_data = calloc(1, sizeof(ThreadState));
    Time now = loop_peek_time(loop) - explainer->began;
    if (loop->observer_data)
        record(&(Moment){explainer, &explainer->writer, loop->observer_data, loop, event, now});
    if (!loop->observer_data || explainer->origins.failed) writer_note_failure(&explainer->writer);
}

void explainer_begin(Explainer *explainer, Engine *engine, Recording *recording) {
    *explainer = (Explainer){.observer = {notify, .without_phases = true},
                             .began = loop_peek_time(&engine->loop)};
    Writer *writer = &explainer->writer;
    writer_init(writer, recording);
    origins_init(&explainer->origins, sizeof(Record));
    loop_set_observer(&engine->loop, &explainer->observer);
    ThreadState *thread = engine->loop.observer_data;
    if (!thread || !engine->depth) return;
    Origin first = {.kind = NO_WAIT, .label = writer_add_text(writer, "the first task")};
    enter_task(thread, writer, engine,
               writer_add_task(writer, writer_add_origin(writer, first), 0));
}
