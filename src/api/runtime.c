/* Making and freeing a runtime, and loading programs into it. */
#include "api/runtime.h"

#include <gyre_quickjs.h>
#include <stdlib.h>
#include <string.h>

#include "agent/server.h"
#include "api/handles.h"
#include "api/value.h"
#include "browser/loop/browser.h"
#include "node/node.h"
#include "platform/native/native.h"
#include "platform/simulated/simulated.h"

#define DEFAULT_STACK_SIZE ((size_t)1024 * 1024)

const char *gyre_version(void) {
    return GYRE_VERSION;
}

gyre_status runtime_fail(gyre_runtime *runtime, gyre_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    failure_free(&runtime->failure);
    bytes_vprintf(&runtime->failure.message, format, arguments);
    va_end(arguments);
    return status;
}

/* A NULL-terminated list and its strings, in one block. `texts` may be NULL. */
static char **copy_texts(const char *const *texts) {
    size_t count = 0, size = sizeof(char *);
    for (; texts && texts[count]; count++)
        size += sizeof(char *) + strlen(texts[count]) + 1;
    char **copy = malloc(size);
    if (!copy) return NULL;
    char *end = (char *)&copy[count + 1];
    for (size_t i = 0; i < count; i++) {
        copy[i] = end;
        end = stpcpy(end, texts[i]) + 1;
    }
    copy[count] = NULL;
    return copy;
}

/* The clicks and then the actions, in one list. Its `text` is NULL past the last. */
static gyre_action action_at(const gyre_options *options, size_t click_count, size_t index) {
    if (index < click_count) return (gyre_action){GYRE_ACTION_CLICK, options->clicks[index]};
    return options->actions ? options->actions[index - click_count] : (gyre_action){0};
}

/* That list and its strings, in one block. */
static gyre_action *copy_actions(const gyre_options *options) {
    size_t click_count = 0, count = 0, size = sizeof(gyre_action);
    while (options->clicks && options->clicks[click_count])
        click_count++;
    for (const char *text; (text = action_at(options, click_count, count).text); count++)
        size += sizeof(gyre_action) + strlen(text) + 1;
    gyre_action *copy = malloc(size);
    if (!copy) return NULL;
    char *end = (char *)&copy[count + 1];
    for (size_t i = 0; i < count; i++) {
        gyre_action action = action_at(options, click_count, i);
        copy[i] = (gyre_action){action.kind, end};
        end = stpcpy(end, action.text) + 1;
    }
    copy[count] = (gyre_action){0};
    return copy;
}

bool options_are_valid(const gyre_options *options) {
    bool is_page = options->host == GYRE_HOST_BROWSER;
    for (const gyre_action *action = options->actions; action && action->text; action++)
        if (!is_page || (unsigned)action->kind > GYRE_ACTION_PRESS) return false;
    return (unsigned)options->host <= GYRE_HOST_BROWSER && (is_page || !options->server);
}

static unsigned access_of(const gyre_options *options) {
    unsigned access = options->handle_signals ? ACCESS_SIGNALS : 0;
    if (!(options->without & GYRE_NO_FILES)) access |= ACCESS_FILES;
    if (!(options->without & GYRE_NO_NETWORK)) access |= ACCESS_NETWORK;
    if (!(options->without & GYRE_NO_PROCESSES)) access |= ACCESS_PROCESSES;
    return access;
}

static void forward_output(void *context, OutputStream stream, const char *text, size_t size) {
    const gyre_runtime *runtime = context;
    pipe_guard_block();
    runtime->write(runtime->write_context, (gyre_stream)stream, text, size);
}

/* A run under a strategy is one of a search's many, or a replay of one. By default it must change
 * nothing outside its process, so its files are private and its network is closed. */
static Platform *new_platform(const gyre_options *options, const Scheduler *scheduler) {
    if (!scheduler->is_virtual) return native_platform();
    bool is_steered = scheduler->strategy != NULL;
    Files *files =
        is_steered && !options->real_files ? private_files_new(scheduler) : native_files();
    return simulated_platform_new(native_platform(), files, !is_steered || options->real_network);
}

