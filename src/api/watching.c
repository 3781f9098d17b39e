/* The observer, the trace and the doctor of gyre.h. */
#include <stdlib.h>
#include <string.h>

#include "api/runtime.h"
#include "observe/doctor/report.h"
#include "observe/trace/recorder.h"
#include "observe/trace/write/writer.h"

#define DEFAULT_MAX_EVENTS 1000000
#define DEFAULT_THRESHOLD (50 * MILLISECOND)
#define DEFAULT_HANG_LIMIT (5 * SECOND)

static gyre_status require_unwatched(gyre_runtime *runtime) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (runtime->release_observer || runtime->has_loaded || runtime->running)
        return runtime_fail(runtime, GYRE_ERROR_MISUSE,
                            "a runtime is watched in one way, from before its first program");
    return GYRE_OK;
}

static gyre_status fail_for_memory(gyre_runtime *runtime) {
    return runtime_fail(runtime, GYRE_ERROR_MEMORY, "out of memory");
}

static gyre_status watch(gyre_runtime *runtime, Observer *observer, void (*release)(Observer *)) {
    Engine *engine = &runtime->agent->engine;
    runtime->release_observer = release;
    loop_set_observer(&engine->loop, observer);
    return engine->hooks ? GYRE_OK : fail_for_memory(runtime);
}

/* The runtime's observer, if it is of the kind that `release` frees. NULL if it is not, or if
 * script is running. */
static Observer *idle_observer(gyre_runtime *runtime, void (*release)(Observer *)) {
    bool is_right = runtime && !runtime->running && runtime->release_observer == release;
    return is_right ? runtime->agent->engine.loop.observer : NULL;
}

static gyre_status fail_without_observer(gyre_runtime *runtime, const char *what) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    return runtime_fail(runtime, GYRE_ERROR_MISUSE, "there is no %s, or script is running", what);
}

/* Observing */

typedef struct Observation {
    Recorder recorder;
    Sink sink;
    gyre_observer *observer;
    void *context;
} Observation;

static bool tell_observer(Sink *sink, const Event *event) {
    Observation *observation = container_of(sink, Observation, sink);
    Bytes text = {0}; /* a copy, since gyre.h promises a NUL after the text */
    if (event->text) bytes_append(&text, event->text, event->size);
    if (text.failed) return false;
    observation->observer(
        observation->context,
        &(gyre_event){.type = event_type_name(event->type),
                      .time = time_to_ms(event->time),
                      .thread = event->thread,
                      .id = event->id,
                      .cause = event->cause.task,
                      .name = event->name,
                      .label = event->type == EVENT_POP ? event->reason : event->label,
                      .text = event->text ? bytes_text(&text) : NULL,
                      .size = event->size,
                      .file = event->cause.position.file,
                      .line = event->cause.position.line});
    bytes_free(&text);
    return true;
}

static void release_observation(Observer *observer) {
    Observation *observation = container_of(observer, Observation, recorder.observer);
    recorder_destroy(&observation->recorder);
    free(observation);
}

gyre_status gyre_observe(gyre_runtime *runtime, bool frames, gyre_observer *observer,
                         void *context) {
    gyre_status status = require_unwatched(runtime);
    if (status < 0) return status;
    if (!observer) return runtime_fail(runtime, GYRE_ERROR_MISUSE, "the observer is NULL");
    Observation *observation = malloc(sizeof *observation);
    if (!observation) return fail_for_memory(runtime);
    *observation =
        (Observation){.sink.take = tell_observer, .observer = observer, .context = context};
    recorder_init(&observation->recorder, &runtime->agent->engine, &observation->sink,
                  &(RecorderOptions){.frames = frames});
    return watch(runtime, &observation->recorder.observer, release_observation);
}

/* Tracing */

typedef struct Trace {
    Recorder recorder;
    Sink sink;
    Writer writer;
    void (*warn)(void *context, const char *text);
    void *warn_context;
    bool ended;
} Trace;

static bool write_event(Sink *sink, const Event *event) {
    Trace *trace = container_of(sink, Trace, sink);
    if (event->type == EVENT_WARNING && trace->warn) trace->warn(trace->warn_context, event->text);
    return writer_add(&trace->writer, event);
}

static void release_trace(Observer *observer) {
    Trace *trace = container_of(observer, Trace, recorder.observer);
    if (!trace->ended) writer_close(&trace->writer, trace->recorder.ending, 0);
    recorder_destroy(&trace->recorder);
    free(trace);
}

static gyre_status fail_to_write(gyre_runtime *runtime, int error) {
    return runtime_fail(runtime, GYRE_ERROR_SYSTEM, "cannot write the trace: %s", strerror(error));
}

