#include "test/harness.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "api/runtime.h"
#include "base/hash.h"
#include "base/text.h"
#include "engine/bind/builtins.h"

#define START_FUNCTION "startGyreTest"

enum {
    KEPT_ERROR_OUTPUT = MESSAGE_SIZE / 2
};

/* Notices */

/* What does not fit is cut off between two characters. */
static void copy_text(char *copy, size_t room, const char *text) {
    size_t size = strnlen(text, room - 1);
    while (size && continues_character(text[size]))
        size--;
    memcpy(copy, text, size);
    copy[size] = '\0';
}

static Notice *write_notice(Harness *harness, NoticeType type, const char *name,
                            const char *message) {
    Notice *notice = &harness->shared->notice;
    memset(notice, 0, offsetof(Notice, name));
    notice->type = type;
    copy_text(notice->name, sizeof notice->name, name);
    copy_text(notice->message, sizeof notice->message, message);
    return notice;
}

static void send_notice(Harness *harness) {
    if (harness->server->may_ask) fork_server_ask(harness->server);
}

void harness_tell(Harness *harness, NoticeType type, const char *text) {
    if (harness->is_over || !harness->server->may_ask) return;
    write_notice(harness, type, text, text);
    send_notice(harness);
}

void harness_stop(Harness *harness, const char *reason, bool is_stuck) {
    if (harness->is_over) return;
    harness->is_over = true;
    Notice *notice = write_notice(harness, NOTICE_EXIT, "", reason ? reason : "");
    notice->status = reason ? STATUS_FAIL : STATUS_PASS;
    notice->is_stuck = is_stuck;
    if (harness->planned) notice->key = harness->planned->key;
    engine_request_stop(harness->engine);
}

/* Tests */

uint32_t harness_declare_test(Harness *harness, const char *name, uint32_t parent) {
    /* The parent's key goes in, so that leaving out a test changes no key inside one of its name.
     */
    uint64_t hash = hash_bytes(name, strlen(name));
    if (parent) hash ^= hash_bytes((const char *)&parent, sizeof parent);
    uint32_t key = (uint32_t)(hash ^ hash >> 32);
    while (!key || table_get(&harness->keys, key))
        key++;
    return table_put(&harness->keys, key, harness) ? key : 0;
}

static OpenTest *find_open_test(const Harness *harness, uint32_t key) {
    open_tests_for_each (test, harness)
        if (test->key == key) return test;
    return NULL;
}

static void note_progress(Harness *harness) {
    harness->steps_at_progress = harness->steps;
    harness->time_at_progress = loop_peek_time(&harness->engine->loop);
    bytes_truncate(&harness->error_output, 0);
}

/* Resets the random numbers and the fraction of the clock, so that a token means the same whichever
 * tests have gone before. */
static void forget_earlier_tests(Harness *harness, uint32_t key) {
    Loop *loop = &harness->engine->loop;
    uint64_t seed = harness->planned ? harness->shared->plan.schedule.seed : 0;
    virtual_reseed(loop->scheduler, seed << 32 | key);
    /* For a test that is under way, this would be a stall. */
    if (list_is_empty(&harness->open_tests))
        loop_elapse(loop, MILLISECOND - loop_peek_time(loop) % MILLISECOND);
}

static void follow_plan(Harness *harness, OpenTest *test) {
    SharedSlot *shared = harness->shared;
    harness->planned = test;
    write_notice(harness, NOTICE_BEGIN, "", "")->key = test->key;
    test->player.plan = shared->plan;
    harness->strategy.max_delay = shared->plan.schedule.max_delay_ms * MILLISECOND;
    test->player.log = &shared->log;
    test->player.points = shared->points;
    uint64_t seed = shared->plan.schedule.seed;
    if (seed) virtual_reseed(harness->engine->loop.scheduler, seed << 32 | test->key);
    if (shared->explains) explainer_begin(&harness->explainer, harness->engine, harness->recording);
}

