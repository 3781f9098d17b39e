/* The order in which Node serves message ports, each of which is one of libuv's async handles. A
 * port that has messages is flagged. One task, called the pass, visits the flagged ports in the
 * order of their list. */
#include "node/worker/ports.h"

#include "engine/bind/builtins.h"
#include "node/async/scope.h"

/* One visit delivers at most this many messages or, if more were waiting at its start, all of
 * those. */
enum {
    LEAST_BATCH = 1000
};

typedef struct NodePort {
    Port port;
    Task close_task;
    JSValue scope; /* see async/scope.h */
    bool flagged;
    bool has_listeners; /* for 'message' */
} NodePort;

typedef struct Pass {
    Task task;
    int flag_count;
    Link *next; /* what it visits next; NULL unless it is under way */
} Pass;

static void pass_run(Task *task, Loop *loop);

static bool pass_init(JSContext *ctx, void *state) {
    static const TaskType type = {"port messages", pass_run, NULL};
    task_init(&((Pass *)state)->task, &type);
    return true;
}

static void pass_close(JSContext *ctx, void *state) {
    task_cancel(loop_of(ctx), &((Pass *)state)->task);
}

static const StateType pass_state = {sizeof(Pass), pass_init, pass_close};

static Pass *pass_of(const Port *port) {
    return engine_state(port->target.ctx, &pass_state);
}

static void set_flag(Pass *pass, Port *port, bool flagged) {
    NodePort *node_port = (NodePort *)port;
    pass->flag_count += flagged - node_port->flagged;
    node_port->flagged = flagged;
}

static void pass_queue(Pass *pass, const Port *cause) {
    Agent *agent = agent_of(cause->target.ctx);
    if (!task_is_queued(&pass->task))
        agent->host->queue_task(agent, &pass->task, &cause->source.wait);
}

static void raise_flag(Port *port) {
    Pass *pass = pass_of(port);
    set_flag(pass, port, true);
    if (!pass->next) pass_queue(pass, port);
}

static void close_run(Task *task, Loop *loop) {
    Port *port = &container_of(task, NodePort, close_task)->port;
    JSContext *ctx = port->target.ctx;
    JSValue held = JS_DupValue(ctx, port->target.object);
    set_flag(pass_of(port), port, false);
    port_disconnect(port);
    size_t depth = async_enter(node_of(ctx), ((NodePort *)port)->scope);
    event_fire_plain(ctx, &port->target, "close", 0);
    async_leave(node_of(ctx), depth);
    async_scope_destroy(node_of(ctx), ((NodePort *)port)->scope);
    JS_FreeValue(ctx, held);
}

static void node_port_close(Port *port) {
    if (port->closing) return;
    port->closing = true;
    node_queue_closing(loop_of(port->target.ctx), &((NodePort *)port)->close_task, NULL);
}

Message *node_port_take(Port *port) {
    if (!port->endpoint) return NULL;
    Message *message = endpoint_take(port->endpoint);
    if (message)
        port->due--;
    else if (endpoint_is_exhausted(port->endpoint))
        node_port_close(port);
    return message;
}

/* A port that is closed meanwhile still gets the rest of this batch; a BroadcastChannel does not.
 */
static void drain(Port *port) {
    NodeHost *node = node_of(port->target.ctx);
    Engine *engine = node->engine;
    if (port->closing) return;
    for (int64_t left = port->due > LEAST_BATCH ? port->due : LEAST_BATCH; left > 0; left--) {
        if (port->due <= 0 || !port->endpoint || engine->stopped) return;
        if (port->closing && port->audience) return;
        /* A port that nobody listens to still notices that its peer has closed. */
        if (!port->started && !endpoint_is_exhausted(port->endpoint)) return;
        Message *message = node_port_take(port);
        if (!message) return;
        size_t depth = async_enter(node, ((NodePort *)port)->scope);
        port_dispatch(port, message);
        async_leave(node, depth);
        engine_checkpoint(engine);
        if (node->undrained) break; /* an error puts off the rest */
    }
    raise_flag(port);
}

/* Ports leave the list only in the close phase, so it can be walked while script runs. A port that
 * is flagged after its visit waits for the next pass. */
static void pass_visit(Pass *pass, Link *ports, Link *first) {
    for (pass->next = first; pass->flag_count > 0 && pass->next != ports;) {
        Port *port = container_of(pass->next, Port, link);
        pass->next = pass->next->next;
        if (!((NodePort *)port)->flagged) continue;
        set_flag(pass, port, false);
        drain(port);
    }
    pass->next = NULL;
    if (pass->flag_count > 0) pass_queue(pass, container_of(ports->next, Port, link));
}

static void pass_run(Task *task, Loop *loop) {
    Pass *pass = container_of(task, Pass, task);
    Link *ports = &ports_of(engine_of_loop(loop)->ctx)->open;
    pass_visit(pass, ports, pass->next ? pass->next : ports->next);
    /* On Node a pass has no checkpoint of its own, so the ticks and jobs that an error has left
     * wait for the next callback. */
    node_of_loop(loop)->unwound = node_of_loop(loop)->undrained;
}

