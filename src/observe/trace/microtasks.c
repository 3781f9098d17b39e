#include "observe/trace/microtasks.h"

#include <stdlib.h>

#include "observe/trace/track.h"

static const char queue_name[] = "microtask";

typedef struct Gap {
    Link link;
    Event *event; /* the journal's, until the recorder closes */
    uint64_t named_job;
} Gap;

static Gap *first_gap(const Microtasks *microtasks) {
    const Link *gaps = &microtasks->gaps;
    return list_is_empty(gaps) ? NULL : container_of(gaps->next, Gap, link);
}

static uint64_t new_task_id(Track *track) {
    return ++track->recorder->observer.last_task_id;
}

static void close_first_gap(Track *track) {
    Gap *gap = container_of(list_shift(&track->microtasks.gaps), Gap, link);
    if (!track->recorder->closed) journal_close_gap(&track->recorder->journal, gap->event);
    free(gap);
}

static JSValue run_marker(JSContext *ctx, int argc, JSValueConst *argv) {
    Track *track = track_of_hooks(engine_of(ctx)->hooks);
    track->microtasks.marker_ran = true;
    if (recorder_lock(track->recorder)) {
        close_first_gap(track);
        recorder_unlock(track->recorder);
    }
    return JS_UNDEFINED;
}

static void open_gap(Track *track) {
    Journal *journal = &track->recorder->journal;
    Origin origin = track_origin(track);
    Gap *gap = malloc(sizeof *gap);
    Event *event = gap ? journal_open_gap(journal, &origin) : NULL;
    if (!event) {
        free(gap);
        journal_end(journal, ENDING_OUT_OF_MEMORY);
        return;
    }
    event->depth = track_depth(track);
    *gap = (Gap){.event = event, .named_job = track->microtasks.named_job};
    list_append(&track->microtasks.gaps, &gap->link);
    if (JS_EnqueueJob(track->engine->ctx, run_marker, 0, NULL) < 0)
        journal_end(journal, ENDING_OUT_OF_MEMORY);
}

static void record_running_job(Track *track, const char *label) {
    Gap *gap = first_gap(&track->microtasks);
    if (!gap) return; /* only after running out of memory */
    Event start = {.id = gap->named_job};
    if (gap->named_job) {
        ledger_take_task(&track->recorder->ledger, &start);
        gap->named_job = 0;
    } else {
        start = *gap->event;
        start.type = EVENT_ENQUEUE;
        start.thread = track->thread;
        start.id = new_task_id(track);
        start.name = queue_name;
        start.label = label ? label : "promise job";
        journal_fill_gap(&track->recorder->journal, gap->event, &start);
    }
    start.time = track->microtasks.job_began;
    track_start_task(track, &start, true);
}

void microtasks_step(Track *track, const char *job_label) {
    if (track->recorder->closed) return;
    track->quiet_since = 0;
    if (track->microtasks.job_is_unseen) {
        track->microtasks.job_is_unseen = false;
        record_running_job(track, job_label);
    }
    if (JS_IsJobPending(track->engine->rt)) open_gap(track);
    track->microtasks.named_job = 0;
}

static void before_enqueue(EngineHooks *hooks, const char *label) {
    Track *track = track_of_hooks(hooks);
    Recorder *recorder = track->recorder;
    if (!recorder_lock(recorder)) return;
    microtasks_step(track, NULL);
    Event enqueue = {.type = EVENT_ENQUEUE,
                     .id = new_task_id(track),
                     .name = queue_name,
                     .label = label,
                     .origin = track_origin(track)};
    track_append(track, &enqueue);
    if (!ledger_note(&recorder->ledger.tasks, &enqueue))
        journal_end(&recorder->journal, ENDING_OUT_OF_MEMORY);
    track->microtasks.named_job = enqueue.id;
    recorder_unlock(recorder);
}

static int run_job(EngineHooks *hooks) {
    Track *track = track_of_hooks(hooks);
    Microtasks *microtasks = &track->microtasks;
    if (recorder_lock(track->recorder)) {
        /* A script that threw, or a frame that was leaving, is over once jobs run. */
        if (track->engine->depth == 1) track_pop_all_frames(track);
        microtasks_step(track, NULL);
        recorder_unlock(track->recorder);
    }
    microtasks->job_began = track_time(track);
    microtasks->job_is_unseen = true;
    int ran;
    do {
        JSContext *job_context;
        microtasks->marker_ran = false;
        ran = JS_ExecutePendingJob(track->engine->rt, &job_context);
    } while (microtasks->marker_ran && microtasks->job_is_unseen);
    if (ran == 0) microtasks->job_is_unseen = false;
    return ran;
}

static void after_job(EngineHooks *hooks) {
    Track *track = track_of_hooks(hooks);
    if (!recorder_lock(track->recorder)) return;
    if (track->microtasks.job_is_unseen) microtasks_step(track, NULL);
    const OpenTask *task = track_top_task(track);
    if (task && task->is_job) track_end_task(track);
    recorder_unlock(track->recorder);
}

void microtasks_init(Track *track) {
    list_init(&track->microtasks.gaps);
    track->hooks.before_enqueue = before_enqueue;
    track->hooks.run_job = run_job;
    track->hooks.after_job = after_job;
}

void microtasks_free(Track *track) {
    while (first_gap(&track->microtasks))
        close_first_gap(track);
}
