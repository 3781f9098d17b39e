/* Signals, as results that come in the poll phase. Listening does not keep the loop alive. */
#include "agent/agent.h"
#include "node/handle.h"
#include "platform/constants.h"
#include "platform/signals.h"

typedef struct SignalHandle {
    Handle handle;
    SignalWatch watch;
    Source source;
    Task arrived;
    unsigned count; /* arrivals that script has not heard of */
    uint64_t *own;  /* see `own_signals` */
} SignalHandle;

static void release(Handle *handle) {
    SignalHandle *self = (SignalHandle *)handle;
    task_cancel(loop_of(handle->ctx), &self->arrived);
    wait_end(loop_of(handle->ctx), &self->source.wait);
    platform_of(loop_of(handle->ctx))->unwatch_signal(&self->watch);
}

static void set_referenced(Handle *handle, bool referenced) {
    wait_set_referenced(loop_of(handle->ctx), &((SignalHandle *)handle)->source.wait, referenced);
}

static SharedClassId class_id;
static const HandleType signal_type = {"SignalHandle", sizeof(SignalHandle), &class_id,
                                       release,        set_referenced,       "SIGNALWRAP"};

static void run_arrived(Task *task, Loop *loop) {
    SignalHandle *self = container_of(task, SignalHandle, arrived);
    while (self->count > 0 && self->handle.open) {
        self->count--;
        handle_call(&self->handle, "onsignal", 0, NULL);
        if (self->count > 0) engine_checkpoint(engine_of_loop(loop));
    }
}

static const TaskType arrived_task = {"signal", run_arrived, .is_signalled = true};

/* A bit for each signal that this thread has sent to its own process, and not yet seen. */
static const StateType own_signals = {sizeof(uint64_t)};

static uint64_t bit_of(int number) {
    return number > 0 && number <= 64 ? UINT64_C(1) << (number - 1) : 0;
}

/* A signal that the process sends to itself has arrived by the time kill() returns. So the
 * scheduler may delay only the signals that come from outside. */
static void on_signal(SignalWatch *watch) {
    SignalHandle *self = container_of(watch, SignalHandle, watch);
    int number = watch->number;
    self->source.reach = *self->own & bit_of(number) ? REACH_THREAD : REACH_OUTSIDE;
    *self->own &= ~bit_of(number);
    if (self->count++ == 0) source_deliver(watch->loop, &self->source, &self->arrived);
}

static const char *name_of(int number) {
    const Constant *signal = signal_constants;
    while (signal->name && signal->value != number)
        signal++;
    return signal->name;
}

static int start_watching(Loop *loop, SignalHandle *self, int number) {
    self->watch = (SignalWatch){loop, number, on_signal};
    int status = platform_of(loop)->watch_signal(&self->watch);
    if (status < 0) return status;
    source_init(loop, &self->source, REACH_OUTSIDE, "signal listener");
    set_referenced(&self->handle, false);
    wait_begin(loop, &self->source.wait, WAIT_SIGNAL, self->source.label, name_of(number));
    return 0;
}

static JSValue watch(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    int number;
    if (!agent_require_access(ctx, ACCESS_SIGNALS, "process.on(signal)") ||
        JS_ToInt32(ctx, &number, argv[0]))
        return JS_EXCEPTION;
    uint64_t *own = engine_state(ctx, &own_signals);
    SignalHandle *self = own ? handle_new(ctx, &signal_type) : NULL;
    if (!self) return JS_EXCEPTION;
    self->own = own;
    task_init(&self->arrived, &arrived_task);
    int status = start_watching(loop_of(ctx), self, number);
    return handle_or_failure(&self->handle, status);
}

static JSValue send_signal(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    int pid, number;
    if (JS_ToInt32(ctx, &pid, argv[0]) || JS_ToInt32(ctx, &number, argv[1])) return JS_EXCEPTION;
    const Platform *platform = platform_of(loop_of(ctx));
    bool reaches_self = pid == platform->figure(FIGURE_PID) || pid == 0 ||
                        pid == -platform->figure(FIGURE_PROCESS_GROUP);
    Access access = reaches_self ? ACCESS_SIGNALS : ACCESS_PROCESSES;
    if (!agent_require_access(ctx, access, "process.kill")) return JS_EXCEPTION;
    uint64_t *own = engine_state(ctx, &own_signals);
    if (!own) return JS_EXCEPTION;
    if (reaches_self) *own |= bit_of(number);
    return JS_NewInt32(ctx, platform->send_signal(pid, number));
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("watch", 1, watch),
    JS_CFUNC_DEF("send", 2, send_signal),
};

JSValue signals_binding(JSContext *ctx) {
    if (!handle_class_define(ctx, &signal_type, NULL, 0)) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