gyre_status gyre_trace_begin(gyre_runtime *runtime, const gyre_trace_options *options) {
    static const Format *const formats[] = {[GYRE_TRACE_JSON] = &json_format,
                                            [GYRE_TRACE_TEXT] = &text_format,
                                            [GYRE_TRACE_HTML] = &html_format,
                                            [GYRE_TRACE_CHROME] = &chrome_format};
    gyre_status status = require_unwatched(runtime);
    if (status < 0) return status;
    if (!options || (size_t)options->format >= countof(formats))
        return runtime_fail(runtime, GYRE_ERROR_MISUSE,
                            "a trace needs options, and a known format");
    Trace *trace = malloc(sizeof *trace);
    if (!trace) return fail_for_memory(runtime);
    *trace = (Trace){
        .sink.take = write_event, .warn = options->warn, .warn_context = options->warn_context};

    TraceOutput output = {.host = runtime->settings.host->name,
                          .title = options->title ? options->title : "program",
                          .virtual_time = runtime->settings.scheduler->is_virtual,
                          .race = options->race,
                          .colour = options->colour};
    int error = writer_open(&trace->writer, options->path, formats[options->format], &output);
    if (error) {
        free(trace);
        return fail_to_write(runtime, error);
    }
    RecorderOptions recording = {.max_events =
                                     options->max_events ? options->max_events : DEFAULT_MAX_EVENTS,
                                 .frames = true,
                                 .values = !options->without_values,
                                 .packages = options->with_packages};
    recorder_init(&trace->recorder, &runtime->agent->engine, &trace->sink, &recording);
    return watch(runtime, &trace->recorder.observer, release_trace);
}

gyre_status gyre_trace_end(gyre_runtime *runtime) {
    Observer *observer = idle_observer(runtime, release_trace);
    Trace *trace = observer ? container_of(observer, Trace, recorder.observer) : NULL;
    if (!trace || trace->ended) return fail_without_observer(runtime, "trace under way");
    trace->ended = true;
    pipe_guard_begin(&runtime->pipe_guard);
    Ending ending = recorder_close(&trace->recorder);
    int error = writer_close(&trace->writer, ending, runtime->agent->exit_code);
    pipe_guard_end(&runtime->pipe_guard);
    if (error) return fail_to_write(runtime, error);
    if (ending == ENDING_OUT_OF_MEMORY && !runtime->agent->engine.out_of_memory)
        return runtime_fail(runtime, GYRE_MORE,
                            "one task recorded more than the trace can hold in memory");
    if (ending == ENDING_MAX_EVENTS)
        return runtime_fail(runtime, GYRE_MORE, "it reached the limit of %llu events (max-events)",
                            (unsigned long long)trace->recorder.options.max_events);
    return GYRE_OK;
}

/* The doctor */

typedef struct Examination {
    Doctor doctor;
    bool json;
} Examination;

static void release_examination(Observer *observer) {
    Examination *examination = container_of(observer, Examination, doctor.observer);
    doctor_destroy(&examination->doctor);
    free(examination);
}

static Time time_or(double count, Time unit, Time otherwise) {
    if (!(count > 0)) return otherwise;
    return count < (double)(TIME_NEVER / unit) ? (Time)(count * (double)unit) : TIME_NEVER;
}

gyre_status gyre_doctor_begin(gyre_runtime *runtime, const gyre_doctor_options *options) {
    gyre_status status = require_unwatched(runtime);
    if (status < 0) return status;
    Examination *examination = malloc(sizeof *examination);
    if (!examination) return fail_for_memory(runtime);
    gyre_doctor_options chosen = options ? *options : (gyre_doctor_options){0};
    examination->json = chosen.json;
    doctor_init(&examination->doctor, &runtime->agent->engine,
                time_or(chosen.threshold, MILLISECOND, DEFAULT_THRESHOLD),
                time_or(chosen.hang_limit, SECOND, DEFAULT_HANG_LIMIT));
    examination->doctor.has_user = runtime->settings.host->kind == HOST_BROWSER;
    return watch(runtime, &examination->doctor.observer, release_examination);
}

gyre_status gyre_doctor_report(gyre_runtime *runtime, const char **report, size_t *finding_count) {
    Observer *observer = idle_observer(runtime, release_examination);
    if (!observer) return fail_without_observer(runtime, "doctor");
    Examination *examination = container_of(observer, Examination, doctor.observer);
    Doctor *doctor = &examination->doctor;
    doctor_conclude(doctor);
    bytes_free(&doctor->report);
    (examination->json ? report_as_json : report_as_text)(doctor, runtime->agent->exit_code);
    if (doctor->report.failed || doctor->findings.failed) return fail_for_memory(runtime);
    if (report) *report = bytes_text(&doctor->report);
    if (finding_count) *finding_count = doctor->findings.by_key.count;
    return GYRE_OK;
}
