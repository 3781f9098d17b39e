#include "node/timers/timeout.h"

#include "engine/bind/builtins.h"
#include "engine/bind/direct.h"
#include "engine/bind/values.h"

#define DELAY_MAX 2147483647.0

typedef struct Timeouts {
    Table by_id; /* those that have an id and are pending */
    uint32_t last_id;
} Timeouts;

static SharedClassId timeout_class;

static void close_timeouts(JSContext *ctx, void *state) {
    table_free(&((Timeouts *)state)->by_id);
}

static const StateType timeouts_type = {sizeof(Timeouts), NULL, close_timeouts};

static Timeouts *timeouts_of(const NodeHost *node) {
    return engine_state(node->engine->ctx, &timeouts_type);
}

void timeout_destroy(NodeHost *node, Timeout *timeout) {
    timer_stop(node->loop, &timeout->timer);
    Timeouts *timeouts = timeout->id ? timeouts_of(node) : NULL;
    if (timeouts) table_remove(&timeouts->by_id, timeout->id);
    scheduled_release(node->engine, &timeout->scheduled);
}

bool timeout_start_at(NodeHost *node, Timeout *timeout, Time now, Time duration) {
    const char *label = timeout->is_internal ? "internal timer"
                        : timeout->repeats   ? "setInterval"
                                             : "setTimeout";
    scheduled_hold(node->engine, &timeout->scheduled);
    if (timer_start(node->loop, &timeout->timer, label, now, duration)) return true;
    timeout_destroy(node, timeout);
    JS_ThrowOutOfMemory(node->engine->ctx);
    return false;
}

static Time read_clock(NodeHost *node, const Timeout *timeout) {
    return node_timer_clock(node, time_max(timeout->delay, 0) * MILLISECOND);
}

static bool start(NodeHost *node, Timeout *timeout, Time now) {
    return timeout_start_at(node, timeout, now, timeout->delay * MILLISECOND);
}

const TimeoutRules timeout_rules = {.start = start, .repeat = start};

/* Starts a timer from the present time: for setTimeout(), setInterval() and refresh(). */
static bool start_now(NodeHost *node, Timeout *timeout) {
    return node->rules->timeouts->start(node, timeout, read_clock(node, timeout)) &&
           scheduled_track(node, &timeout->scheduled, "Timeout");
}

/* An interval's next deadline counts from the start of its callback, but the timer rejoins its list
 * only after the callback, behind any timer that the callback has set. */
static void run_timeout(Task *task, Loop *loop) {
    Timeout *timeout = container_of(task, Timeout, timer.task);
    Engine *engine = engine_of_loop(loop);
    NodeHost *node = node_of_loop(loop);
    Time began = timeout->repeats ? read_clock(node, timeout) : 0;
    bool has_callback = !JS_IsNull(timeout->scheduled.callback);
    wait_end(loop, &timeout->timer.wait);
    node->running_timeout = timeout;
    if (began) loop->interval_deadline = began + timeout->delay * MILLISECOND;
    JSValue object = has_callback ? scheduled_call(engine, &timeout->scheduled) : JS_UNDEFINED;
    node->running_timeout = NULL;
    loop->interval_deadline = 0;

    if (has_callback && timeout->repeats && timeout->delay > 0) {
        if (!began) began = read_clock(node, timeout);
        if (!node->rules->timeouts->repeat(node, timeout, began)) engine_report_exception(engine);
    } else if (!timeout->timer.list) {
        timeout_destroy(node, timeout);
    }
    JS_FreeValue(engine->ctx, object);
}

size_t timeout_count_active(const NodeHost *node) {
    const Timeout *running = node->running_timeout;
    bool still_counts = running && running->scheduled.pending && !running->timer.wait.active &&
                        !running->timer.wait.unreferenced;
    return node->loop->holds_by_kind[WAIT_TIMER] + still_counts;
}

static void drop_timeout(Task *task, Loop *loop) {
    timeout_destroy(node_of_loop(loop), container_of(task, Timeout, timer.task));
}

static const TaskType timeout_task = {"timer", run_timeout, drop_timeout};

static JSValue new_timeout(NodeHost *node, JSValueConst callback, int32_t delay, int argc,
                           JSValueConst *argv, bool repeats, bool is_internal) {
    JSValue object;
    Timeout *timeout =
        scheduled_new(node->engine, timeout_class, sizeof *timeout, callback, argc, argv, &object);
    if (!timeout) return JS_EXCEPTION;
    timeout->timer = (Timer){.wait.unreferenced = is_internal};
    task_init(&timeout->timer.task, &timeout_task);
    timeout->delay = delay;
    timeout->id = 0;
    timeout->repeats = repeats;
    timeout->is_internal = is_internal;
    if (!start_now(node, timeout)) value_replace(node->engine->ctx, &object, JS_EXCEPTION);
    return object;
}

