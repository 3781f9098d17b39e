/* Fails each of gyre's own allocations in turn. A run must then give its usual output or report an
 * error; it may not crash, hang or, as the sanitized build sees, leak.
 *
 *   allocation_test [SCENARIO [ALLOCATION]]     with both numbers, one run, for a debugger */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/macros.h"
#include "failing_allocator.h"
#include "scenario.h"

enum {
    HANG_SECONDS = 60
};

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
    {"race.js", GYRE_HOST_NODE, EXPLORED},      {"race.js", GYRE_HOST_NODE, VIRTUAL, "g1-r0.z.ua"},
    {"embedder.js", GYRE_HOST_NODE, HOSTING},   {"embedder.js", GYRE_HOST_BROWSER, HOSTING},
};

/* Fails the allocations from `*number` to `last`, or to the program's own last. */
static int sweep(const Scenario *scenario, long *number, long last) {
    Outcome usual, outcome;
    alarm(HANG_SECONDS);
    long first = *number;
    *number = 0; /* a failure of the usual run ends the sweep */
    scenario_run(scenario, &usual);
    if (usual.has_error) {
        printf("%s fails with all the memory it wants\n", scenario->file);
        return EXIT_FAILURE;
    }
    for (*number = first; !last || *number <= last; ++*number) {
        alarm(HANG_SECONDS);
        allocator_fail_at(*number);
        scenario_run(scenario, &outcome);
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
    if (number == MAP_FAILED || !allocator_init() || first >= countof(scenarios))
        return EXIT_FAILURE;
    if (argc > 2) {
        *number = strtol(argv[2], NULL, 10);
        return sweep(&scenarios[first], number, *number);
    }
    int faults = 0;
    for (size_t i = first; i < (argc > 1 ? first + 1 : countof(scenarios)); i++)
        faults += sweep_apart(i, number);
    return faults > 0;
}
