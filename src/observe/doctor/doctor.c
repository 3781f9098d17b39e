#include "observe/doctor/doctor.h"

#include <stdlib.h>
#include <string.h>

#include "engine/errors/error_stack.h"
#include "engine/errors/throw_site.h"
#include "engine/source_maps/source_maps.h"
#include "observe/doctor/timing.h"
#include "observe/trace/display.h"

/* The hooks */

static void before_compile(EngineHooks *hooks, const SourceText *source) {
    Findings *findings = &container_of(hooks, Doctor, hooks)->findings;
    if (!findings->program.file)
        findings->program =
            file_names_position(&findings->files, source->name, source->line_offset + 1);
}

static void after_compile(EngineHooks *hooks, const SourceText *source, bool succeeded) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    timing_read_clock(doctor);
    timing_excuse_as_loading(doctor);
}

static void after_job(EngineHooks *hooks) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    doctor->stretch.jobs++;
    doctor->was_cut_short |= doctor->engine->stopped;
    if (!doctor->task_depth)
        timing_end_chained_step(doctor, (TaskOrigin){doctor->stretch.origin.position, "microtask"});
}

static void on_uncaught(EngineHooks *hooks, JSValueConst error) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    JSContext *ctx = doctor->engine->ctx;
    const Capture *capture = error_capture(ctx, error);
    Finding finding = {.kind = FINDING_ERROR,
                       .label = capture && capture->is_about_source ? "load" : "uncaught",
                       .count = 1};
    const Site *site = throw_site_find(ctx, error);
    const char *file = site ? JS_AtomToCString(ctx, site->file) : NULL;
    if (file) {
        FilePlace compiled = {file, site->place.line, site->place.column};
        FilePlace original = source_maps_resolve(ctx, compiled).place;
        finding.position =
            file_names_position(&doctor->findings.files, original.file, original.line);
    }
    JS_FreeCString(ctx, file);
    findings_add(&doctor->findings, &finding);
    doctor->was_cut_short = true;
}

/* The loop's events */

static bool is_exiting(const Doctor *doctor) {
    const char *label = doctor->stretch.origin.label;
    return label && strcmp(label, "exit") == 0;
}

/* The program's first server has begun to listen. Until then it kept no client waiting, so what was
 * found to block the loop is forgotten. */
OUT_OF_LINE static void end_start_up(Doctor *doctor) {
    doctor->has_listened = doctor->stretch.is_start_up = true;
    findings_remove_kind(&doctor->findings, FINDING_LONG_TASK);
    findings_remove_kind(&doctor->findings, FINDING_BLOCKING_CALL);
    findings_remove_kind(&doctor->findings, FINDING_STARVATION);
}

OUT_OF_LINE static void on_wait(Doctor *doctor, const LoopEvent *event) {
    if (!doctor->has_listened && doctor->engine->loop.holds_by_kind[WAIT_SERVER])
        end_start_up(doctor);
    /* After Ctrl-C no new wait counts, but an interval that begins again does. */
    if (!doctor->engine->stop_requested || origins_find_wait(&doctor->sampler.origins, event->wait))
        sampler_wait(&doctor->sampler, event);
}

/* Ctrl-C itself ends some waits, such as a child's. They held the loop, so they are kept. */
OUT_OF_LINE static void on_wait_end(Doctor *doctor, uint32_t wait) {
    if (!doctor->engine->stop_requested) origins_end_wait(&doctor->sampler.origins, wait);
}

OUT_OF_LINE static void on_enqueue(Doctor *doctor, const LoopEvent *event) {
    if (!doctor->engine->depth) doctor->has_idled = true;
    sampler_enqueue(&doctor->sampler, event);
}

OUT_OF_LINE static void on_start(Doctor *doctor, uint64_t id) {
    TaskOrigin origin = sampler_take_task(&doctor->sampler, id);
    if (doctor->task_depth++) return;
    doctor->sampler.running = origin;
    if (!doctor->engine->draining) timing_begin_stretch(doctor, origin);
}

OUT_OF_LINE static void on_end(Doctor *doctor) {
    if (doctor->engine->stopped && !is_exiting(doctor)) doctor->was_cut_short = true;
    if (--doctor->task_depth) return;
    if (doctor->engine->draining) {
        doctor->stretch.ticks++;
        timing_end_chained_step(doctor, doctor->sampler.running);
    } else {
        timing_end_task(doctor);
    }
}

OUT_OF_LINE static void on_cancel(Doctor *doctor, uint64_t id) {
    sampler_take_task(&doctor->sampler, id);
}

