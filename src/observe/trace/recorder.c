#include "observe/trace/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/values.h"
#include "observe/trace/instrument/instrumenter.h"
#include "observe/trace/instrument/preview.h"
#include "observe/trace/track.h"

#define QUIET_LIMIT (3 * SECOND)

/* Locking and closing */

static void close_locked(Recorder *recorder) {
    recorder->closed = true;
    list_for_each (link, &recorder->tracks) {
        track_unwind(container_of(link, Track, link));
    }
    journal_flush(&recorder->journal);
}

bool recorder_lock(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    if (!recorder->closed) return true;
    pthread_mutex_unlock(&recorder->lock);
    return false;
}

void recorder_unlock(Recorder *recorder) {
    bool has_ended = recorder->journal.ending != ENDING_FINISHED;
    if (has_ended) close_locked(recorder);
    pthread_mutex_unlock(&recorder->lock);
    if (has_ended) engine_request_stop(recorder->main_engine);
}

Ending recorder_close(Recorder *recorder) {
    if (recorder_lock(recorder)) {
        const Engine *engine = recorder->main_engine;
        if (engine->out_of_memory) journal_end(&recorder->journal, ENDING_OUT_OF_MEMORY);
        if (engine->stop_requested) journal_end(&recorder->journal, ENDING_INTERRUPTED);
        close_locked(recorder);
        pthread_mutex_unlock(&recorder->lock);
    }
    return recorder->journal.ending;
}

/* Sources */

static size_t source_count(const Recorder *recorder) {
    return recorder->source_names.size / sizeof(char *);
}

uint32_t recorder_add_source(Recorder *recorder, const char *name) {
    char *copy = strdup(name);
    if (copy) bytes_append(&recorder->source_names, &copy, sizeof copy);
    if (copy && !recorder->source_names.failed) return (uint32_t)source_count(recorder);
    free(copy);
    journal_end(&recorder->journal, ENDING_OUT_OF_MEMORY);
    return 0;
}

Position recorder_position(const Recorder *recorder, uint32_t source, int line) {
    if (source == 0 || source > source_count(recorder)) return (Position){0};
    char **names = (char **)recorder->source_names.data;
    return (Position){.file = names[source - 1], .source = source, .line = line};
}

/* Threads */

/* A loop that calls nothing adds no events, so --max-events would never end it. */
static void warn_if_quiet(EngineHooks *hooks) {
    Track *track = track_of_hooks(hooks);
    Time now = clock_monotonic();
    if (!track->quiet_since) track->quiet_since = now;
    if (now - track->quiet_since < QUIET_LIMIT || !recorder_lock(track->recorder)) return;
    Position position = track->position;
    Bytes text = {0};
    bytes_printf(&text, "a task has run for %d s with no step to record",
                 (int)(QUIET_LIMIT / SECOND));
    if (position.file) bytes_printf(&text, ", since %s:%d", position.file, position.line);
    bytes_append_text(&text, ": it may be an endless loop");
    track_warn(track, bytes_text(&text));
    track->quiet_since = TIME_NEVER;
    bytes_free(&text);
    recorder_unlock(track->recorder);
}

static void close_track(JSContext *ctx, void *state) {
    Track *track = state;
    Recorder *recorder = track->recorder;
    if (track->engine == recorder->main_engine) recorder_close(recorder);
    pthread_mutex_lock(&recorder->lock);
    if (!recorder->closed) {
        track_unwind(track);
        track_append(track, &(Event){.type = EVENT_THREAD_END});
    }
    microtasks_free(track);
    list_remove(&track->link);
    track->ended = true;
    pthread_mutex_unlock(&recorder->lock);

    track->engine->hooks = NULL;
    track->engine->loop.observer_data = NULL;
    bytes_free(&track->tasks);
    instrumenter_free(track->instrumenter);
    previewer_free(track->previewer);
}

/* A worker's loop is made, and announced, on the thread of its parent. */
static void record_worker(Recorder *recorder, Track *worker) {
    worker->thread = ++recorder->last_thread;
    list_for_each (link, &recorder->tracks) {
        Track *parent = container_of(link, Track, link);
        if (!track_top_task(parent) || !pthread_equal(parent->runner, pthread_self())) continue;
        microtasks_step(parent, NULL);
        Origin origin = track_origin(parent);
        track_append(parent,
                     &(Event){.type = EVENT_THREAD, .id = worker->thread, .origin = origin});
    }
}

static void open_track(Recorder *recorder, Engine *engine) {
    static const StateType track_type = {.size = sizeof(Track), .close = close_track};
    Track *track = engine_state(engine->ctx, &track_type);
    if (!track) {
        discard_exception(engine->ctx);
        journal_end(&recorder->journal, ENDING_OUT_OF_MEMORY);
        return;
    }
    track->recorder = recorder;
    track->engine = engine;
    track->hooks.compile = instrumenter_compile;
    track->hooks.see_markup = instrumenter_see_markup;
    track->hooks.busy = warn_if_quiet;
    list_init(&track->frames);
    microtasks_init(track);
    if (engine != recorder->main_engine) record_worker(recorder, track);
    list_append(&recorder->tracks, &track->link);
    engine->hooks = &track->hooks;
    engine->loop.observer_data = track;
}

