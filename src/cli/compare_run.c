/* Runs the program on one host. It gets a process of its own, so that whatever it does (never end,
 * change folder, kill itself) leaves the other hosts alone; and virtual time, so that a difference
 * is never chance. */
#include "cli/compare.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/stopping.h"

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

static _Noreturn void run_in_child(Invocation invocation, Transcript *transcript) {
    release_stop_signals();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Run run = {.transcript = transcript};
    invocation.options.host = transcript->host;
    invocation.options.schedule = "g1"; /* the usual one */
    invocation.options.write = take_output;
    invocation.options.write_context = &run;
    if (transcript->host != GYRE_HOST_BROWSER) invocation.options.clicks = NULL;
    /* Otherwise the first host would take the input from the others. */
    if (!freopen("/dev/null", "r", stdin)) {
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

/* SIGKILL is what neither a listener nor a call that blocks can put off. It goes to the whole
 * group, so that nothing that the program has started lasts into the next host's run. */
static void see_out(Transcript *transcript, pid_t child, double time_limit) {
    bool has_ended = wait_stoppably(child, time_limit);
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    transcript->status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (WIFSIGNALED(status)) transcript->ending = has_ended ? ENDING_KILLED : ENDING_TOO_LONG;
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
    pid_t child = fork();
    if (child < 0) {
        transcript_free(transcript);
        return NULL;
    }
    setpgid(child, 0); /* on both sides, whichever comes first */
    if (child == 0) run_in_child(*invocation, transcript);
    see_out(transcript, child, time_limit);
    return transcript;
}

void transcript_free(Transcript *transcript) {
    if (transcript) munmap(transcript, sizeof *transcript);
}
