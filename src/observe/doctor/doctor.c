#include "observe/doctor/doctor.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "engine/bind/values.h"

#define LOOK_INTERVAL (2 * MILLISECOND)
#define TINY_TASK (20 * MICROSECOND)

enum {
    /* A reading of the clock costs as much as a small job, so those are timed in batches. */
    ALWAYS_TIMED_STEPS = 8,
    STEPS_PER_BATCH = 64,
    TINY_TASKS_PER_BATCH = 16,
    MAX_POLL_SHIFT = 32,
    /* With less of a processor than this, the machine held the thread up, and not the program. */
    MIN_CPU_SHARE = 4
};

/* Time */

/* In virtual time a script can spin through made-up time, and can also really compute. */
static Time read_clock(Doctor *doctor) {
    const Loop *loop = &doctor->engine->loop;
    doctor->now = clock_monotonic() + (loop->scheduler->is_virtual ? loop_peek_time(loop) : 0);
    doctor->origins.age = doctor->now - doctor->began;
    return doctor->now;
}

static Time read_system_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static Time thread_cpu_time(void) {
    return read_system_clock(CLOCK_THREAD_CPUTIME_ID);
}

/* Whether `now` is at most one of the kernel's ticks old, which costs far less than to renew it. */
static bool clock_is_fresh(const Doctor *doctor) {
    return !doctor->engine->loop.scheduler->is_virtual &&
           read_system_clock(CLOCK_MONOTONIC_COARSE) <= doctor->now;
}

static Time recent_cpu_time(Doctor *doctor) {
    if (doctor->now - doctor->cpu_read_at > LOOK_INTERVAL) {
        doctor->cpu = thread_cpu_time();
        doctor->cpu_read_at = doctor->now;
    }
    return doctor->cpu;
}

static bool holds_loop_up(const Doctor *doctor, Time duration, Time cpu_before) {
    if (duration < doctor->threshold) return false;
    return doctor->engine->loop.scheduler->is_virtual ||
           thread_cpu_time() - cpu_before >= doctor->threshold / MIN_CPU_SHARE;
}

/* Steps and stretches */

static void cast_vote(Vote *vote, const Site *site) {
    if (!site) return;
    if (!vote->lead) vote->site = site;
    vote->lead += vote->site == site ? 1 : -1;
}

static const Site *first_of(const Site *site, const Site *otherwise) {
    return site ? site : otherwise;
}

