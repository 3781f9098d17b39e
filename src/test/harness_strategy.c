/* The strategy of a run: it hands each decision to the tests that are under way, and stops a run
 * that does not end. */
#include <stdlib.h>
#include <string.h>

#include "base/place.h"
#include "base/text.h"
#include "engine/core/stack.h"
#include "observe/trace/display.h"
#include "test/harness.h"

#define PACKAGE_FOLDER "/node_modules/"

/* How long a run may go on while no test begins or ends. Neither depends on the speed of the
 * machine. */
enum {
    QUIET_STEP_LIMIT = 30000000,
    QUIET_MINUTES = 10 /* of virtual time */
};

enum {
    MORE_STALLING_READS = 6 /* a test is short, so it can afford more than a whole program */
};

static bool is_runners_file(const Harness *harness, const char *file) {
    const char *package = NULL;
    while ((file = strstr(file, PACKAGE_FOLDER)))
        package = file++ + strlen(PACKAGE_FOLDER);
    const Bytes *starts = &harness->runner_packages;
    for (size_t at = 0; package && at < starts->size; at += strlen(starts->data + at) + 1)
        if (starts_with(package, starts->data + at)) return true;
    return false;
}

typedef struct Walk {
    const Harness *harness;
    bool is_runner;
} Walk;

static bool find_caller(const StackFrame *frame, void *data) {
    Walk *walk = data;
    if (frame_is_in_program(frame)) {
        walk->is_runner = is_runners_file(walk->harness, frame->file);
        return false;
    }
    walk->is_runner = starts_with(frame->file, "gyre:node/test/") ||
                      starts_with(frame->file, "gyre:test/adapters/");
    return !walk->is_runner;
}

bool harness_runner_is_running(const Harness *harness, JSContext *ctx) {
    Walk walk = {harness};
    stack_walk(ctx, find_caller, &walk);
    return walk.is_runner;
}

static bool is_exempt(Strategy *strategy, Loop *loop) {
    Harness *harness = harness_of(strategy);
    return list_is_empty(&harness->open_tests) ||
           harness_runner_is_running(harness, engine_of_loop(loop)->ctx);
}

/* Only the plan's test ever goes an unusual way. */
static uint32_t decide(Strategy *strategy, Decision *decision) {
    uint32_t way = 0;
    open_tests_for_each (test, harness_of(strategy))
        if (!test->open_children)
            way |= test->player.strategy.decide(&test->player.strategy, decision);
    return way;
}

static void passed(Strategy *strategy, uint32_t ticket, Passer passer) {
    Strategy *player = &harness_of(strategy)->planned->player.strategy;
    player->passed(player, ticket, passer);
}

static bool name_busy_place(const StackFrame *frame, void *reason) {
    if (!frame_is_in_program(frame)) return true;
    char *folder = display_folder();
    bytes_append_text(reason, "\n    at ");
    place_append_name(reason, frame->file, strlen(frame->file), folder);
    bytes_printf(reason, ":%d", frame->line);
    free(folder);
    return false;
}

static void stop_hanging(Harness *harness, const char *why, bool is_stuck) {
    Bytes reason = {0};
    bytes_printf(&reason, "The %s never ends: %s.",
                 list_is_empty(&harness->open_tests) ? "file" : "test", why);
    stack_walk(harness->engine->ctx, name_busy_place, &reason);
    harness_stop(harness, bytes_text(&reason), is_stuck);
    bytes_free(&reason);
}

static void charge(Strategy *strategy, uint32_t steps) {
    Harness *harness = harness_of(strategy);
    if (!harness->engine || harness->is_over) return;
    open_tests_for_each (test, harness)
        test->player.strategy.charge(&test->player.strategy, steps);
    /* A test may poll for a child's work. How often depends on how busy the machine is. */
    Loop *loop = &harness->engine->loop;
    if (loop->awaited && steps <= STEPS_PER_BLOCKING_CALL) return;

    harness->steps += steps;
    uint64_t limit = harness->planned ? harness->shared->step_limit : 0;
    if (harness->steps - harness->steps_at_progress > (limit ? limit : QUIET_STEP_LIMIT))
        stop_hanging(harness, "it is still busy after the limit of steps", false);
    else if (loop_peek_time(loop) - harness->time_at_progress > QUIET_MINUTES * (60 * SECOND))
        stop_hanging(harness, "it is still waiting after ten minutes of virtual time", true);
}

static void note(Strategy *strategy, Note note, const char *label) {
    Harness *harness = harness_of(strategy);
    harness->has_touched_outside |= note == NOTE_OUTSIDE;
    open_tests_for_each (test, harness)
        test->player.strategy.note(&test->player.strategy, note, label);
    /* A run that has started something outside, such as a child, may yet be woken by that. */
    if (note == NOTE_STUCK && !harness->has_touched_outside)
        stop_hanging(harness, "something such as a server is open, but nothing can wake the loop",
                     true);
}

void harness_init_strategy(Harness *harness) {
    harness->strategy = (Strategy){
        .decide = decide,
        .passed = passed,
        .charge = charge,
        .note = note,
        .max_delay = harness->options->schedule.max_delay_ms * MILLISECOND,
        .more_stalling_reads = MORE_STALLING_READS,
        .is_exempt = is_exempt,
    };
}