/* A port that is made during a pass is listed as already visited. The thread pool's callbacks count
 * as the start of a pass, so a port that one of them makes goes first in the list. */
static void take_place(Pass *pass, Port *port) {
    JSContext *ctx = port->target.ctx;
    list_remove(&port->link);
    Link *ports = &ports_of(ctx)->open;
    if (!pass->next && node_is_in_pool_callback(node_of(ctx))) {
        pass->next = ports->next;
        pass_queue(pass, port);
    }
    list_insert_before(pass->next ? pass->next : ports, &port->link);
}

static bool node_port_open(Port *port) {
    static const TaskType close_task = {"port close", close_run, NULL};
    JSContext *ctx = port->target.ctx;
    task_init(&((NodePort *)port)->close_task, &close_task);
    if (!pass_of(port)) return false;
    JSValue scope = ((NodePort *)port)->scope = async_scope_new(node_of(ctx), port->target.object);
    if (JS_IsException(scope)) return false;
    port_set_pinned(port, true); /* were it collected, its peer would see it close */
    port->source.wait.unreferenced = true;
    wait_begin(loop_of(ctx), &port->source.wait, WAIT_PORT, "MessagePort", NULL);
    take_place(pass_of(port), port);
    async_scope_announce(node_of(ctx), scope, "MESSAGEPORT");
    return true;
}

static bool node_port_expect(Port *port) {
    port->due++;
    raise_flag(port);
    return true;
}

/* Another thread's messages come one by one, as they do to a thread that is waiting for them. Each
 * is a pass of its own, which also serves the later ports that its listeners post to. */
static void node_port_receive(Port *port, bool is_from_other_thread) {
    Pass *pass = pass_of(port);
    port->due++;
    if (task_is_queued(&pass->task)) {
        drain(port);
    } else {
        set_flag(pass, port, true);
        pass_visit(pass, &ports_of(port->target.ctx)->open, &port->link);
    }
}

static void node_port_start(Port *port) {
    port->started = true;
    if (port->due > 0 && !port->closing) raise_flag(port);
}

/* The first 'message' listener starts the port and references it; the last one undoes both. */
static void listeners_changed(JSContext *ctx, EventTarget *target, JSAtom type) {
    NodePort *node_port = (NodePort *)target;
    bool has_listeners = target_count_listeners(ctx, target, "message") > 0;
    if (has_listeners == node_port->has_listeners) return;
    node_port->has_listeners = has_listeners;
    wait_set_referenced(loop_of(ctx), &node_port->port.source.wait, has_listeners);
    if (has_listeners)
        node_port_start(&node_port->port);
    else
        node_port->port.started = false;
}

static void finalize(JSRuntime *rt, EventTarget *target) {
    Task *close_task = &((NodePort *)target)->close_task;
    if (close_task->type) task_cancel(loop_of(target->ctx), close_task);
    JS_FreeValueRT(rt, ((NodePort *)target)->scope);
    port_finalize(rt, target);
}

static void mark(JSRuntime *rt, EventTarget *target, JS_MarkFunc *mark_value) {
    JS_MarkValue(rt, ((NodePort *)target)->scope, mark_value);
}

static JSValue set_referenced(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                              int referenced) {
    Port *port = target_unwrap(ctx, self, &node_port_rules.type);
    if (port) wait_set_referenced(loop_of(ctx), &port->source.wait, referenced);
    return port ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue has_ref(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Port *port = target_unwrap(ctx, self, &node_port_rules.type);
    if (!port) return JS_EXCEPTION;
    return JS_NewBool(ctx, port->source.wait.active && !port->source.wait.unreferenced);
}

static const JSCFunctionListEntry members[] = {
    METHOD("postMessage", 0, port_post_message),
    METHOD("start", 0, port_start),
    METHOD("close", 0, port_close),
    METHOD_MAGIC("ref", 0, set_referenced, true),
    METHOD_MAGIC("unref", 0, set_referenced, false),
    METHOD("hasRef", 0, has_ref),
};

/* message_port.js adds the rest. */
static bool complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    JSValue result = builtin_call(ctx, "node/worker/message_port", "complete", 1, &prototype);
    return !JS_IsException(result) && port_define_handlers(ctx, interface, prototype);
}

static const Interface port_interface = {
    .name = "MessagePort",
    .parent = &event_target_interface,
    .members = MEMBERS(members),
    .complete = complete,
};

static JSValue report_post(JSContext *ctx, PostResult result) {
    if (result == POST_TO_ITSELF && JS_IsException(builtin_call(ctx, "node/worker/messaging_rules",
                                                                "warnOfLostChannel", 0, NULL)))
        return JS_EXCEPTION;
    return result == POST_UNHEARD ? JS_UNDEFINED : JS_TRUE;
}

const PortRules node_port_rules = {
    .type = {&port_interface, sizeof(NodePort), .finalize = finalize, .mark = mark,
             .listeners_changed = listeners_changed},
    .open = node_port_open,
    .expect = node_port_expect,
    .receive = node_port_receive,
    .start = node_port_start,
    .close = node_port_close,
    .report_post = report_post,
};
