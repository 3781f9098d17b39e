#include "observe/doctor/doctor.h"

#include <stdlib.h>
#include <string.h>

#include "engine/errors/error_stack.h"
#include "engine/errors/throw_site.h"
#include "observe/trace/display.h"
#include "platform/posix/clock.h"

#define LOOK_INTERVAL (2 * MILLISECOND)
#define TINY_TASK (20 * MICROSECOND)

enum {
    /* A reading of the clock costs as much as a small job, so those are timed in batches. */
    ALWAYS_TIMED_STEPS = 8,
    STEPS_PER_BATCH = 64,
    TINY_TASKS_PER_BATCH = 16,
    MAX_POLL_SHIFT = 32
};

/* Time */

/* In virtual time a script can spin through made-up time, and can also really compute. */
static Time read_clock(Doctor *doctor) {
    const Loop *loop = &doctor->engine->loop;
    doctor->now = clock_monotonic() + (loop->scheduler->is_virtual ? loop_peek_time(loop) : 0);
    doctor->sampler.age = doctor->now - doctor->began;
    return doctor->now;
}

/* Whether `now` is at most one of the kernel's ticks old, which costs far less than to renew it. */
static bool clock_is_fresh(const Doctor *doctor) {
    return !doctor->engine->loop.scheduler->is_virtual &&
           clock_monotonic_coarse() <= doctor->now;
}

static Time recent_cpu_time(Doctor *doctor) {
    if (doctor->now - doctor->cpu_read_at > LOOK_INTERVAL) {
        doctor->cpu = clock_thread_processor();
        doctor->cpu_read_at = doctor->now;
    }
    return doctor->cpu;
}

/* As much of `duration` as the thread had a processor for: the rest is the machine's doing. */
static Time own_time(const Doctor *doctor, Time duration, Time cpu_before) {
    if (duration < doctor->threshold || doctor->engine->loop.scheduler->is_virtual) return duration;
    return time_min(duration, clock_thread_processor() - cpu_before);
}

static bool is_too_long(const Doctor *doctor, Time duration) {
    bool is_excused = doctor->stretch.is_start_up && !doctor->has_hung;
    return duration >= doctor->threshold && !is_excused;
}

/* Steps and stretches */

static void cast_vote(Vote *vote, Position position) {
    if (!position.file) return;
    if (!vote->lead) vote->position = position;
    vote->lead += position_equals(vote->position, position) ? 1 : -1;
}

OUT_OF_LINE static void time_step(Doctor *doctor, TaskOrigin origin, bool is_in_chain) {
    const Step *step = &doctor->step;
    Time duration = read_clock(doctor) - step->began - step->excused;
    duration = own_time(doctor, duration, step->cpu_before);
    if (is_too_long(doctor, duration)) {
        findings_add(&doctor->findings, &(Finding){.kind = FINDING_LONG_TASK,
                                                   .position = position_or(step->vote.position, origin.position),
                                                   .label = origin.label ? origin.label : "task",
                                                   .origin = origin.position,
                                                   .count = 1,
                                                   .longest = duration,
                                                   .endless = doctor->engine->stop_requested});
    } else if (is_in_chain) {
        doctor->stretch.chain += duration;
    }
    doctor->step = (Step){.began = doctor->now, .cpu_before = recent_cpu_time(doctor)};
}

static void end_chained_step(Doctor *doctor, TaskOrigin origin) {
    uint64_t count = doctor->stretch.ticks + doctor->stretch.jobs;
    if (count <= ALWAYS_TIMED_STEPS || count % STEPS_PER_BATCH == 0 || doctor->step.is_long)
        time_step(doctor, origin, true);
}

static void end_task(Doctor *doctor) {
    if (doctor->untimed_tasks && !doctor->step.is_long && clock_is_fresh(doctor)) {
        doctor->untimed_tasks--;
        return;
    }
    time_step(doctor, doctor->sampler.running, false);
    bool was_tiny = doctor->now - doctor->stretch.began < TINY_TASK;
    doctor->untimed_tasks = was_tiny ? TINY_TASKS_PER_BATCH : 0;
}

