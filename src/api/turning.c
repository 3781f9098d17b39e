/* Turning the loop: to the end, a step or a frame at a time, or through virtual time. */
#include <limits.h>
#include <math.h>

#include "api/runtime.h"
#include "platform/posix/clock.h"

/* Each read of the virtual clock moves it a little, so a timer of 100 ms that another of 100 ms
 * started is due just after 200 ms. Advancing by 200 ms runs it all the same. */
#define ADVANCE_SLACK (250 * MICROSECOND)
#define LONGEST_ADVANCE (SECOND * 3600 * 24 * 365 * 100)

static Loop *loop_of_runtime(gyre_runtime *runtime) {
    return &runtime->agent->engine.loop;
}

static Time next_deadline(gyre_runtime *runtime) {
    return runtime->agent->host->next_deadline(runtime->agent);
}

bool runtime_turn(gyre_runtime *runtime, Time deadline) {
    Agent *agent = runtime->agent;
    runtime_hold_for_posts(runtime);
    bool has_work = agent->host->turn(agent, deadline) || runtime_hold_for_posts(runtime);
    return !engine_has_stopped(&agent->engine) && has_work;
}

static gyre_status run(gyre_runtime *runtime, bool to_the_end) {
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    while (runtime_turn(runtime, TIME_NEVER))
        continue;
    Agent *agent = runtime->agent;
    if (to_the_end && !agent->engine.stopped && agent->host->finish) agent->host->finish(agent);
    return runtime_leave(runtime, GYRE_OK);
}

gyre_status gyre_run_until_idle(gyre_runtime *runtime) {
    return run(runtime, false);
}

gyre_status gyre_run(gyre_runtime *runtime) {
    gyre_status status = run(runtime, true);
    if (status < 0) return status == GYRE_ERROR_STOPPED ? GYRE_OK : status;
    runtime->has_finished = true;
    engine_halt(&runtime->agent->engine);
    return GYRE_OK;
}

/* A foreign loop */

/* A virtual clock moves only while the loop waits, and workers get their turns only then. */
static Time step_deadline(gyre_runtime *runtime) {
    Loop *loop = loop_of_runtime(runtime);
    if (!loop->scheduler->is_virtual) return TIME_AT_ONCE;
    Time deadline = next_deadline(runtime);
    bool may_jump = deadline != TIME_NEVER && !loop->awaited;
    return may_jump ? deadline : loop_peek_time(loop) + MILLISECOND;
}

static gyre_status end_step(gyre_runtime *runtime, bool has_work) {
    if (!has_work) {
        /* A host with nothing to do does not poll. Without this poll the descriptor would stay
         * readable, and the embedder's loop would spin. */
        loop_poll(loop_of_runtime(runtime), TIME_AT_ONCE);
        has_work = runtime_hold_for_posts(runtime);
    }
    runtime->stepping = has_work ? STEP_WAITING : STEP_IDLE;
    return runtime_leave(runtime, has_work ? GYRE_MORE : GYRE_OK);
}

gyre_status gyre_step(gyre_runtime *runtime) {
    gyre_status status = runtime_enter(runtime);
    return status < 0 ? status : end_step(runtime, runtime_turn(runtime, step_deadline(runtime)));
}

/* Only what was due at the start counts. Otherwise a short interval would use up every frame's
 * budget. */
gyre_status gyre_run_due(gyre_runtime *runtime, double budget) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (!(budget >= 0)) return runtime_fail(runtime, GYRE_ERROR_MISUSE, "a budget is 0 ms or more");
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    const Loop *loop = loop_of_runtime(runtime);
    Time now = loop_peek_time(loop);
    Time ends_at = clock_monotonic() + (Time)fmin(budget * MILLISECOND, LONGEST_ADVANCE);
    runtime->agent->budget = (TimeBudget){ends_at};
    bool has_work, is_due;
    do {
        size_t operations_ended = loop->operations_ended;
        has_work = runtime_turn(runtime, TIME_AT_ONCE);
        is_due = next_deadline(runtime) <= now || loop->operations_ended != operations_ended;
    } while (has_work && is_due && clock_monotonic() < ends_at);
    runtime->agent->budget = (TimeBudget){0};
    return end_step(runtime, has_work);
}

int gyre_descriptor(gyre_runtime *runtime) {
    if (!runtime) return -1;
    return runtime->settings.platform->share_io(io_of(loop_of_runtime(runtime)));
}