/* While the program starts and as it exits, there is nobody to keep waiting. */
static bool is_in_callback(const Doctor *doctor) {
    return doctor->stretch_count > 1 && !doctor->stretch.is_start_up && !is_exiting(doctor);
}

/* A call that the doctor itself had to end is a finding wherever it was made. */
OUT_OF_LINE static void on_block(Doctor *doctor, const LoopEvent *event) {
    doctor->step.excused += event->duration;
    doctor->step.is_long = true;
    bool was_stuck = doctor->engine->stop_requested && event->duration >= doctor->threshold;
    if (!was_stuck && !(is_in_callback(doctor) && sampler_may_look(&doctor->sampler, event->label)))
        return;
    Sighting sighting = sighting_take(doctor->engine->ctx, &doctor->findings.files);
    Position position = sighting_blame(&sighting);
    if (!was_stuck && (!position.file || sighting.is_loading || sighting.is_top_level)) return;
    findings_add(&doctor->findings, &(Finding){.kind = FINDING_BLOCKING_CALL,
                                               .position = position,
                                               .label = event->label,
                                               .origin = doctor->sampler.running.position,
                                               .count = 1,
                                               .longest = event->duration,
                                               .endless = was_stuck});
}

/* A task makes five events. With the handlers out of line, this only jumps to one. */
static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Doctor *doctor = container_of(observer, Doctor, observer);
    if (loop != &doctor->engine->loop) return; /* a worker is allowed to block */
    switch (event->type) {
    case LOOP_ENQUEUE:
        on_enqueue(doctor, event);
        break;
    case LOOP_START:
        on_start(doctor, event->id);
        break;
    case LOOP_END:
        on_end(doctor);
        break;
    case LOOP_CANCEL:
        on_cancel(doctor, event->id);
        break;
    case LOOP_WAIT:
        on_wait(doctor, event);
        break;
    case LOOP_WAIT_REF:
        sampler_wait_ref(&doctor->sampler, event);
        break;
    case LOOP_WAIT_END:
        on_wait_end(doctor, event->wait);
        break;
    case LOOP_BLOCK:
        on_block(doctor, event);
        break;
    default:
        break;
    }
}

void doctor_init(Doctor *doctor, Engine *engine, Time threshold, Time hang_limit) {
    *doctor = (Doctor){.observer = {.notify = notify, .without_phases = true},
                       .hooks = {.before_compile = before_compile,
                                 .after_compile = after_compile,
                                 .after_job = after_job,
                                 .uncaught = on_uncaught,
                                 .busy = timing_on_busy},
                       .engine = engine,
                       .threshold = threshold,
                       .hang_limit = hang_limit,
                       .folder = display_folder(),
                       .has_idled = true};
    findings_init(&doctor->findings);
    sampler_init(&doctor->sampler, engine, &doctor->findings);
    doctor->began = timing_read_clock(doctor);
    doctor->sampler.age = 0;
    doctor->unsettled = unsettled_watch(engine, &doctor->findings);
    if (doctor->unsettled) engine->hooks = &doctor->hooks;
}

void doctor_destroy(Doctor *doctor) {
    sampler_free(&doctor->sampler);
    findings_free(&doctor->findings);
    bytes_free(&doctor->report);
    free(doctor->folder);
}

void doctor_conclude(Doctor *doctor) {
    timing_end_stretch(doctor);
    timing_read_clock(doctor);
    doctor->findings.failed |= doctor->findings.files.failed || doctor->sampler.origins.failed;
    findings_remove_kind(&doctor->findings, FINDING_KEEPS_ALIVE);
    findings_remove_kind(&doctor->findings, FINDING_NEVER_SETTLES);
    bool is_final = !doctor->was_cut_short && !doctor->has_user &&
                    !doctor->engine->stop_requested && !loop_is_alive(&doctor->engine->loop);
    if (doctor->unsettled) unsettled_report(doctor->unsettled, is_final);
    if (!doctor->engine->stop_requested || doctor->has_hung) return;
    bool is_held = sampler_report_holds(&doctor->sampler);
    /* A timer that renews itself holds nothing while its callback runs. */
    if (!is_held && doctor->stopped_at.file && list_is_empty(&doctor->findings.list)) {
        findings_add(&doctor->findings, &(Finding){.kind = FINDING_KEEPS_ALIVE,
                                                   .position = doctor->stopped_at,
                                                   .label = "running code",
                                                   .wait_kind = "task",
                                                   .count = 1});
    }
}