static bool fill_settings(gyre_runtime *runtime, const gyre_options *options) {
    static const Host *const hosts[] = {&node_host, &node10_host, &browser_host};
    Settings *settings = &runtime->settings;
    settings->host = hosts[options->host];
    settings->platform = new_platform(options, settings->scheduler);
    settings->access = access_of(options);
    settings->memory_limit = options->memory_limit;
    settings->exec_path = options->exec_path ? strdup(options->exec_path) : NULL;
    settings->arguments = copy_texts(options->arguments);
    settings->actions = copy_actions(options);
    settings->node_options = copy_texts(options->node_options);
    settings->write = options->write ? forward_output : NULL;
    settings->write_context = runtime;
    pipe_guard_init(&runtime->pipe_guard, options->handle_signals);
    runtime->write = options->write;
    runtime->write_context = options->write_context;
    return settings->platform && settings->arguments && settings->actions &&
           settings->node_options && (settings->exec_path || !options->exec_path);
}

static bool add_server(Settings *settings, const char *path, size_t stack_size) {
    int port = settings->scheduler->is_virtual ? simulated_reserve_port(settings->platform) : 0;
    settings->server = server_new(settings, &node_host, path, port, stack_size);
    return settings->server != NULL;
}

gyre_status runtime_new(const gyre_options *options, Scheduler *scheduler, gyre_runtime **result) {
    *result = NULL;
    gyre_runtime *runtime = scheduler ? calloc(1, sizeof *runtime) : NULL;
    if (!runtime) {
        if (scheduler) scheduler->type->free(scheduler);
        return GYRE_ERROR_MEMORY;
    }
    runtime->settings.scheduler = scheduler;
    size_t stack_size = options->stack_size ? options->stack_size : DEFAULT_STACK_SIZE;
    if (fill_settings(runtime, options) &&
        (!options->server || add_server(&runtime->settings, options->server, stack_size)))
        runtime->agent = agent_new(&runtime->settings, NULL, NULL, stack_size);
    if (!runtime->agent) {
        gyre_free(runtime);
        return GYRE_ERROR_MEMORY;
    }
    *result = runtime;
    return GYRE_OK;
}

gyre_status gyre_new(const gyre_options *options, gyre_runtime **runtime) {
    static const gyre_options defaults;
    if (!options) options = &defaults;
    if (runtime) *runtime = NULL;
    if (!runtime || !options_are_valid(options)) return GYRE_ERROR_MISUSE;
    if (options->schedule) return runtime_new_replay(options, runtime);
    Scheduler *scheduler =
        options->virtual_time ? virtual_scheduler_new(NULL) : real_scheduler_new();
    return runtime_new(options, scheduler, runtime);
}

void gyre_free(gyre_runtime *runtime) {
    if (!runtime || runtime->running) return;
    if (runtime->agent) {
        Observer *observer = runtime->agent->engine.loop.observer;
        runtime->running = true; /* for the callbacks that are still to come */
        pipe_guard_begin(&runtime->pipe_guard);
        pipe_guard_block();
        if (runtime->settings.server) server_stop(runtime->settings.server);
        agent_free(runtime->agent);
        if (observer && runtime->release_observer) runtime->release_observer(observer);
        pipe_guard_end(&runtime->pipe_guard);
    }
    Settings *settings = &runtime->settings;
    server_free(settings->server);
    if (settings->platform) settings->platform->free(settings->platform);
    settings->scheduler->type->free(settings->scheduler);
    free((char *)settings->exec_path);
    free(settings->arguments);
    free(settings->actions);
    free(runtime->replay);
    free(settings->node_options);
    value_release(&runtime->result);
    failure_free(&runtime->failure);
    free(runtime);
}

