/* Fails each of gyre's own allocations in turn. A run must then give its usual output or report an
 * error; it may not crash, hang or, as the sanitized build sees, leak.
 *
 *   allocation_test [SCENARIO [ALLOCATION]]     with both numbers, one run, for a debugger */
#include <gyre.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/macros.h"
#include "failing_allocator.h"

enum {
    HANG_SECONDS = 60
};

typedef enum Mode {
    REAL,
    VIRTUAL,
    OBSERVED,
    TRACED,
    EXAMINED
} Mode;

typedef struct Scenario {
    const char *file;
    gyre_host host;
    Mode mode;
} Scenario;

static const Scenario scenarios[] = {
    {"queues.js", GYRE_HOST_NODE, REAL},        {"queues.js", GYRE_HOST_NODE10, VIRTUAL},
    {"queues.js", GYRE_HOST_BROWSER, VIRTUAL},  {"messages.js", GYRE_HOST_NODE, VIRTUAL},
    {"messages.js", GYRE_HOST_BROWSER, REAL},   {"module.mjs", GYRE_HOST_NODE, REAL},
    {"module.mjs", GYRE_HOST_BROWSER, VIRTUAL}, {"files.js", GYRE_HOST_NODE, REAL},
    {"files.js", GYRE_HOST_NODE10, VIRTUAL},    {"sockets.js", GYRE_HOST_NODE, REAL},
    {"sockets.js", GYRE_HOST_NODE, VIRTUAL},    {"children.js", GYRE_HOST_NODE, REAL},
    {"library.js", GYRE_HOST_NODE, REAL},       {"worker.js", GYRE_HOST_NODE, VIRTUAL},
    {"page.html", GYRE_HOST_BROWSER, VIRTUAL},  {"page_worker.js", GYRE_HOST_BROWSER, VIRTUAL},
    {"embedder.js", GYRE_HOST_NODE, REAL},      {"embedder.js", GYRE_HOST_BROWSER, OBSERVED},
    {"embedder.js", GYRE_HOST_NODE, TRACED},    {"embedder.js", GYRE_HOST_NODE, EXAMINED},
};

typedef struct Outcome {
    char output[1024];
    size_t size;
    atomic_bool has_error;
} Outcome;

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

static void run(const Scenario *scenario, Outcome *outcome) {
    *outcome = (Outcome){0};
    bool is_page = strstr(scenario->file, ".html") != NULL;
    gyre_options options = {.host = scenario->host,
                            .virtual_time = scenario->mode != REAL,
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
              gyre_run_until_idle(runtime) == GYRE_OK && gyre_run(runtime) == GYRE_OK &&
              end_watching(runtime, scenario->mode) == GYRE_OK && gyre_exit_code(runtime) == 0;
    gyre_free(runtime);
    if (!ok) outcome->has_error = true;
}

/* Fails the allocations from `*number` to `last`, or to the program's own last. */
static int sweep(const Scenario *scenario, long *number, long last) {
    Outcome usual, outcome;
    alarm(HANG_SECONDS);
    run(scenario, &usual);
    if (usual.has_error) {
        printf("%s fails with all the memory it wants\n", scenario->file);
        *number = 0;
        return EXIT_FAILURE;
    }
    for (; !last || *number <= last; ++*number) {
        alarm(HANG_SECONDS);
        allocator_fail_at(*number);
        run(scenario, &outcome);
        if (!allocator_recover()) break;
        if (outcome.has_error || strcmp(outcome.output, usual.output) == 0) continue;
        printf("no error, but this output:\n%s", outcome.output);
        return EXIT_FAILURE;
    }
    printf("%s: %ld allocations\n", scenario->file, *number - 1);
    *number = 0;
    return EXIT_SUCCESS;
}

/* In a child, so that the sweep can go on after a crash. Returns the number of faults. */
static int sweep_apart(size_t index, long *number) {
    int faults = 0;
    for (*number = 1;; ++*number) {
        int status = EXIT_FAILURE;
        pid_t child = fork();
        if (child == 0) exit(sweep(&scenarios[index], number, 0));
        waitpid(child, &status, 0);
        if (status != 0)
            printf("FAULT: allocation_test %zu %ld (status %#x)\n", index, *number, status);
        faults += status != 0;
        if (child < 0 || *number == 0) return faults;
    }
}

int main(int argc, char **argv) {
    setbuf(stdout, NULL);
    long *number =
        mmap(NULL, sizeof *number, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    size_t first = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    if (number == MAP_FAILED || first >= countof(scenarios)) return EXIT_FAILURE;
    if (argc > 2) {
        *number = strtol(argv[2], NULL, 10);
        return sweep(&scenarios[first], number, *number);
    }
    int faults = 0;
    for (size_t i = first; i < (argc > 1 ? first + 1 : countof(scenarios)); i++)
        faults += sweep_apart(i, number);
    return faults > 0;
}