static Time time_until_step(gyre_runtime *runtime) {
    Agent *agent = runtime->agent;
    Loop *loop = &agent->engine.loop;
    if (agent->engine.stopped || agent->engine.stop_requested || runtime->stepping == STEP_DUE)
        return 0;
    Time timeout = platform_of(loop)->io_timeout(io_of(loop));
    if (runtime->stepping == STEP_IDLE) return timeout;
    if (loop->scheduler->is_virtual) return 0;
    Time deadline = next_deadline(runtime);
    if (deadline == TIME_NEVER) return timeout;
    return time_min(timeout, time_max(deadline - loop_peek_time(loop), 0));
}

int gyre_timeout(gyre_runtime *runtime) {
    Time timeout = runtime ? time_until_step(runtime) : TIME_NEVER;
    if (timeout == TIME_NEVER) return -1;
    return (int)time_min((timeout + MILLISECOND - 1) / MILLISECOND, INT_MAX);
}

/* Virtual time */

/* Runs what is due by `limit`, and the operations that this starts. */
static void run_what_is_due(gyre_runtime *runtime, Time limit) {
    Loop *loop = loop_of_runtime(runtime);
    while (loop_peek_time(loop) < limit) {
        size_t operations_ended = loop->operations_ended;
        bool was_due = next_deadline(runtime) <= limit;
        if (!runtime_turn(runtime, was_due ? limit : TIME_AT_ONCE)) return;
        if (!was_due && loop->operations_ended == operations_ended &&
            next_deadline(runtime) > limit)
            return;
    }
}

static void advance_to(gyre_runtime *runtime, Time target) {
    Loop *loop = loop_of_runtime(runtime);
    Wait advancing = {0}; /* time passes, and unreferenced timers fire, with nothing else to do */
    wait_begin(loop, &advancing, WAIT_EMBEDDER, "gyre_advance", NULL);
    while (loop_peek_time(loop) < target) {
        runtime_await_answers(runtime, false);
        if (!runtime_turn(runtime, target)) break;
    }
    runtime_await_answers(runtime, true);
    run_what_is_due(runtime, time_max(target, loop_peek_time(loop)) + ADVANCE_SLACK);
    wait_end(loop, &advancing);
    runtime->advanced_to = target;
}

static gyre_status begin_advance(gyre_runtime *runtime) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (!runtime->settings.scheduler->is_virtual)
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "only virtual time can be advanced");
    return runtime_enter(runtime);
}

static gyre_status end_advance(gyre_runtime *runtime) {
    bool has_work =
        loop_is_alive(loop_of_runtime(runtime)) || next_deadline(runtime) == TIME_AT_ONCE;
    return runtime_leave(runtime, has_work ? GYRE_MORE : GYRE_OK);
}

gyre_status gyre_advance(gyre_runtime *runtime, double milliseconds) {
    if (runtime && !(milliseconds >= 0 && milliseconds <= time_to_ms(LONGEST_ADVANCE)))
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "time advances by 0 ms to 100 years");
    gyre_status status = begin_advance(runtime);
    if (status < 0) return status;
    /* From where the last advance meant to stop, so that many small ones add up exactly. */
    Time now = loop_peek_time(loop_of_runtime(runtime));
    Time start = now - runtime->advanced_to < ADVANCE_SLACK / 2 ? runtime->advanced_to : now;
    advance_to(runtime, start + (Time)(milliseconds * (double)MILLISECOND));
    return end_advance(runtime);
}

/* The loop's own deadline may be that of a timer which has been cleared. */
static Time next_timer(gyre_runtime *runtime) {
    Loop *loop = loop_of_runtime(runtime);
    Time deadline = next_deadline(runtime);
    return deadline == timers_deadline(loop) ? timers_earliest(loop) : deadline;
}

gyre_status gyre_advance_to_timer(gyre_runtime *runtime) {
    gyre_status status = begin_advance(runtime);
    if (status < 0) return status;
    Loop *loop = loop_of_runtime(runtime);
    /* What is ready comes first, and may start the timer. */
    if (next_timer(runtime) == TIME_AT_ONCE || next_timer(runtime) == TIME_NEVER)
        advance_to(runtime, loop_peek_time(loop));
    Time timer = next_timer(runtime);
    if (timer == TIME_AT_ONCE) timer = timers_earliest(loop);
    if (timer != TIME_NEVER && !runtime->agent->engine.stopped) advance_to(runtime, timer);
    return end_advance(runtime);
}