OUT_OF_LINE static void time_step(Doctor *doctor, TaskOrigin origin, bool is_in_chain) {
    const Step *step = &doctor->step;
    Time duration = read_clock(doctor) - step->began - step->excused;
    if (holds_loop_up(doctor, duration, step->cpu_before)) {
        findings_add(&doctor->findings, &(Finding){.kind = FINDING_LONG_TASK,
                                                   .site = first_of(step->vote.site, origin.site),
                                                   .label = origin.label ? origin.label : "task",
                                                   .origin = origin.site,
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
    time_step(doctor, doctor->origins.running, false);
    bool was_tiny = doctor->now - doctor->stretch.began < TINY_TASK;
    doctor->untimed_tasks = was_tiny ? TINY_TASKS_PER_BATCH : 0;
}

static void end_stretch(Doctor *doctor) {
    const Stretch *stretch = &doctor->stretch;
    if (!stretch->began) return;
    delays_add(&doctor->delays, doctor->now - stretch->began - stretch->loading);
    if (holds_loop_up(doctor, stretch->chain, stretch->cpu_before)) {
        findings_add(&doctor->findings,
                     &(Finding){.kind = FINDING_STARVATION,
                                .site = first_of(stretch->vote.site, stretch->origin.site),
                                .label = stretch->ticks > stretch->jobs ? "tick" : "microtask",
                                .count = 1,
                                .steps = stretch->ticks + stretch->jobs,
                                .longest = stretch->chain,
                                .endless = doctor->stopped_at || doctor->has_hung});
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
}

static JSValue do_nothing(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_UNDEFINED;
}

/* The engine polls after a fixed count of calls and jumps, so in a regular chain of jobs every poll
 * can fall between two of the program's functions. Some more calls move the next one; their
 * number is random, since a regular one would fall into step too. */
static void shift_polls(Doctor *doctor) {
    JSContext *ctx = doctor->engine->ctx;
    JSValue function = JS_NewCFunction(ctx, do_nothing, "", 0);
    for (uint64_t calls = random_below(&doctor->random, MAX_POLL_SHIFT); calls > 0; calls--)
        JS_Call(ctx, function, JS_UNDEFINED, 0, NULL);
    JS_FreeValue(ctx, function);
    discard_exception(ctx);
}

static void look(Doctor *doctor) {
    Time began = doctor->now;
    Sighting sighting = findings_look(&doctor->findings, doctor->engine->ctx);
    if (sighting.is_loading) {
        excuse_as_loading(doctor);
    } else {
        cast_vote(&doctor->step.vote, sighting.site);
        cast_vote(&doctor->stretch.vote, sighting.site);
    }
    if (!sighting.site && !JS_HasException(doctor->engine->ctx)) shift_polls(doctor);
    if (doctor->engine->stop_requested)
        doctor->stopped_at = first_of(sighting.site, doctor->stretch.origin.site);
    doctor->looked_at = began;
    /* A look takes as long as the stack is deep. */
    Time cost = sighting.site ? read_clock(doctor) - began : 0;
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

static JSValue compile(EngineHooks *hooks, const SourceText *source) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    findings_note_program(&doctor->findings, source);
    JSValue compiled = source_compile_as(doctor->engine->ctx, source, NULL);
    read_clock(doctor);
    excuse_as_loading(doctor);
    return compiled;
}

static void after_job(EngineHooks *hooks) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    doctor->stretch.jobs++;
    if (!doctor->task_depth)
        end_chained_step(doctor, (TaskOrigin){doctor->stretch.origin.site, "microtask"});
}

/* The loop's events */

OUT_OF_LINE static void on_start(Doctor *doctor, uint64_t id) {
    TaskOrigin origin = origins_take_task(&doctor->origins, id);
    if (doctor->task_depth++) return;
    doctor->origins.running = origin;
    if (!doctor->engine->draining) begin_stretch(doctor, origin);
}

OUT_OF_LINE static void on_end(Doctor *doctor) {
    if (--doctor->task_depth) return;
    if (doctor->engine->draining) {
        doctor->stretch.ticks++;
        end_chained_step(doctor, doctor->origins.running);
    } else {
        end_task(doctor);
    }
}

OUT_OF_LINE static void on_cancel(Doctor *doctor, uint64_t id) {
    origins_take_task(&doctor->origins, id);
}

/* While the program starts and as it exits, there is nobody to keep waiting. */
static bool is_in_callback(const Doctor *doctor) {
    const char *label = doctor->stretch.origin.label;
    return doctor->stretch_count > 1 && !(label && strcmp(label, "exit") == 0);
}

/* A call that the doctor itself had to end is a finding wherever it was made. */
OUT_OF_LINE static void on_block(Doctor *doctor, const LoopEvent *event) {
    doctor->step.excused += event->duration;
    doctor->step.is_long = true;
    bool was_stuck = doctor->engine->stop_requested && event->duration >= doctor->threshold;
    if (!was_stuck && !(is_in_callback(doctor) && origins_may_look(&doctor->origins, event->label)))
        return;
    Sighting sighting = findings_look(&doctor->findings, doctor->engine->ctx);
    if (!was_stuck && (!sighting.site || sighting.is_loading || sighting.is_top_level)) return;
    findings_add(&doctor->findings, &(Finding){.kind = FINDING_BLOCKING_CALL,
                                               .site = sighting.site,
                                               .label = event->label,
                                               .origin = doctor->origins.running.site,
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
        origins_enqueue(&doctor->origins, event);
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
        if (!doctor->engine->stop_requested) origins_wait(&doctor->origins, event);
        break;
    case LOOP_WAIT_REF:
        origins_wait_ref(&doctor->origins, event);
        break;
    case LOOP_WAIT_END:
        /* What counts is what held the loop at Ctrl-C, which goes on to kill a child. */
        if (!doctor->engine->stop_requested) origins_end_wait(&doctor->origins, event->wait);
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
                       .hooks = {.compile = compile, .after_job = after_job, .busy = on_busy},
                       .engine = engine,
                       .threshold = threshold,
                       .hang_limit = hang_limit,
                       .folder = getcwd(NULL, 0),
                       .has_idled = true};
    findings_init(&doctor->findings);
    origins_init(&doctor->origins, engine, &doctor->findings);
    doctor->began = read_clock(doctor);
    doctor->origins.age = 0;
    engine->hooks = &doctor->hooks;
}

void doctor_destroy(Doctor *doctor) {
    origins_free(&doctor->origins);
    findings_free(&doctor->findings);
    bytes_free(&doctor->report);
    free(doctor->folder);
}

void doctor_conclude(Doctor *doctor) {
    end_stretch(doctor);
    read_clock(doctor);
    findings_remove_kind(&doctor->findings, FINDING_KEEPS_ALIVE);
    if (!doctor->engine->stop_requested || doctor->has_hung) return;
    bool is_held = origins_report_holds(&doctor->origins);
    /* A timer that renews itself holds nothing while its callback runs. */
    if (!is_held && doctor->stopped_at && list_is_empty(&doctor->findings.list)) {
        findings_add(&doctor->findings, &(Finding){.kind = FINDING_KEEPS_ALIVE,
                                                   .site = doctor->stopped_at,
                                                   .label = "running code",
                                                   .wait_kind = "task",
                                                   .count = 1});
    }
}