static int32_t whole_delay(double delay) {
    return delay >= 1 && delay <= DELAY_MAX ? (int32_t)delay : 1;
}

/* Converts a delay that is not a positive integer, and warns as Node does if it is out of range. 0,
 * with an exception pending, on failure. */
OUT_OF_LINE static int32_t convert_delay(JSContext *ctx, JSValueConst given) {
    double delay = 1;
    if (!JS_IsUndefined(given) && JS_ToFloat64(ctx, &delay, given) < 0) return 0;
    if (!(delay >= 0 && delay <= DELAY_MAX)) {
        JSValue bad = JS_NewFloat64(ctx, delay);
        if (JS_IsException(builtin_call(ctx, "node/timers/bad_delay", "warnOfDelay", 1, &bad)))
            return 0;
    }
    return whole_delay(delay);
}

static JSValue set_timer(JSContext *ctx, int argc, JSValueConst *argv, bool repeats) {
    JSValueConst callback = optional_argument(argc, argv, 0),
                 given = optional_argument(argc, argv, 1);
    if (!JS_IsFunction(ctx, callback)) return throw_bad_callback(ctx, callback);
    bool is_count = JS_VALUE_GET_TAG(given) == JS_TAG_INT && JS_VALUE_GET_INT(given) > 0;
    int32_t delay = is_count ? JS_VALUE_GET_INT(given) : convert_delay(ctx, given);
    if (!delay) return JS_EXCEPTION;
    return new_timeout(node_of(ctx), callback, delay, argc - 2, argv + 2, repeats, false);
}

JSValue timeout_set(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                    JSValueConst *argv, int flags) {
    return set_timer(ctx, argc, argv, false);
}

JSValue timeout_set_interval(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                             JSValueConst *argv, int flags) {
    return set_timer(ctx, argc, argv, true);
}

JSValue timeout_set_internal(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                             JSValueConst *argv, int flags) {
    double delay;
    if (JS_ToFloat64(ctx, &delay, optional_argument(argc, argv, 1)) < 0) return JS_EXCEPTION;
    bool repeats = JS_ToBool(ctx, optional_argument(argc, argv, 2));
    return new_timeout(node_of(ctx), optional_argument(argc, argv, 0), whole_delay(delay), 0, NULL,
                       repeats, true);
}

bool timeout_start_hidden(Agent *agent, JSValueConst function, double delay) {
    JSContext *ctx = agent->engine.ctx;
    JSValue timers = builtin_require(ctx, "node/timers/timers_binding"); /* defines the class */
    if (JS_IsException(timers)) return false;
    JS_FreeValue(ctx, timers);
    JSValue object =
        new_timeout(agent->host_state, function, whole_delay(delay), 0, NULL, false, true);
    JS_FreeValue(ctx, object);
    return !JS_IsException(object);
}

/* Node removes a list when a referenced timer of its duration is cleared and leaves it empty. */
static void clear(NodeHost *node, Timeout *timeout) {
    bool is_of_running_list = timeout->scheduled.pending && !timeout->timer.wait.unreferenced &&
                              timeout->delay * MILLISECOND == node->running_list;
    Time deadline = timers_deadline(node->loop);
    value_replace(node->engine->ctx, &timeout->scheduled.callback, JS_NULL);
    timeout->delay = -1;
    timeout_destroy(node, timeout);
    if (timers_deadline(node->loop) > deadline &&
        (!node->cleared_deadline || deadline < node->cleared_deadline))
        node->cleared_deadline = deadline;
    if (is_of_running_list && queue_is_empty(&node->timers) &&
        !timers_have_list(node->loop, node->running_list))
        node->running_list = 0;
}

JSValue timeout_clear(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                      JSValueConst *argv, int flags) {
    JSValueConst timer = optional_argument(argc, argv, 0);
    Timeout *timeout = JS_GetOpaque(timer, timeout_class);
    if (JS_IsNumber(timer) || JS_IsString(timer)) {
        Timeouts *timeouts = engine_state(ctx, &timeouts_type);
        double id;
        if (!timeouts || JS_ToFloat64(ctx, &id, timer) < 0) return JS_EXCEPTION;
        if (id >= 1 && id <= UINT32_MAX && id == (uint32_t)id)
            timeout = table_get(&timeouts->by_id, (uint32_t)id);
    }
    if (timeout) clear(node_of(ctx), timeout);
    return JS_UNDEFINED;
}

static JSValue dispose(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return timeout_clear(ctx, JS_UNDEFINED, JS_UNDEFINED, 1, &self, 0);
}

static JSValue close_timeout(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    dispose(ctx, self, 0, NULL);
    return JS_DupValue(ctx, self);
}

static JSValue refresh(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Timeout *timeout = JS_GetOpaque2(ctx, self, timeout_class);
    if (!timeout) return JS_EXCEPTION;
    if (timeout->delay > 0 && !start_now(node_of(ctx), timeout)) return JS_EXCEPTION;
    return JS_DupValue(ctx, self);
}

