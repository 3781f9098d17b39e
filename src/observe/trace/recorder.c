#include "observe/trace/recorder.h"

#include "agent/agent.h"
#include "engine/bind/values.h"
#include "observe/trace/calls.h"
#include "observe/trace/document.h"
#include "observe/trace/loop_events.h"
#include "observe/trace/microtasks.h"
#include "observe/trace/missed_events.h"
#include "observe/trace/sources.h"
#include "observe/trace/uncaught.h"
#include "platform/posix/clock.h"

#define QUIET_LIMIT (3 * SECOND)

void recorder_end(Recorder *recorder, Ending ending) {
    if (recorder->ending == ENDING_FINISHED) recorder->ending = ending;
}

void recorder_add(Recorder *recorder, Event *event) {
    event->time = recorder->last_time = time_max(event->time, recorder->last_time + 1);
    if (!recorder->sink->take(recorder->sink, event)) recorder_end(recorder, ENDING_SINK_FAILED);
    if (++recorder->event_count == recorder->options.max_events)
        recorder_end(recorder, ENDING_MAX_EVENTS);
}

/* Locking and closing */

static void close_locked(Recorder *recorder) {
    recorder->closed = true;
    list_for_each (link, &recorder->threads) {
        thread_trace_unwind(container_of(link, ThreadTrace, link));
    }
}

bool recorder_lock(Recorder *recorder) {
    lock_acquire(&recorder->lock);
    if (!recorder->closed) return true;
    lock_release(&recorder->lock);
    return false;
}

void recorder_unlock(Recorder *recorder) {
    if (recorder->origins.failed) recorder_end(recorder, ENDING_OUT_OF_MEMORY);
    bool has_ended = recorder->ending != ENDING_FINISHED;
    if (has_ended) close_locked(recorder);
    lock_release(&recorder->lock);
    if (has_ended) engine_request_stop(recorder->main_engine);
}

Ending recorder_close(Recorder *recorder) {
    if (recorder_lock(recorder)) {
        const Engine *engine = recorder->main_engine;
        if (engine->out_of_memory) recorder_end(recorder, ENDING_OUT_OF_MEMORY);
        if (engine->stop_requested) recorder_end(recorder, ENDING_INTERRUPTED);
        close_locked(recorder);
        lock_release(&recorder->lock);
    }
    return recorder->ending;
}

/* Threads */

/* A loop that calls nothing adds no events, so --max-events would never end it. */
static void warn_if_quiet(EngineHooks *hooks) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    Time now = clock_monotonic();
    if (!trace->quiet_since) trace->quiet_since = now;
    if (now - trace->quiet_since < QUIET_LIMIT || !recorder_lock(trace->recorder)) return;
    const Frame *frame = thread_trace_top_frame(trace);
    Bytes text = {0};
    bytes_printf(&text, "a task has run for %d s with no step to record",
                 (int)(QUIET_LIMIT / SECOND));
    if (frame) bytes_printf(&text, ", since %s:%d", frame->position.file, frame->position.line);
    bytes_append_text(&text, ": it may be an endless loop");
    thread_trace_add(trace,
                     &(Event){.type = EVENT_WARNING, .text = bytes_text(&text), .size = text.size});
    trace->quiet_since = TIME_NEVER;
    bytes_free(&text);
    recorder_unlock(trace->recorder);
}

static void take_notice(EngineHooks *hooks, Notice notice, JSValueConst *argv) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    if (notice == NOTICE_UNHEARD || notice == NOTICE_LISTENER) {
        missed_events_follow(trace, notice, argv);
    } else if (recorder_lock(trace->recorder)) {
        TaskRecord *task = thread_trace_top_task(trace);
        if (notice == NOTICE_DOCUMENT) document_note_change(trace);
        if (notice == NOTICE_RELAY && task) task->is_relay = true;
        recorder_unlock(trace->recorder);
    }
}

static void close_thread(JSContext *ctx, void *state) {
    ThreadTrace *trace = state;
    Recorder *recorder = trace->recorder;
    if (trace->engine == recorder->main_engine) recorder_close(recorder);
    lock_acquire(&recorder->lock);
    if (!recorder->closed) {
        thread_trace_unwind(trace);
        thread_trace_add(trace, &(Event){.type = EVENT_THREAD_END});
    }
    list_remove(&trace->link);
    lock_release(&recorder->lock);

    JS_SetWatcher(trace->engine->rt, NULL);
    trace->engine->hooks = NULL;
    trace->engine->loop.observer_data = NULL;
    thread_trace_free(trace);
}

/* A worker's loop is made, and announced, on the thread of its parent. */
static void record_worker(Recorder *recorder, ThreadTrace *worker) {
    worker->thread = ++recorder->last_thread;
    const Agent *agent = agent_of_engine(worker->engine);
    Event event = {.type = EVENT_THREAD, .id = worker->thread};
    worker->is_server = !agent->worker;
    if (worker->is_server) {
        event.name = "server";
        event.label = agent->host->name;
    }
    list_for_each (link, &recorder->threads) {
        ThreadTrace *parent = container_of(link, ThreadTrace, link);
        if (!thread_trace_top_task(parent) || parent->runner != thread_identity()) continue;
        event.cause = thread_trace_cause(parent);
        thread_trace_add(parent, &event);
    }
}

static void open_thread(Recorder *recorder, Engine *engine) {
    static const StateType type = {.size = sizeof(ThreadTrace), .close = close_thread};
    ThreadTrace *trace = engine_state(engine->ctx, &type);
    if (!trace) {
        discard_exception(engine->ctx);
        recorder_end(recorder, ENDING_OUT_OF_MEMORY);
        return;
    }
    trace->recorder = recorder;
    trace->engine = engine;
    trace->hooks.busy = warn_if_quiet;
    trace->hooks.uncaught = uncaught_record;
    trace->hooks.notice = take_notice;
    trace->watcher.step = calls_record_step;
    sources_set_hooks(trace);
    microtasks_set_hooks(trace);
    if (engine != recorder->main_engine) record_worker(recorder, trace);
    list_append(&recorder->threads, &trace->link);
    JS_SetWatcher(engine->rt, &trace->watcher);
    engine->hooks = &trace->hooks;
    engine->loop.observer_data = trace;
}

static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Recorder *recorder = container_of(observer, Recorder, observer);
    if (!recorder_lock(recorder)) return;
    if (event->type == LOOP_THREAD_START)
        open_thread(recorder, engine_of_loop(loop));
    else if (loop->observer_data)
        loop_events_record(loop->observer_data, event);
    recorder_unlock(recorder);
}

void recorder_init(Recorder *recorder, Engine *engine, Sink *sink, const RecorderOptions *options) {
    *recorder = (Recorder){.observer.notify = notify,
                           .options = *options,
                           .main_engine = engine,
                           .began = loop_peek_time(&engine->loop),
                           .sink = sink};
    lock_init(&recorder->lock);
    origins_init(&recorder->origins, sizeof(TaskRecord));
    list_init(&recorder->threads);
}

void recorder_destroy(Recorder *recorder) {
    sources_free(recorder);
    origins_free(&recorder->origins);
    lock_destroy(&recorder->lock);
}
