/* Runs the program on one host. It gets a process of its own, so that whatever it does (never end,
 * change folder, kill itself) leaves the other hosts alone; and virtual time, so that a difference
 * is never chance. */
#include "cli/compare.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The text comes from `write`, at once. The evidence comes from the observer, which may be late. */
typedef struct Run {
    Transcript *transcript;
    bool is_line_open;

    Evidence now;
    size_t observed_lines;
    size_t waiting_microtasks;
    uint8_t work_of_task[MAX_TASKS]; /* by id */
} Run;

static _Noreturn void cut_short(Run *run, Ending ending) {
    run->transcript->ending = ending;
    _exit(EXIT_SUCCESS);
}

static void take_output(void *context, gyre_stream stream, const char *text, size_t size) {
    Run *run = context;
    Transcript *transcript = run->transcript;
    for (size_t index = 0; index < size; index++) {
        if (transcript->text_size + 1 == MAX_TEXT) cut_short(run, ENDING_TOO_MUCH_OUTPUT);
        if (!run->is_line_open) {
            if (transcript->line_count == MAX_LINES) cut_short(run, ENDING_TOO_MUCH_OUTPUT);
            Line *line = &transcript->lines[transcript->line_count];
            line->start = transcript->text_size;
            line->stream = stream;
            line->begins_write = index == 0;
            transcript->line_count++;
        }
        run->is_line_open = text[index] != '\n';
        if (text[index] == '\0' || text[index] == '\r') continue;
        transcript->text[transcript->text_size++] = run->is_line_open ? text[index] : '\0';
    }
}

static Work classify(const gyre_event *enqueue) {
    static const struct {
        const char *name; /* of a task's label, or of its queue */
        Work work;
    } kinds[] = {
        {"setInterval", WORK_INTERVAL}, {"setTimeout", WORK_TIMER}, {"timers", WORK_TIMER},
        {"script", WORK_SCRIPT},        {"nextTick", WORK_TICK},    {"microtask", WORK_MICROTASK},
        {"check", WORK_IMMEDIATE},      {"pending", WORK_PENDING},  {"poll", WORK_POLL},
    };
    for (size_t index = 0; index < sizeof kinds / sizeof *kinds; index++) {
        const char *name = kinds[index].name;
        if (!strcmp(name, enqueue->name) || (enqueue->label && !strcmp(name, enqueue->label)))
            return kinds[index].work;
    }
    return WORK_OTHER;
}

static void note_task(Run *run, const gyre_event *event) {
    bool is_start = !strcmp(event->type, "start");
    if (!is_start && strcmp(event->type, "enqueue") != 0) return;
    if (event->id >= MAX_TASKS) cut_short(run, ENDING_TOO_MANY_TASKS);
    if (event->thread != 0) return;

    if (!is_start) {
        run->work_of_task[event->id] = classify(event);
        run->waiting_microtasks += work_is_micro(run->work_of_task[event->id]);
        return;
    }
    run->now.work = run->work_of_task[event->id];
    if (work_is_micro(run->now.work)) {
        run->waiting_microtasks--;
    } else {
        run->now.task = run->now.work;
        run->now.overtaken |= run->waiting_microtasks > 0;
    }
}

static void note_output(Run *run, const gyre_event *event) {
    for (size_t index = 0; index < event->size && run->observed_lines < MAX_LINES; index++) {
        if (event->thread == 0) run->transcript->lines[run->observed_lines].evidence = run->now;
        run->observed_lines += event->text[index] == '\n';
    }
}

static void observe(void *context, const gyre_event *event) {
    if (!strcmp(event->type, "output"))
        note_output(context, event);
    else
        note_task(context, event);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* With SIGKILL, which neither a listener nor a call that blocks can put off. */
static bool kill_self_at(double deadline) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    time_t seconds = (time_t)deadline;
    struct itimerspec when = {.it_value = {seconds, (long)((deadline - (double)seconds) * 1e9)}};
    return timer_create(CLOCK_MONOTONIC, &event, &timer) == 0 &&
           timer_settime(timer, TIMER_ABSTIME, &when, NULL) == 0;
}

static _Noreturn void run_in_child(Invocation invocation, Transcript *transcript, double deadline) {
    Run run = {.transcript = transcript};
    invocation.options.host = transcript->host;
    invocation.options.virtual_time = true;
    invocation.options.write = take_output;
    invocation.options.write_context = &run;
    if (transcript->host != GYRE_HOST_BROWSER) invocation.options.clicks = NULL;
    /* Otherwise the first host would take the input from the others. */
    if (!freopen("/dev/null", "r", stdin) || !kill_self_at(deadline)) {
        perror("gyre");
        _exit(EXIT_FAILURE);
    }

    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    if (gyre_observe(runtime, false, observe, &run) != GYRE_OK) {
        fprintf(stderr, "gyre: %s\n", gyre_error(runtime));
        _exit(EXIT_FAILURE);
    }
    int exit_code = invocation_run(&invocation, runtime);
    gyre_free(runtime);
    _exit(exit_code);
}

static bool wait_for_child(Transcript *transcript, pid_t child, double deadline) {
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return false;
    transcript->status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (WIFSIGNALED(status))
        transcript->ending = seconds_now() >= deadline ? ENDING_TOO_LONG : ENDING_KILLED;
    return true;
}

Transcript *transcript_record(const Invocation *invocation, gyre_host host, double time_limit) {
    Transcript *transcript =
        mmap(NULL, sizeof *transcript, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (transcript == MAP_FAILED) return NULL;
    transcript->host = host;

    /* With no --host given, only a page is meant for the browser. */
    if (invocation->options.host == GYRE_HOST_BROWSER && host != GYRE_HOST_BROWSER) {
        transcript->ending = ENDING_NEEDS_BROWSER;
        return transcript;
    }
    double deadline = seconds_now() + time_limit;
    pid_t child = fork();
    if (child == 0) run_in_child(*invocation, transcript, deadline);
    if (child > 0 && wait_for_child(transcript, child, deadline)) return transcript;
    transcript_free(transcript);
    return NULL;
}

void transcript_free(Transcript *transcript) {
    if (transcript) munmap(transcript, sizeof *transcript);
}