static void offer_snapshot(Harness *harness, const OpenTest *test) {
    Loop *loop = &harness->engine->loop;
    Platform *platform = platform_of(loop);
    platform->before_fork(loop);
    if (!harness->server->may_ask) return;
    Notice *notice = write_notice(harness, NOTICE_BEGIN, test->name, "");
    notice->key = test->key;
    notice->parent = test->parent;
    notice->can_fork = !harness->has_touched_outside && !virtual_has_workers(loop->scheduler);
    notice->resident_bytes = (size_t)platform->figure(FIGURE_RESIDENT_BYTES);
    int channel = fork_server_ask(harness->server);
    SharedSlot *snapshot = harness->shared->snapshot;
    if (channel < 0 || !fork_server_leave_snapshot(harness->server, channel)) return;
    harness->shared = snapshot;
    if (platform->after_fork(loop) < 0) fork_server_fail(harness->server, EMFILE);
}

bool harness_begin_test(Harness *harness, uint32_t key, const char *name, uint32_t parent) {
    OpenTest *test = malloc(sizeof *test); /* its points take memory only once they are written */
    if (!test) return false;
    memset(test, 0, offsetof(OpenTest, points));
    test->key = key;
    test->name = strdup(name);
    if (!test->name) {
        free(test);
        return false;
    }
    forget_earlier_tests(harness, test->key);
    OpenTest *outer = find_open_test(harness, parent);
    if (outer) outer->open_children++;
    test->parent = outer ? parent : 0;
    test->first_step = harness->steps;
    test->log.taken =
        (Schedule){.max_delay_ms = harness->options->schedule.max_delay_ms, .test = test->key};
    player_init(&test->player, &test->log.taken, &test->log);
    test->player.points = test->points;
    test->player.engine = harness->engine;
    list_append(&harness->open_tests, &test->link);
    note_progress(harness);

    if (!harness->is_over) offer_snapshot(harness, test);
    if (test->key == harness->shared->plan.schedule.test) follow_plan(harness, test);
    return true;
}

static void tell_end(Harness *harness, const OpenTest *test, Status status, const char *message) {
    Notice *notice = write_notice(harness, NOTICE_END, test->name, message);
    notice->key = test->key;
    notice->status = status;
    notice->other_failures = test->other_failures;
    notice->steps = harness->steps - test->first_step;
    SharedSlot *shared = harness->shared;
    if (!shared->plan.schedule.test) {
        size_t count = test->log.point_count < POINT_LIMIT ? test->log.point_count : POINT_LIMIT;
        shared->log = test->log;
        memcpy(shared->points, test->points, count * sizeof *test->points);
    }
    send_notice(harness);
}

/* The plan's test shows the message of the first such failure, if it does not fail itself. */
static void count_other_failure(Harness *harness, OpenTest *test, const char *message) {
    if (!test->other_failures++ && test == harness->planned)
        bytes_append_text(&harness->other_message, message);
}

void harness_end_test(Harness *harness, uint32_t key, Status status, const char *message) {
    OpenTest *test = find_open_test(harness, key);
    if (!test || harness->is_over) return;
    OpenTest *outer = find_open_test(harness, test->parent);
    if (outer) outer->open_children--;
    for (; outer && status == STATUS_FAIL; outer = find_open_test(harness, outer->parent))
        count_other_failure(harness, outer, message);
    harness->has_failed_test |= status == STATUS_FAIL;

    bool is_planned = test == harness->planned;
    if (is_planned && status != STATUS_FAIL) message = bytes_text(&harness->other_message);
    if (is_planned || harness->server->may_ask) tell_end(harness, test, status, message);
    harness->is_over = is_planned;
    list_remove(&test->link);
    note_progress(harness);
    if (is_planned)
        return; /* not freed: the scheduler may still call its player about a late result */
    free(test->name);
    free(test);
}

