#include "agent/server.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "engine/bind/values.h"
#include "platform/socket.h"

#define LOOPBACK "127.0.0.1"
/* How long the server may take to listen, and how often to check meanwhile whether the page was
 * stopped. */
#define START_LIMIT (30 * SECOND)
#define START_SLICE (100 * MILLISECOND)
/* How long its timers and operations may go on after the page has ended. */
#define CLOSING_TIME (450 * MILLISECOND)

enum {
    STACK_RESERVE = 1 << 20 /* for C code that script calls at its deepest */
};

struct Server {
    Settings settings;
    char *path;
    size_t stack_size;
    char host[ADDRESS_TEXT_SIZE];
    int port;

    Agent *page; /* NULL until it is started */
    Thread thread;
    bool has_thread;
    Lock lock;
    Agent *agent; /* under the lock; NULL once it has run its last script */
    _Atomic Time idle_since, closes_at;
    atomic_int exit_code;
    atomic_bool has_ended;
};

Server *server_new(const Settings *settings, const Host *host, const char *path, int port,
                   size_t stack_size) {
    Server *server = malloc(sizeof *server);
    char *copy = server ? strdup(path) : NULL;
    if (!copy) {
        free(server);
        return NULL;
    }
    *server = (Server){*settings, copy, stack_size, LOOPBACK, port};
    server->idle_since = server->closes_at = TIME_NEVER;
    server->settings.host = host;
    lock_init(&server->lock);
    return server;
}

const char *server_host(const Server *server) {
    return server->host;
}

int server_port(const Server *server) {
    return server->port;
}

Time server_idle_since(const Server *server) {
    return server->idle_since;
}

int server_exit_code(const Server *server) {
    return server->exit_code;
}

/* False once the program has ended. */
static bool take_turn(Agent *agent, Time deadline) {
    if (engine_has_stopped(&agent->engine)) return false;
    bool has_work = agent->host->turn(agent, deadline);
    if (engine_has_stopped(&agent->engine)) return false;
    if (!has_work && agent->host->finish) agent->host->finish(agent);
    return has_work;
}

/* Whether the server has work of its own before `time`, as opposed to only waiting for requests. */
static bool has_work_before(Agent *agent, Time time) {
    const Loop *loop = &agent->engine.loop;
    const size_t *holds = loop->holds_by_kind;
    size_t standing = holds[WAIT_SERVER] + holds[WAIT_SOCKET] + holds[WAIT_WATCHER];
    Time deadline = agent->host->next_deadline(agent);
    return loop->holds > standing + holds[WAIT_TIMER] || loop->awaited ||
           deadline == TIME_AT_ONCE || (holds[WAIT_TIMER] && deadline < time);
}

static void free_agent(Server *server) {
    Agent *agent = server->agent;
    lock_acquire(&server->lock);
    server->agent = NULL;
    lock_release(&server->lock);
    agent_free(agent);
}

/* The server's thread */

/* False if the program has ended by itself. */
static bool serve(Server *server, Agent *agent) {
    while (server->closes_at == TIME_NEVER) {
        server->idle_since =
            has_work_before(agent, TIME_NEVER) ? TIME_NEVER : loop_peek_time(&agent->engine.loop);
        if (!take_turn(agent, TIME_NEVER)) return false;
    }
    for (Time deadline = TIME_AT_ONCE; take_turn(agent, deadline); deadline = server->closes_at)
        if (loop_peek_time(&agent->engine.loop) >= server->closes_at ||
            !has_work_before(agent, server->closes_at))
            return true;
    return false;
}

static void report_end(Server *server, Agent *agent) {
    if (agent->engine.stop_requested) return;
    server->exit_code = agent->engine.out_of_memory ? EXIT_FAILURE : agent->exit_code;
    if (agent->engine.out_of_memory)
        agent_printf(agent, OUTPUT_STDERR, "gyre: the server ran out of memory\n");
    else if (agent->exit_code)
        agent_printf(agent, OUTPUT_STDERR, "gyre: the server has ended with exit code %d\n",
                     agent->exit_code);
}

static void *thread_main(void *argument) {
    Server *server = argument;
    Agent *agent = server->agent;
    agent_enter_thread(agent);
    if (!serve(server, agent)) report_end(server, agent);
    free_agent(server);
    return NULL;
}

/* Tells the page that the server has ended. States close in the reverse order of their making, and
 * this is the `close` of the first. So it runs after the server's workers have ended, but while the
 * thread still has its turn. */
static void announce_end(JSContext *ctx, void *unused) {
    Server *server = agent_of(ctx)->settings->server;
    server->has_ended = true;
    loop_wake(&server->page->engine.loop);
}

/* Starting */

static int find_free_port(Loop *loop) {
    Stream *probe = stream_new(loop, STREAM_TCP, NULL, NULL);
    if (!probe) return 0;
    SocketAddress address;
    bool found = socket_bind(probe, LOOPBACK, 0, false) == 0 &&
                 socket_name(probe, SOCKET_LOCAL, &address) == 0;
    stream_close(probe);
    return found ? address_port(&address) : 0;
}

static bool set_port_variable(JSContext *ctx, int port) {
    JSValue global = JS_GetGlobalObject(ctx);
    JSValue process = JS_GetPropertyStr(ctx, global, "process");
    JSValue variables = JS_IsException(process) ? process : JS_GetPropertyStr(ctx, process, "env");
    bool is_set = !JS_IsException(variables) &&
                  JS_SetPropertyStr(ctx, variables, "PORT", JS_NewInt32(ctx, port)) >= 0;
    JS_FreeValue(ctx, variables);
    JS_FreeValue(ctx, process);
    JS_FreeValue(ctx, global);
    return is_set;
}

