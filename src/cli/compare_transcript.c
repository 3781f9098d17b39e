/* Runs the program on one host. It gets a process of its own, so that whatever it does (never end,
 * change folder, kill itself) leaves the other hosts alone; and the usual schedule, so that a
 * difference is never chance. */
#include "cli/compare.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/process/fork_server.h"

typedef struct QueuedTask {
    Work work;
    int chain_jobs;
} QueuedTask;

/* A line's text arrives through `write`, as it is printed. Its Evidence arrives through the
 * observer, perhaps later, so the two are matched up by counting lines. */
typedef struct Run {
    Transcript *transcript;
    bool is_line_open;

    Evidence now;
    size_t observed_lines;
    size_t waiting_microtasks;
    QueuedTask *tasks; /* MAX_TASKS of them, by id */
} Run;

static _Noreturn void cut_short(Run *run, Ending ending) {
    run->transcript->ending = ending;
    _Exit(EXIT_SUCCESS);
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
    for (size_t index = 0; index < countof(kinds); index++) {
        const char *name = kinds[index].name;
        if (!strcmp(name, enqueue->name) || (enqueue->label && !strcmp(name, enqueue->label)))
            return kinds[index].work;
    }
    return WORK_OTHER;
}

static void note_start(Run *run, const QueuedTask *task) {
    Evidence *now = &run->now;
    now->work = task->work;
    now->chain_jobs = task->chain_jobs;
    now->jobs_so_far += task->work == WORK_MICROTASK;
    if (work_is_micro(task->work)) {
        run->waiting_microtasks--;
        return;
    }
    now->task = task->work;
    now->overtakes = run->waiting_microtasks > 0;
    now->overtaken |= now->overtakes;
}

static void note_task(Run *run, const gyre_event *event) {
    bool is_start = !strcmp(event->type, "start");
    if (!is_start && strcmp(event->type, "enqueue") != 0) return;
    if (event->id >= MAX_TASKS) cut_short(run, ENDING_TOO_MANY_TASKS);
    if (event->thread != 0) return;

    QueuedTask *task = &run->tasks[event->id];
    if (is_start) {
        note_start(run, task);
        return;
    }
    task->work = classify(event);
    task->chain_jobs = run->tasks[event->cause].chain_jobs + (task->work == WORK_MICROTASK);
    run->waiting_microtasks += work_is_micro(task->work);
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

static void take_warning(void *context, const char *text) {
    char *warnings = ((Run *)context)->transcript->warnings;
    size_t size = strlen(warnings);
    snprintf(warnings + size, MAX_WARNINGS - size, " %s", text);
}

typedef struct Recording {
    ForkServer server;
    const Invocation *invocation;
    Transcript *transcript;
} Recording;

static int run_on_host(ForkServer *server) {
    const Recording *recording = container_of(server, Recording, server);
    Run run = {recording->transcript, .tasks = calloc(MAX_TASKS, sizeof(QueuedTask))};
    if (!run.tasks) fork_server_fail(server, ENOMEM);
    fork_server_branch(server);
    Invocation invocation = *recording->invocation;
    gyre_options *options = &invocation.options;
    options->host = run.transcript->host;
    options->schedule = "g1";
    options->write = take_output;
    options->warn = take_warning;
    options->write_context = options->warn_context = &run;
    if (options->host != GYRE_HOST_BROWSER) {
        options->actions = NULL;
        options->server = NULL;
    }

    gyre_runtime *runtime = invocation_new_runtime(&invocation);
    if (gyre_observe(runtime, false, observe, &run) != GYRE_OK)
        exit_failing("%s", gyre_error(runtime));
    int exit_code = invocation_run(&invocation, runtime);
    gyre_free(runtime);
    free(run.tasks);
    return exit_code;
}

static RunEnding run_for(ForkServer *server, Time duration) {
    fork_server_run_for(server, duration);
    /* This went past `write`, as a child's output does. */
    fwrite(bytes_text(&server->output[0]), 1, server->output[0].size, stdout);
    fwrite(bytes_text(&server->output[1]), 1, server->output[1].size, stderr);
    fork_server_destroy(server);
    return server->ending;
}

Transcript *transcript_record(const Invocation *invocation, gyre_host host, double time_limit) {
    Transcript *transcript = shared_memory_new(sizeof *transcript);
    if (!transcript) return NULL;
    transcript->host = host;

    /* With no --host given, only a page is meant for the browser. */
    if (invocation->options.host == GYRE_HOST_BROWSER && host != GYRE_HOST_BROWSER) {
        transcript->ending = ENDING_NEEDS_BROWSER;
        return transcript;
    }
    Recording recording = {{run_on_host}, invocation, transcript};
    RunEnding ending = run_for(&recording.server, (Time)(time_limit * SECOND));
    if (ending.error) {
        transcript_free(transcript);
        errno = ending.error;
        return NULL;
    }
    transcript->status = ending.signal ? ending.signal : ending.exit_code;
    if (ending.signal) transcript->ending = ENDING_KILLED;
    if (ending.was_stopped) transcript->ending = ENDING_TOO_LONG;
    return transcript;
}

void transcript_free(Transcript *transcript) {
    shared_memory_free(transcript, sizeof *transcript);
}