void harness_skip_test(Harness *harness, uint32_t key, const char *name) {
    if (harness->is_over || !harness->server->may_ask) return;
    Notice *notice = write_notice(harness, NOTICE_END, name, "");
    notice->key = key;
    notice->status = STATUS_SKIP;
    send_notice(harness);
}

void harness_fail_file(Harness *harness, const char *message) {
    open_tests_for_each (test, harness)
        count_other_failure(harness, test, message);
    harness_tell(harness, NOTICE_FAILURE, message);
}

/* The run */

static void take_output(void *context, gyre_stream stream, const char *text, size_t size) {
    Harness *harness = context;
    if (harness->options->schedule.test && fwrite(text, 1, size, stdout)) (void)fflush(stdout);
    if (stream != GYRE_STDERR) return;
    Bytes *kept = &harness->error_output;
    if (kept->size + size > KEPT_ERROR_OUTPUT) bytes_truncate(kept, 0);
    bytes_append(kept, text, size < MESSAGE_SIZE ? size : MESSAGE_SIZE);
}

/* The adapter starts within a main script, as the runner itself would. The script has a name under
 * node_modules, so that reports do not take it for the user's code. */
static void start_adapter(gyre_runtime *runtime) {
    static const char script[] = START_FUNCTION "();";
    static const LazyProperty start = {START_FUNCTION, "test/start", "start"};
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue global = JS_GetGlobalObject(ctx);
    lazy_properties_define(ctx, global, &start, 1);
    JS_FreeValue(ctx, global);
    gyre_load_text(runtime, "node_modules/gyre/start.cjs", script, strlen(script));
}

/* The program has ended without a word from the adapter. */
static void explain_ending(Harness *harness, const gyre_runtime *runtime) {
    bool is_in_test = !list_is_empty(&harness->open_tests);
    bool is_stuck = is_in_test && runtime->has_finished;
    int code = runtime->agent->exit_code;
    Bytes reason = {0};
    if (is_stuck)
        bytes_append_text(&reason, "The test never ends: the loop has nothing left to wait for.");
    else if (is_in_test || (code && !(runtime->has_finished && harness->has_failed_test)))
        bytes_printf(&reason, "The process ended with exit code %d.\n%s", code,
                     bytes_text(&harness->error_output));
    harness_stop(harness, reason.data, is_stuck);
    bytes_free(&reason);
}

static void fail_to_trace(Harness *harness, gyre_runtime *runtime) {
    write_notice(harness, NOTICE_ERROR, "", gyre_error(runtime));
    harness->is_over = true;
}

void harness_run(Harness *harness) {
    gyre_options options = harness->options->runtime;
    options.write = take_output;
    options.write_context = harness;
    list_init(&harness->open_tests);
    harness_init_strategy(harness);
    gyre_runtime *runtime;
    if (runtime_new(&options, virtual_scheduler_new(&harness->strategy), &runtime) < 0)
        fork_server_fail(harness->server, errno == EMFILE ? EMFILE : ENOMEM);
    harness->engine = &runtime->agent->engine;
    note_progress(harness);

    /* Files run at once, and may well listen on the same port: each is a fork like any other. */
    Loop *loop = &harness->engine->loop;
    fork_server_branch(harness->server);
    if (platform_of(loop)->after_fork(loop) < 0) fork_server_fail(harness->server, EMFILE);

    gyre_trace_options trace = {.path = harness->file ? harness->options->trace_path : NULL,
                                .format = GYRE_TRACE_HTML,
                                .title = harness->file};
    if (trace.path && gyre_trace_begin(runtime, &trace) < 0) {
        fail_to_trace(harness, runtime);
        return;
    }
    start_adapter(runtime);
    gyre_run(runtime);
    if (trace.path && gyre_trace_end(runtime) != GYRE_OK) fail_to_trace(harness, runtime);
    explain_ending(harness, runtime);
}
