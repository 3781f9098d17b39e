#include "explore/crew.h"

#define MOMENT (100 * MILLISECOND)

static size_t runner_count(const Crew *crew) {
    return crew->job_count + 2;
}

bool crew_hire(Crew *crew, Subject *subject, size_t job_count) {
    crew->job_count = job_count;
    crew->last_asked = clock_monotonic();
    for (size_t i = 0; i < runner_count(crew); i++)
        if (!runner_init(&crew->runners[i], subject, i == job_count + 1)) return false;
    return true;
}

void crew_dismiss(Crew *crew) {
    if (crew->is_dismissed) return;
    crew->is_dismissed = true;
    for (size_t i = 0; i < runner_count(crew); i++)
        runner_destroy(&crew->runners[i]);
}

bool crew_is_busy(const Crew *crew) {
    for (size_t i = 0; i < runner_count(crew); i++)
        if (crew->runners[i].is_busy) return true;
    return false;
}

void crew_wait(Crew *crew) {
    struct pollfd entries[countof(crew->runners)][RUNNER_DESCRIPTORS];
    for (size_t i = 0; i < runner_count(crew); i++)
        runner_watch(&crew->runners[i], entries[i]);
    int ready = poll(entries[0], runner_count(crew) * RUNNER_DESCRIPTORS, MOMENT / MILLISECOND);

    Time now = clock_monotonic();
    for (size_t i = 0; i < runner_count(crew); i++) {
        Runner *runner = &crew->runners[i];
        if (ready > 0) runner_attend(runner, entries[i]);
        Time patience = runner->desk->logbook.outside[0] ? crew->outside_patience : crew->patience;
        if (runner->is_busy && now > time_min(runner->began + patience, crew->deadline))
            runner_stop(runner);
    }
    if (ready > 0 && now - crew->last_asked < MOMENT) return;
    crew->last_asked = now;
    if (!crew->may_go_on(crew)) crew_dismiss(crew);
}

static bool wait_for_all(Crew *crew) {
    while (crew_is_busy(crew))
        crew_wait(crew);
    return !crew->is_dismissed;
}

const Runner *crew_run_alone(Crew *crew, const Schedule *schedule, bool explain) {
    if (!wait_for_all(crew)) return NULL;
    Runner *runner = &crew->runners[crew->job_count + explain];
    runner_start(runner, &(Plan){*schedule});
    if (!wait_for_all(crew)) return NULL;
    if (runner->error) crew->error = runner->error;
    return runner->error ? NULL : runner;
}