COLD static gyre_status fail_as_ended(gyre_runtime *runtime) {
    const Agent *agent = runtime->agent;
    if (agent->engine.out_of_memory && !agent->engine.memory_limit)
        return runtime_fail(runtime, GYRE_ERROR_STOPPED, "the program ran out of memory");
    if (agent->engine.out_of_memory)
        return runtime_fail(runtime, GYRE_ERROR_STOPPED, "the program passed its memory limit");
    if (agent->engine.stop_requested)
        return runtime_fail(runtime, GYRE_ERROR_STOPPED, "the program was interrupted");
    if (runtime->has_finished)
        return runtime_fail(runtime, GYRE_ERROR_STOPPED,
                            "gyre_run() has ended the program; gyre_run_until_idle() would not");
    return runtime_fail(runtime, GYRE_ERROR_STOPPED, "the program has ended with exit code %d",
                        agent->exit_code);
}

gyre_status runtime_enter_briefly(gyre_runtime *runtime) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (runtime->running)
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "not allowed from inside a callback");
    Engine *engine = &runtime->agent->engine;
    if (engine->stopped) return fail_as_ended(runtime);
    engine_restart_stack(engine); /* the runtime may have moved to another thread */
    pipe_guard_begin(&runtime->pipe_guard);
    if (engine_has_stopped(engine)) return runtime_leave(runtime, GYRE_OK);
    runtime->running = true;
    runtime->stepping = STEP_DUE;
    return GYRE_OK;
}

gyre_status runtime_enter(gyre_runtime *runtime) {
    gyre_status status = runtime_enter_briefly(runtime);
    if (status == GYRE_OK) pipe_guard_block();
    return status;
}

COLD static void report_out_of_memory(Agent *agent) {
    double megabytes = (double)agent->engine.memory_limit / (1024 * 1024);
    agent->exit_code = EXIT_FAILURE;
    if (megabytes > 0)
        agent_printf(agent, OUTPUT_STDERR, "gyre: the script passed its memory limit of %g MB\n",
                     megabytes);
    else
        agent_printf(agent, OUTPUT_STDERR, "gyre: out of memory\n");
}

gyre_status runtime_leave(gyre_runtime *runtime, gyre_status status) {
    Agent *agent = runtime->agent;
    bool has_stopped = engine_has_stopped(&agent->engine);
    if (agent->engine.out_of_memory) report_out_of_memory(agent);
    runtime->running = false;
    pipe_guard_end(&runtime->pipe_guard);
    return has_stopped ? fail_as_ended(runtime) : status;
}

Caller runtime_begin_callback(gyre_runtime *runtime) {
    Caller caller = {runtime->may_reenter, runtime->lent};
    runtime->may_reenter = true;
    runtime->lent = VALUE_UNDEFINED;
    return caller;
}

void runtime_end_callback(gyre_runtime *runtime, const Caller *caller) {
    handle_end_loan(runtime, &runtime->lent);
    runtime->may_reenter = caller->may_reenter;
    runtime->lent = caller->lent;
}

static gyre_status load(gyre_runtime *runtime, const Program *program) {
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    runtime->has_loaded = true;
    runtime->agent->host->start(runtime->agent, program);
    return runtime_leave(runtime, GYRE_OK);
}

gyre_status gyre_load_file(gyre_runtime *runtime, const char *path) {
    if (runtime && !path) return runtime_fail(runtime, GYRE_ERROR_MISUSE, "the path is NULL");
    return load(runtime, &(Program){.path = path});
}

gyre_status gyre_load_text(gyre_runtime *runtime, const char *name, const char *text, size_t size) {
    if (runtime && (!name || !text))
        return runtime_fail(runtime, GYRE_ERROR_MISUSE, "the name or the text is NULL");
    return load(runtime, &(Program){name, text, size});
}

int gyre_exit_code(const gyre_runtime *runtime) {
    if (!runtime) return 0;
    const Server *server = runtime->settings.server;
    int exit_code = runtime->agent->exit_code;
    if (!exit_code && server) exit_code = server_exit_code(server);
    return replay_exit_code(runtime->replay, exit_code);
}

void gyre_interrupt(gyre_runtime *runtime) {
    if (runtime) engine_request_stop(&runtime->agent->engine);
}

JSContext *gyre_context(gyre_runtime *runtime) {
    return runtime ? runtime->agent->engine.ctx : NULL;
}