/* The loop's events */

static void record_and_note(Track *track, Table *entries, Event *event) {
    track_append(track, event);
    if (!ledger_note(entries, event)) journal_end(&track->recorder->journal, ENDING_OUT_OF_MEMORY);
}

static void record_wait(Track *track, const LoopEvent *seen) {
    Table *waits = &track->recorder->ledger.waits;
    Event wait = {.type = EVENT_WAIT,
                  .id = seen->wait,
                  .name = seen->name,
                  .label = seen->label,
                  .text = seen->text,
                  .size = seen->text ? strlen(seen->text) : 0,
                  .origin = track_origin(track),
                  .duration = seen->duration,
                  .unref = !seen->flag};
    if (seen->deadline && seen->deadline != TIME_NEVER)
        wait.due = seen->deadline - track->recorder->began;
    /* An interval that begins again still belongs to its setInterval(). */
    const LedgerEntry *earlier = table_get(waits, seen->wait);
    if (earlier && !track->frame_count) wait.origin.position = earlier->origin.position;
    record_and_note(track, waits, &wait);
}

static void record_enqueue(Track *track, const LoopEvent *seen) {
    Ledger *ledger = &track->recorder->ledger;
    const LedgerEntry *wait = table_get(&ledger->waits, seen->wait);
    record_and_note(track, &ledger->tasks,
                    &(Event){.type = EVENT_ENQUEUE,
                             .id = seen->id,
                             .wait = seen->wait,
                             .name = seen->name,
                             .label = wait ? wait->label : seen->label,
                             .origin = wait ? wait->origin : track_origin(track),
                             .front = seen->flag});
}

static void record_loop_event(Track *track, const LoopEvent *seen) {
    Ledger *ledger = &track->recorder->ledger;
    const LedgerEntry *wait = table_get(&ledger->waits, seen->wait);
    Event event = {.id = seen->id,
                   .name = seen->name,
                   .label = seen->label,
                   .text = seen->text,
                   .size = seen->size,
                   .duration = seen->duration};
    microtasks_step(track, NULL);
    switch (seen->type) {
    case LOOP_WAIT:
        record_wait(track, seen);
        return;
    case LOOP_ENQUEUE:
        record_enqueue(track, seen);
        return;
    case LOOP_START:
        ledger_take_task(ledger, &event);
        track_start_task(track, &event, false);
        return;
    case LOOP_END:
        track_end_task(track);
        return;
    case LOOP_CANCEL:
        event.type = EVENT_CANCEL;
        ledger_take_task(ledger, &event);
        break;
    case LOOP_WAIT_REF:
    case LOOP_WAIT_END:
        event.type = seen->type == LOOP_WAIT_REF ? EVENT_WAIT_REF : EVENT_WAIT_END;
        event.id = seen->wait;
        event.label = wait ? wait->label : NULL;
        event.unref = seen->type == LOOP_WAIT_REF && !seen->flag;
        event.origin.position = track_frame_position(track);
        if (seen->type == LOOP_WAIT_END) ledger_end_wait(ledger, seen->wait);
        break;
    case LOOP_PHASE:
        event.type = EVENT_PHASE;
        event.label = seen->name;
        break;
    case LOOP_OUTPUT:
    case LOOP_BLOCK:
        event.type = seen->type == LOOP_OUTPUT ? EVENT_OUTPUT : EVENT_BLOCK;
        event.origin.position = track_frame_position(track);
        break;
    case LOOP_DELAY:
        event.type = EVENT_DELAY;
        event.id = 0;
        event.wait = seen->wait;
        event.effect = seen->flag;
        event.origin.position = wait ? wait->origin.position : track_frame_position(track);
        break;
    case LOOP_DELAY_END: /* its task is queued next */
    case LOOP_THREAD_START:
    case LOOP_THREAD_END: /* a track lasts as long as its engine */
        return;
    }
    track_append(track, &event);
}

/* After an exit the loop still winds down, which is nothing that the program did. */
static bool is_winding_down(const Track *track, const LoopEvent *seen) {
    return track->engine->stopped && seen->type != LOOP_END && seen->type != LOOP_OUTPUT &&
           seen->type != LOOP_BLOCK;
}

static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Recorder *recorder = container_of(observer, Recorder, observer);
    if (!recorder_lock(recorder)) return;
    if (event->type == LOOP_THREAD_START)
        open_track(recorder, engine_of_loop(loop));
    else if (loop->observer_data && !is_winding_down(loop->observer_data, event))
        record_loop_event(loop->observer_data, event);
    recorder_unlock(recorder);
}

void recorder_init(Recorder *recorder, Engine *engine, Sink *sink, const RecorderOptions *options) {
    *recorder = (Recorder){.observer.notify = notify,
                           .options = *options,
                           .main_engine = engine,
                           .began = loop_peek_time(&engine->loop),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    journal_init(&recorder->journal, sink, options->max_events);
    list_init(&recorder->tracks);
}

void recorder_destroy(Recorder *recorder) {
    for (size_t i = 0; i < source_count(recorder); i++)
        free(((char **)recorder->source_names.data)[i]);
    bytes_free(&recorder->source_names);
    ledger_free(&recorder->ledger);
    pthread_mutex_destroy(&recorder->lock);
}