/* A task of the page's, so that a trace shows where the thread comes from. */
static void make_agent(Task *task, Loop *loop) {
    static const StateType at_teardown = {.close = announce_end};
    Server *server = agent_of_loop(loop)->settings->server;
    if (!server->port) server->port = find_free_port(loop);
    if (!server->port) return;
    server->settings.server = server;
    Agent *agent = agent_new(&server->settings, NULL, loop->observer, server->stack_size);
    if (!agent) return;
    agent->engine.leader = engine_of_loop(loop);
    server->agent = agent;
    if (!engine_state(agent->engine.ctx, &at_teardown) ||
        !set_port_variable(agent->engine.ctx, server->port))
        free_agent(server);
}

/* Whether it listens on its port. If not, `other_port` is one on which it listens, or 0. */
static bool find_listener(Server *server, int *other_port) {
    list_for_each (link, &io_of(&server->agent->engine.loop)->streams) {
        Stream *stream = container_of(link, Stream, link);
        SocketAddress address;
        if (!stream->listening || socket_name(stream, SOCKET_LOCAL, &address) < 0) continue;
        *other_port = address_port(&address);
        if (*other_port != server->port) continue;
        if (!address_is_wildcard(&address)) address_host(&address, server->host);
        socket_forbid_delays(stream);
        return true;
    }
    return false;
}

static bool run_until_listening(Server *server) {
    Agent *agent = server->agent;
    const Loop *loop = &agent->engine.loop;
    agent->host->start(agent, &(Program){.path = server->path});
    Time limit = loop_peek_time(loop) + START_LIMIT;
    int other_port = 0;
    bool is_alive = !engine_has_stopped(&agent->engine);
    while (is_alive) {
        if (find_listener(server, &other_port)) return true;
        if (loop_peek_time(loop) > limit || (other_port && !has_work_before(agent, limit))) break;
        is_alive = take_turn(agent, loop_peek_time(loop) + START_SLICE);
    }
    if (!is_alive) report_end(server, agent);
    if (agent->engine.stop_requested || server->exit_code) return false;
    agent_printf(agent, OUTPUT_STDERR, "gyre: the server %s must listen on process.env.PORT",
                 server->path);
    if (other_port) agent_printf(agent, OUTPUT_STDERR, ", and not on port %d", other_port);
    agent_printf(agent, OUTPUT_STDERR, "\n");
    return false;
}

/* Starts the server on the page's thread. A search can fork only while there is one thread, so this
 * lets it load the server's modules once, and not again for each run. */
static bool start_on_thread_of_page(Server *server) {
    Loop *page = &server->page->engine.loop;
    Scheduler *scheduler = page->scheduler;
    scheduler->type->lend(scheduler, page, &server->agent->engine.loop);
    bool listens = run_until_listening(server);
    if (!listens) free_agent(server);
    scheduler->type->lend(scheduler, page, NULL);
    return listens;
}

static bool give_thread(Server *server) {
    Loop *page = &server->page->engine.loop;
    loop_tell_strategy(page, NOTE_TOUCH, NULL);
    size_t stack_size = server->stack_size + STACK_RESERVE;
    server->has_thread =
        platform_of(page)->start_thread(&server->thread, stack_size, thread_main, server) == 0;
    if (server->has_thread) return true;
    page->scheduler->type->lend(page->scheduler, page, &server->agent->engine.loop);
    free_agent(server);
    page->scheduler->type->lend(page->scheduler, page, NULL);
    agent_printf(server->page, OUTPUT_STDERR, "gyre: cannot start a thread for the server\n");
    return false;
}

void server_start(Server *server, Agent *page) {
    static const TaskType type = {"server", make_agent};
    if (server->page) return;
    server->page = page;
    Loop *loop = &page->engine.loop;
    Task task;
    task_init(&task, &type);
    queue_push_front(loop, &loop->ready, &task, NULL);
    engine_run_task(&page->engine, queue_shift(&loop->ready), DRAIN_LATER);

    if (!server->agent)
        agent_printf(page, OUTPUT_STDERR,
                     "gyre: cannot start the server: out of memory, or of file descriptors\n");
    else if (start_on_thread_of_page(server) && give_thread(server))
        return;
    page->exit_code = server->exit_code ? server->exit_code : EXIT_FAILURE;
    engine_halt(&page->engine);
}

/* Ending, on the page's thread */

/* With a `delay` of 0 the server is stopped wherever it is. */
static void close_after(Server *server, Time delay) {
    lock_acquire(&server->lock);
    if (server->agent) {
        Engine *engine = &server->agent->engine;
        server->closes_at = loop_peek_time(&engine->loop) + delay;
        engine->stop_requested |= !delay;
        loop_wake(&engine->loop);
    }
    lock_release(&server->lock);
}

void server_stop(Server *server) {
    if (!server->has_thread) return;
    Loop *page = &server->page->engine.loop;
    close_after(server, 0);
    while (!server->has_ended)
        loop_sleep(page, TIME_NEVER);
    platform_of(page)->join_thread(&server->thread);
    server->has_thread = false;
}

void server_finish(Server *server) {
    if (!server->has_thread) return;
    Engine *page = &server->page->engine;
    const Strategy *strategy = page->loop.scheduler->strategy;
    close_after(server, CLOSING_TIME + (strategy ? strategy->max_delay : 0));
    while (!server->has_ended && !page->stop_requested)
        loop_sleep(&page->loop, TIME_NEVER);
    server_stop(server);
}

void server_free(Server *server) {
    if (!server) return;
    lock_destroy(&server->lock);
    free(server->path);
    free(server);
}
