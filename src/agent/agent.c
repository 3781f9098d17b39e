#include "agent/agent.h"

#include <errno.h>
#include <stdlib.h>

#include "engine/bind/values.h"
#include "engine/setup.h"
#include "platform/posix/output.h"

Agent *agent_new(const Settings *settings, struct Worker *worker, Observer *observer,
                 size_t stack_size) {
    Agent *agent = calloc(1, sizeof *agent);
    if (!agent) return NULL;
    Loop *loop = &agent->engine.loop;
    Io *io = settings->platform->open_io(settings->platform, loop);
    if (!io) goto no_io;
    if (!loop_init(loop, settings->scheduler, &io->poller)) goto no_loop;

    loop->is_server = settings->server && settings->host->kind != HOST_BROWSER;
    loop->wait_names = wait_kind_names;
    agent->settings = settings;
    agent->host = settings->host;
    agent->worker = worker;
    agent->time_origin = agent->last_output = loop_peek_time(loop);
    if (!engine_init(&agent->engine, &agent->host->policy, stack_size, settings->memory_limit) ||
        !agent->host->install(agent)) {
        agent_free(agent);
        return NULL;
    }
    loop_set_observer(loop, observer);
    return agent;

no_loop:
    io->platform->close_io(io);
no_io:
    free(agent);
    return NULL;
}

void agent_enter_thread(Agent *agent) {
    Loop *loop = &agent->engine.loop;
    loop->scheduler->type->enter(loop->scheduler, loop);
    engine_restart_stack(&agent->engine);
}

void agent_run(Agent *agent) {
    while (!engine_has_stopped(&agent->engine) && agent->host->turn(agent, TIME_NEVER))
        continue;
    if (!engine_has_stopped(&agent->engine) && agent->host->finish) agent->host->finish(agent);
}

void agent_free(Agent *agent) {
    Engine *engine = &agent->engine;
    Io *io = io_of(&engine->loop);
    loop_set_observer(&engine->loop, NULL);
    /* Each part of gyre releases its values and closes its handles. What they had queued, and what
     * closing still delivers, is dropped while the engine can free its values. */
    engine_close_states(engine);
    loop_drop_tasks(&engine->loop);
    io->platform->settle_io(io);
    loop_drop_tasks(&engine->loop);
    /* Finalizers may close more handles, whose callbacks may still read a state's memory. */
    engine_free_runtime(engine);
    io->platform->close_io(io);
    loop_destroy(&engine->loop);
    engine_free_states(engine);
    free(agent);
}

int agent_try_write(Agent *agent, OutputStream stream, const char *text, size_t size) {
    Loop *loop = &agent->engine.loop;
    const Settings *settings = agent->settings;
    loop_charge(loop, STEPS_PER_BLOCKING_CALL);
    agent->last_output = loop_peek_time(loop);
    loop_notify(loop, .type = LOOP_OUTPUT, .name = stream == OUTPUT_STDOUT ? "stdout" : "stderr",
                .text = text, .size = size);
    if (!settings->write) return -output_write((int)stream, text, size);
    settings->write(settings->write_context, stream, text, size);
    return 0;
}

/* When its output is a closed pipe, a page is ended: it has no event to tell it, and might print
 * for ever. */
void agent_write(Agent *agent, OutputStream stream, const char *text, size_t size) {
    if (agent_try_write(agent, stream, text, size) != EPIPE || agent->host->kind != HOST_BROWSER)
        return;
    agent->exit_code = EXIT_FAILURE;
    engine_halt(&agent->engine);
}

void agent_printf(Agent *agent, OutputStream stream, const char *format, ...) {
    Bytes text = {0};
    va_list arguments;
    va_start(arguments, format);
    bytes_vprintf(&text, format, arguments);
    va_end(arguments);
    agent_write(agent, stream, bytes_text(&text), text.size);
    bytes_free(&text);
}

bool agent_check_access(JSContext *ctx, Access access, const char *api) {
    if (agent_of(ctx)->settings->access & access) return true;
    throw_error(ctx, "ERR_ACCESS_DENIED", "%s is not available: the embedder has left it out", api);
    return false;
}

bool agent_require_access(JSContext *ctx, Access access, const char *api) {
    if (!agent_check_access(ctx, access, api)) return false;
    loop_tell_strategy(loop_of(ctx), NOTE_TOUCH, NULL);
    if (access == ACCESS_PROCESSES) loop_tell_strategy(loop_of(ctx), NOTE_OUTSIDE, "child process");
    return true;
}
