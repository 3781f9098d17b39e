#include "scenario.h"

#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void keep_output(void *context, gyre_stream stream, const char *text, size_t size) {
    Outcome *outcome = context;
    if (stream == GYRE_STDERR || size >= sizeof outcome->output - outcome->size) {
        outcome->has_error = true;
        return;
    }
    memcpy(outcome->output + outcome->size, text, size);
    outcome->size += size;
}

static void echo(gyre_request *request, void *context) {
    gyre_answer(request, gyre_argument(request, 0));
}

static void greet(gyre_runtime *runtime, void *outcome) {
    gyre_value greeting = gyre_json("\"posted\"");
    if (!runtime || gyre_call(runtime, "String", &greeting, 1, &greeting) < 0)
        ((Outcome *)outcome)->has_error = true;
}

static void ignore_event(void *context, const gyre_event *event) {}

static gyre_status begin_watching(gyre_runtime *runtime, Mode mode) {
    gyre_trace_options trace = {.path = "/dev/null"};
    if (mode == OBSERVED) return gyre_observe(runtime, false, ignore_event, NULL);
    if (mode == TRACED) return gyre_trace_begin(runtime, &trace);
    return mode == EXAMINED ? gyre_doctor_begin(runtime, NULL) : GYRE_OK;
}

static gyre_status end_watching(gyre_runtime *runtime, Mode mode) {
    if (mode == TRACED) return gyre_trace_end(runtime);
    return mode == EXAMINED ? gyre_doctor_report(runtime, NULL, NULL) : GYRE_OK;
}

static bool run(const Scenario *scenario, Outcome *outcome) {
    bool is_page = strstr(scenario->file, ".html") != NULL;
    gyre_options options = {.host = scenario->host,
                            .virtual_time = scenario->mode != REAL,
                            .schedule = scenario->schedule,
                            .clicks = (const char *[]){is_page ? "button" : NULL, NULL},
                            .write = keep_output,
                            .write_context = outcome};
    gyre_runtime *runtime;
    bool ok = gyre_new(&options, &runtime) == GYRE_OK &&
              begin_watching(runtime, scenario->mode) == GYRE_OK &&
              gyre_define(runtime, "now", echo, NULL) == GYRE_OK &&
              gyre_define_async(runtime, "later", echo, NULL) == GYRE_OK &&
              gyre_post(runtime, greet, outcome) == GYRE_OK &&
              gyre_load_file(runtime, scenario->file) == GYRE_OK &&
              (scenario->mode != HOSTING || scenario_host(runtime, outcome)) &&
              gyre_run_until_idle(runtime) == GYRE_OK && gyre_run(runtime) == GYRE_OK &&
              end_watching(runtime, scenario->mode) == GYRE_OK && gyre_exit_code(runtime) == 0 &&
              !gyre_schedule_remark(runtime);
    gyre_free(runtime);
    return ok;
}

/* The explorer takes a crash for the program's own, and leaves it out if it does not come again. */
static pid_t explorer;

static void abort_explorer(int signal) {
    if (explorer) kill(explorer, SIGABRT);
}

void __asan_on_error(void) {
    abort_explorer(0);
}

static void load_and_watch_for_crashes(void *file, gyre_runtime *runtime) {
    struct sigaction once = {.sa_handler = abort_explorer, .sa_flags = SA_RESETHAND};
    sigaction(SIGSEGV, &once, NULL);
    sigaction(SIGABRT, &once, NULL);
    gyre_load_file(runtime, file);
}

static bool explore(const Scenario *scenario, Outcome *outcome) {
    gyre_explore_options search = {.load = load_and_watch_for_crashes,
                                   .context = (void *)scenario->file,
                                   .time_limit = 100,
                                   .jobs = 1};
    gyre_exploration *found;
    explorer = getpid();
    if (gyre_explore(&(gyre_options){.host = scenario->host}, &search, &found) < 0) return false;
    const char *outcomes = strstr(found->json, "\"outcomes\"");
    keep_output(outcome, GYRE_STDOUT, outcomes, strlen(outcomes));
    bool ok = found->complete && !found->failures && !strstr(outcomes, "gyre cannot tell");
    gyre_exploration_free(found);
    return ok;
}

void scenario_run(const Scenario *scenario, Outcome *outcome) {
    *outcome = (Outcome){0};
    if (!(scenario->mode == EXPLORED ? explore : run)(scenario, outcome)) outcome->has_error = true;
}