static void end_stretch(Doctor *doctor) {
    const Stretch *stretch = &doctor->stretch;
    if (!stretch->began) return;
    delays_add(&doctor->delays, doctor->now - stretch->began - stretch->loading);
    Time chain = own_time(doctor, stretch->chain, stretch->cpu_before);
    if (is_too_long(doctor, chain)) {
        findings_add(&doctor->findings,
                     &(Finding){.kind = FINDING_STARVATION,
                                .position = position_or(stretch->vote.position, stretch->origin.position),
                                .label = stretch->ticks > stretch->jobs ? "tick" : "microtask",
                                .count = 1,
                                .steps = stretch->ticks + stretch->jobs,
                                .longest = chain,
                                .endless = doctor->stopped_at.file || doctor->has_hung});
    }
    doctor->stretch.began = 0;
}

static void begin_stretch(Doctor *doctor, TaskOrigin origin) {
    end_stretch(doctor);
    if (doctor->has_idled || !clock_is_fresh(doctor)) read_clock(doctor);
    doctor->has_idled = false;
    Time cpu = recent_cpu_time(doctor);
    doctor->stretch_count++;
    doctor->stretch = (Stretch){.began = doctor->now, .cpu_before = cpu, .origin = origin};
    doctor->step = (Step){.began = doctor->now, .cpu_before = cpu};
}

/* The hooks */

/* Loading modules is not the program's fault, and takes longer here than in Node. */
static void excuse_as_loading(Doctor *doctor) {
    Time loading = doctor->now - time_max(doctor->looked_at, doctor->step.began);
    doctor->step.excused += loading;
    doctor->stretch.loading += loading;
    doctor->looked_at = doctor->now;

    Time cpu = recent_cpu_time(doctor);
    Time computing = cpu - time_max(doctor->cpu_at_look, doctor->step.cpu_before);
    doctor->step.cpu_before += computing;
    doctor->stretch.cpu_before += computing;
    doctor->cpu_at_look = cpu;
}

/* The engine polls after a fixed count of calls and jumps, so in a regular chain of jobs every poll
 * can fall between two of the program's functions. This brings the next one forward, by a random
 * count, since a regular one would fall into step too. */
static void shift_polls(Doctor *doctor) {
    JSContext *ctx = doctor->engine->ctx;
    int shift = (int)random_below(&doctor->random, MAX_POLL_SHIFT);
    JS_ResumeInterrupts(ctx, JS_PauseInterrupts(ctx) - shift);
}

static void look(Doctor *doctor) {
    Time began = doctor->now;
    Sighting sighting = sighting_take(doctor->engine->ctx, &doctor->findings.files);
    Position position = sighting_blame(&sighting);
    if (sighting.is_loading) {
        excuse_as_loading(doctor);
    } else {
        cast_vote(&doctor->step.vote, position);
        cast_vote(&doctor->stretch.vote, position);
    }
    if (!position.file) shift_polls(doctor);
    if (doctor->engine->stop_requested)
        doctor->stopped_at = position_or(position, doctor->stretch.origin.position);
    doctor->looked_at = began;
    doctor->cpu_at_look = recent_cpu_time(doctor);
    /* A look takes as long as the stack is deep. */
    Time cost = position.file ? read_clock(doctor) - began : 0;
    doctor->next_look = began + time_max(LOOK_INTERVAL, 10 * cost);
}

static void on_busy(EngineHooks *hooks) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    Engine *engine = doctor->engine;
    if (!doctor->stretch.began || engine->stopped) return;
    Time length = read_clock(doctor) - doctor->stretch.began;
    doctor->step.is_long = true;
    if (length >= doctor->hang_limit && !engine->stop_requested) {
        doctor->has_hung = true;
        engine_request_stop(engine);
    }
    bool is_due = length >= doctor->threshold / 8 && doctor->now >= doctor->next_look;
    if (is_due || engine->stop_requested) look(doctor);
}

