#include "observe/doctor/timing.h"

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
Time timing_read_clock(Doctor *doctor) {
    const Loop *loop = &doctor->engine->loop;
    doctor->now = clock_monotonic() + (loop->scheduler->is_virtual ? loop_peek_time(loop) : 0);
    doctor->sampler.age = doctor->now - doctor->began;
    return doctor->now;
}

/* Whether `now` is at most one of the kernel's ticks old. That is far cheaper than a new reading.
 */
static bool clock_is_fresh(const Doctor *doctor) {
    return !doctor->engine->loop.scheduler->is_virtual && clock_monotonic_coarse() <= doctor->now;
}

static Time recent_cpu_time(Doctor *doctor) {
    if (doctor->now - doctor->cpu_read_at > LOOK_INTERVAL) {
        doctor->cpu = clock_thread_processor();
        doctor->cpu_read_at = doctor->now;
    }
    return doctor->cpu;
}

/* The part of `duration` in which the thread had a processor. A busy machine is not a finding. */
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
    Time duration = timing_read_clock(doctor) - step->began - step->excused;
    duration = own_time(doctor, duration, step->cpu_before);
    if (is_too_long(doctor, duration)) {
        findings_add(&doctor->findings,
                     &(Finding){.kind = FINDING_LONG_TASK,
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

void timing_end_chained_step(Doctor *doctor, TaskOrigin origin) {
    uint64_t count = doctor->stretch.ticks + doctor->stretch.jobs;
    if (count <= ALWAYS_TIMED_STEPS || count % STEPS_PER_BATCH == 0 || doctor->step.is_long)
        time_step(doctor, origin, true);
}

void timing_end_task(Doctor *doctor) {
    if (doctor->untimed_tasks && !doctor->step.is_long && clock_is_fresh(doctor)) {
        doctor->untimed_tasks--;
        return;
    }
    time_step(doctor, doctor->sampler.running, false);
    bool was_tiny = doctor->now - doctor->stretch.began < TINY_TASK;
    doctor->untimed_tasks = was_tiny ? TINY_TASKS_PER_BATCH : 0;
}

void timing_end_stretch(Doctor *doctor) {
    const Stretch *stretch = &doctor->stretch;
    if (!stretch->began) return;
    delays_add(&doctor->delays, doctor->now - stretch->began - stretch->loading);
    Time chain = own_time(doctor, stretch->chain, stretch->cpu_before);
    if (is_too_long(doctor, chain)) {
        findings_add(
            &doctor->findings,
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

void timing_begin_stretch(Doctor *doctor, TaskOrigin origin) {
    timing_end_stretch(doctor);
    if (doctor->has_idled || !clock_is_fresh(doctor)) timing_read_clock(doctor);
    doctor->has_idled = false;
    Time cpu = recent_cpu_time(doctor);
    doctor->stretch_count++;
    /* Field by field: GCC would zero a struct of this size with a very slow instruction. */
    Stretch *stretch = &doctor->stretch;
    stretch->began = doctor->now;
    stretch->cpu_before = cpu;
    stretch->loading = stretch->chain = 0;
    stretch->ticks = stretch->jobs = 0;
    stretch->vote = (Vote){0};
    stretch->origin = origin;
    stretch->is_start_up = false;
    doctor->step = (Step){.began = doctor->now, .cpu_before = cpu};
}

/* Looking at what takes long */

/* Loading modules is not the program's fault, and takes longer here than in Node. */
void timing_excuse_as_loading(Doctor *doctor) {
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
        timing_excuse_as_loading(doctor);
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
    Time cost = position.file ? timing_read_clock(doctor) - began : 0;
    doctor->next_look = began + time_max(LOOK_INTERVAL, 10 * cost);
}

void timing_on_busy(EngineHooks *hooks) {
    Doctor *doctor = container_of(hooks, Doctor, hooks);
    Engine *engine = doctor->engine;
    if (!doctor->stretch.began || engine->stopped) return;
    Time length = timing_read_clock(doctor) - doctor->stretch.began;
    doctor->step.is_long = true;
    if (length >= doctor->hang_limit && !engine->stop_requested) {
        doctor->has_hung = true;
        engine_request_stop(engine);
    }
    bool is_due = length >= doctor->threshold / 8 && doctor->now >= doctor->next_look;
    if (is_due || engine->stop_requested) look(doctor);
}