/* As in Node, these take any `this`. */
static JSValue set_referenced(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                              int referenced) {
    Timeout *timeout = JS_GetOpaque(self, timeout_class);
    if (!timeout || timeout->timer.wait.unreferenced == !referenced) return JS_DupValue(ctx, self);
    NodeHost *node = node_of(ctx);
    wait_set_referenced(node->loop, &timeout->timer.wait, referenced);
    const TimeoutRules *rules = node->rules->timeouts;
    if (!referenced && timeout->timer.wait.active && rules->unreference &&
        !rules->unreference(node, timeout))
        return JS_EXCEPTION;
    return JS_DupValue(ctx, self);
}

static JSValue has_ref(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Timeout *timeout = JS_GetOpaque(self, timeout_class);
    return timeout ? JS_NewBool(ctx, !timeout->timer.wait.unreferenced) : JS_UNDEFINED;
}

static JSValue to_id(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Timeout *timeout = JS_GetOpaque2(ctx, self, timeout_class);
    Timeouts *timeouts = timeout ? engine_state(ctx, &timeouts_type) : NULL;
    if (!timeouts) return JS_EXCEPTION;
    if (!timeout->id) timeout->id = ++timeouts->last_id;
    if (timeout->scheduled.pending && !table_put(&timeouts->by_id, timeout->id, timeout))
        return JS_ThrowOutOfMemory(ctx);
    return JS_NewUint32(ctx, timeout->id);
}

/* Node's own fields, which packages and tests read and even write. */
typedef enum Field {
    FIELD_CALLBACK,
    FIELD_DELAY,
    FIELD_REPEAT,
    FIELD_START,
    FIELD_DESTROYED
} Field;

static JSValue get_field(JSContext *ctx, JSValueConst self, int field) {
    Timeout *timeout = JS_GetOpaque(self, timeout_class);
    if (!timeout) return JS_UNDEFINED;
    Time due = timeout->timer.deadline - agent_of(ctx)->time_origin;
    switch ((Field)field) {
    case FIELD_CALLBACK:
        return JS_DupValue(ctx, timeout->scheduled.callback);
    case FIELD_DELAY:
        return JS_NewInt32(ctx, timeout->delay);
    case FIELD_REPEAT:
        return timeout->repeats ? JS_NewInt32(ctx, timeout->delay) : JS_NULL;
    case FIELD_START:
        return JS_NewInt64(ctx, time_max(due / MILLISECOND - timeout->delay, 0));
    default:
        return JS_NewBool(ctx, !timeout->scheduled.pending);
    }
}

static JSValue set_field(JSContext *ctx, JSValueConst self, JSValueConst value, int field) {
    Timeout *timeout = JS_GetOpaque2(ctx, self, timeout_class);
    if (!timeout) return JS_EXCEPTION;
    if (field == FIELD_CALLBACK) {
        value_replace(ctx, &timeout->scheduled.callback,
                      JS_ToBool(ctx, value) ? JS_DupValue(ctx, value) : JS_NULL);
        return JS_UNDEFINED;
    }
    int32_t delay;
    if (JS_ToInt32(ctx, &delay, value) < 0) return JS_EXCEPTION;
    if (field == FIELD_REPEAT) timeout->repeats = delay > 0;
    if (field == FIELD_DELAY || (field == FIELD_REPEAT && delay > 0)) timeout->delay = delay;
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry timeout_members[] = {
    JS_CFUNC_DEF("refresh", 0, refresh),
    JS_CFUNC_MAGIC_DEF("unref", 0, set_referenced, false),
    JS_CFUNC_MAGIC_DEF("ref", 0, set_referenced, true),
    JS_CFUNC_DEF("hasRef", 0, has_ref),
    JS_CFUNC_DEF("close", 0, close_timeout),
    JS_CFUNC_DEF("[Symbol.toPrimitive]", 0, to_id),
    JS_CGETSET_MAGIC_DEF("_onTimeout", get_field, set_field, FIELD_CALLBACK),
    JS_CGETSET_MAGIC_DEF("_idleTimeout", get_field, set_field, FIELD_DELAY),
    JS_CGETSET_MAGIC_DEF("_repeat", get_field, set_field, FIELD_REPEAT),
    JS_CGETSET_MAGIC_DEF("_idleStart", get_field, set_field, FIELD_START),
    JS_CGETSET_MAGIC_DEF("_destroyed", get_field, NULL, FIELD_DESTROYED),
};

bool timeout_define_class(JSContext *ctx) {
    static const ScheduledDefinition definition = {"Timeout", timeout_members,
                                                   countof(timeout_members), dispose};
    return scheduled_class_define(ctx, &timeout_class, &definition);
}