static void before_compile(EngineHooks *hooks, const SourceText *source) {
    Findings *findings = &container_of(hooks, Doctor, hooks)->findings;
    if (!findings->program.file)
        findings->program = file_names_position(&findings->files, source->name, source->line_offset + 1);
}

static void after_compile(EngineHooks *hooks, const SourceText *source, bool succeeded) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    read_clock(doctor);
    excuse_as_loading(doctor);
}

static void after_job(EngineHooks *hooks) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    doctor->stretch.jobs++;
    doctor->was_cut_short |= doctor->engine->stopped;
    if (!doctor->task_depth)
        end_chained_step(doctor, (TaskOrigin){doctor->stretch.origin.position, "microtask"});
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
    if (file)
        finding.position = file_names_position(&doctor->findings.files, file, site->place.line);
    JS_FreeCString(ctx, file);
    findings_add(&doctor->findings, &finding);
    doctor->was_cut_short = true;
}

/* The loop's events */

static bool is_exiting(const Doctor *doctor) {
    const char *label = doctor->stretch.origin.label;
    return label && strcmp(label, "exit") == 0;
}

/* Until a service listens, it keeps nobody waiting. */
OUT_OF_LINE static void end_start_up(Doctor *doctor) {
    doctor->has_listened = doctor->stretch.is_start_up = true;
    findings_remove_kind(&doctor->findings, FINDING_LONG_TASK);
    findings_remove_kind(&doctor->findings, FINDING_BLOCKING_CALL);
    findings_remove_kind(&doctor->findings, FINDING_STARVATION);
}

OUT_OF_LINE static void on_start(Doctor *doctor, uint64_t id) {
    TaskOrigin origin = sampler_take_task(&doctor->sampler, id);
    if (doctor->task_depth++) return;
    doctor->sampler.running = origin;
    if (!doctor->engine->draining) begin_stretch(doctor, origin);
}

OUT_OF_LINE static void on_end(Doctor *doctor) {
    if (doctor->engine->stopped && !is_exiting(doctor)) doctor->was_cut_short = true;
    if (--doctor->task_depth) return;
    if (doctor->engine->draining) {
        doctor->stretch.ticks++;
        end_chained_step(doctor, doctor->sampler.running);
    } else {
        end_task(doctor);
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

static void notify(Observer *observer, Loop *loop, const LoopEvent *event) {
    Doctor *doctor = container_of(observer, Doctor, observer);
    if (loop != &doctor->engine->loop) return; /* to block is what a worker is for */
    switch (event->type) {
    case LOOP_ENQUEUE:
        if (!doctor->engine->depth) doctor->has_idled = true;
        sampler_enqueue(&doctor->sampler, event);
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
        if (!doctor->has_listened && loop->holds_by_kind[WAIT_SERVER]) end_start_up(doctor);
        /* After Ctrl-C, only an interval that begins again. */
        if (!doctor->engine->stop_requested || origins_find_wait(&doctor->sampler.origins, event->wait))
            sampler_wait(&doctor->sampler, event);
        break;
    case LOOP_WAIT_REF:
        sampler_wait_ref(&doctor->sampler, event);
        break;
    case LOOP_WAIT_END:
        /* What counts is what held the loop at Ctrl-C, which goes on to kill a child. */
        if (!doctor->engine->stop_requested) origins_end_wait(&doctor->sampler.origins, event->wait);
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
                       .hooks = {.before_compile = before_compile, .after_compile = after_compile, .after_job = after_job, .uncaught = on_uncaught, .busy = on_busy},
                       .engine = engine,
                       .threshold = threshold,
                       .hang_limit = hang_limit,
                       .folder = display_folder(),
                       .has_idled = true};
    findings_init(&doctor->findings);
    sampler_init(&doctor->sampler, engine, &doctor->findings);
    doctor->began = read_clock(doctor);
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
    end_stretch(doctor);
    read_clock(doctor);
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
